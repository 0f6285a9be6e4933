// What the language's operations mean, in C++ for a judge. Each is a local of the function that `to_cpp` writes, so
// that it clashes with nothing in a contestant's program. None is called `mod` or `all`, as such programs often have
// macros of those names.

#include "base/text.h"
#include "stdlib/cpp/expression.h"

namespace grundy::cpp {
namespace {

struct Helper {
    const char* name;
    const char* uses;  // Only helpers that stand before it.
    const char* code;
};

constexpr Helper kHelpers[] = {
    {"List", "", R"(using List = std::vector<Int>;)"},
    {"Rows", "List", R"(using Rows = std::vector<List>;)"},
    {"Wide", "", R"(struct Wide {  // 256 bits, in two's complement.
    unsigned limb[8];
    Wide(Int x) { for (int i = 0; i < 8; ++i, x >>= 32) limb[i] = unsigned(x); }
    Wide operator+(Wide b) const {
        unsigned long long c = 0;
        for (int i = 0; i < 8; ++i, c >>= 32) b.limb[i] = unsigned(c += 1ULL * limb[i] + b.limb[i]);
        return b;
    }
    Wide operator*(const Wide& b) const {
        Wide r(0);
        for (int i = 0; i < 8; ++i) {
            unsigned long long c = 0;
            for (int j = i; j < 8; ++j, c >>= 32) r.limb[j] = unsigned(c += 1ULL * limb[i] * b.limb[j - i] + r.limb[j]);
        }
        return r;
    }
    Wide operator-(const Wide& b) const { return *this + b * Wide(-1); }
    long double rounded() const {
        if (limb[7] >> 31) return -(Wide(0) - *this).rounded();
        long double r = 0;
        for (int i = 7; i >= 0; --i) r = r * 4294967296.0L + limb[i];
        return r;
    }
};)"},
    {"wide_isqrt", "Wide", R"(auto wide_isqrt = [](const Wide& x) {
    if (x.rounded() <= 0) return Int(0);
    auto rest = [&](Int r) { return (x - Wide(r) * Wide(r)).rounded(); };
    Int r = Int(std::sqrt(x.rounded()));
    for (Int step; (step = Int(rest(r) / (2.0L * r))) > 1 || step < -1;) r += step;
    while (rest(r) < 0) --r;
    while (rest(r + 1) >= 0) ++r;
    return r;
};)"},
    {"isqrt", "", R"(auto isqrt = [](Int x) {
    if (x <= 0) return Int(0);
    Int r = Int(std::sqrt(static_cast<long double>(x)));
    while (r * r > x) --r;
    while ((r + 1) * (r + 1) <= x) ++r;
    return r;
};)"},
    {"floor_mod", "",
     R"(auto floor_mod = [](Int a, Int b) { return a % b != 0 && (a < 0) != (b < 0) ? a % b + b : a % b; };)"},
    {"floor_div", "", R"(auto floor_div = [](Int a, Int b) { return a / b - (a % b != 0 && (a < 0) != (b < 0)); };)"},
    {"abs", "", R"(auto abs = [](Int x) { return x < 0 ? -x : x; };)"},
    {"shift_right", "", R"(auto shift_right = [](Int x, Int bits) { return x >> (bits < 127 ? int(bits) : 127); };)"},
    {"popcount", "abs", R"(auto popcount = [&](Int x) {
    Int ones = 0;
    for (x = abs(x); x > 0; x &= x - 1) ++ones;
    return ones;
};)"},
    {"bit_length", "abs", R"(auto bit_length = [&](Int x) {
    Int bits = 0;
    for (x = abs(x); x > 0; x >>= 1) ++bits;
    return bits;
};)"},
    {"gcd", "List abs", R"(auto gcd = [&](const List& xs) {
    Int a = 0;
    for (Int b : xs) for (; b != 0; std::swap(a, b)) a %= b;
    return abs(a);
};)"},
    {"is_square", "isqrt", R"(auto is_square = [&](Int x) { return x > 0 && isqrt(x) * isqrt(x) == x; };)"},
    {"is_power", "", R"(auto is_power = [](Int x, Int base) {
    while (x > 1 && x % base == 0) x /= base;
    return x == 1;
};)"},
    {"is_fib", "", R"(auto is_fib = [](Int x) {
    Int a = 1, b = 1;
    for (; b < x; std::swap(a, b)) a += b;
    return b == x;
};)"},
    {"automaton", "List", R"(auto automaton = [](int p, int q, int second_place, const int* table, List xs) {
    if (*std::min_element(xs.begin(), xs.end()) < 0) std::abort();
    const Int most = *std::max_element(xs.begin(), xs.end());
    List places{1, second_place};
    while (places.back() <= most) places.push_back(p * places.back() + q * places[places.size() - 2]);
    Int state = 0;
    for (; !places.empty(); places.pop_back()) {
        if (places.back() > most) continue;
        for (Int& x : xs) state = state * (q == 0 ? p : p + 1) + x / places.back(), x %= places.back();
        state = table[state];
    }
    return state;
};)"},
    {"mul_mod", "", R"(auto mul_mod = [](Int a, Int b, Int m) {
    if (m >> 63 == 0) return a * b % m;
    Int r = 0;
    for (; b > 0; b >>= 1, a = 2 * a % m) if (b & 1) r = (r + a) % m;
    return r;
};)"},
    {"is_prime", "mul_mod", R"(auto is_prime = [&](Int n) {  // These bases decide every number below 2^81.
    if (n < 2) return false;
    for (Int base : {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41}) {
        if (n % base == 0) return n == base;
        Int odd = n - 1, x = 1;
        while (odd % 2 == 0) odd /= 2;
        for (Int e = odd; e > 0; e >>= 1, base = mul_mod(base, base, n)) if (e & 1) x = mul_mod(x, base, n);
        if (x == 1) continue;
        for (; x != n - 1 && 2 * odd < n - 1; odd *= 2) x = mul_mod(x, x, n);
        if (x != n - 1) return false;
    }
    return true;
};)"},
    {"factor", "Rows gcd is_prime", R"(auto factor = [&](Int number) {
    List primes, left;
    for (Int p = 2; p < 100; ++p) for (; number > 1 && number % p == 0; number /= p) primes.push_back(p);
    if (number > 1) left.push_back(number);
    while (!left.empty()) {
        const Int n = left.back();
        left.pop_back();
        Int d = is_prime(n) ? 1 : n;
        for (Int c = 1; d == n; ++c) {  // Pollard's rho.
            auto step = [&](Int x) { return (mul_mod(x, x, n) + c) % n; };
            Int x = 2, y = 2;
            do d = gcd({(x = step(x)) - (y = step(step(y))), n}); while (d == 1);
        }
        if (d == 1) primes.push_back(n); else left.insert(left.end(), {d, n / d});
    }
    std::sort(primes.begin(), primes.end());
    Rows rows;
    for (Int p : primes) if (!rows.empty() && rows.back()[0] == p) ++rows.back()[1]; else rows.push_back({p, 1});
    return rows;
};)"},
    {"item_at", "List",
     R"(auto item_at = [](const List& xs, Int i) { return xs.at(i < 0 ? i + Int(xs.size()) : i); };)"},
    {"slice", "List", R"(auto slice = [](const List& xs, Int from, Int to, Int step) {
    const Int size = xs.size(), low = step > 0 ? 0 : -1;
    auto place = [&](Int i) { return std::max(low, std::min(i < 0 ? i + size : i, size + low)); };
    List ys;
    for (Int i = place(from); step > 0 ? i < place(to) : i > place(to); i += step) ys.push_back(xs[i]);
    return ys;
};)"},
    {"range", "List", R"(auto range = [](Int from, Int end) {
    List xs;
    while (from < end) xs.push_back(from++);
    return xs;
};)"},
    {"joined", "List", R"(auto joined = [](List xs, const List& ys) {
    xs.insert(xs.end(), ys.begin(), ys.end());
    return xs;
};)"},
    {"sorted", "List", R"(auto sorted = [](List xs) {
    std::sort(xs.begin(), xs.end());
    return xs;
};)"},
    {"set", "sorted", R"(auto set = [&](List xs) {
    xs = sorted(xs);
    xs.erase(std::unique(xs.begin(), xs.end()), xs.end());
    return xs;
};)"},
    {"reversed", "List", R"(auto reversed = [](const List& xs) { return List(xs.rbegin(), xs.rend()); };)"},
    {"tallies", "sorted", R"(auto tallies = [&](List xs) {
    xs = sorted(xs);
    List counts;
    for (std::size_t i = 0; i < xs.size(); ++i) if (i > 0 && xs[i] == xs[i - 1]) ++counts.back(); else counts.push_back(1);
    return counts;
};)"},
    {"sum", "List", R"(auto sum = [](const List& xs) {
    Int total = 0;
    for (Int x : xs) total += x;
    return total;
};)"},
    {"nim_sum", "List", R"(auto nim_sum = [](const List& xs) {
    Int total = 0;
    for (Int x : xs) total ^= x;
    return total;
};)"},
    {"min", "List",
     R"(auto min = [](const List& xs, Int none = 0) { return xs.empty() ? none : *std::min_element(xs.begin(), xs.end()); };)"},
    {"max", "List",
     R"(auto max = [](const List& xs, Int none = 0) { return xs.empty() ? none : *std::max_element(xs.begin(), xs.end()); };)"},
    {"mex", "sorted", R"(auto mex = [&](const List& xs) {
    Int least = 0;
    for (Int x : sorted(xs)) least += x == least;
    return least;
};)"},
    {"count", "List",
     R"(auto count = [](const List& xs, Int x) { return Int(std::count(xs.begin(), xs.end(), x)); };)"},
    {"count_true", "count", R"(auto count_true = [&](const List& xs) { return Int(xs.size()) - count(xs, 0); };)"},
    {"any_true", "count_true", R"(auto any_true = [&](const List& xs) { return count_true(xs) > 0; };)"},
    {"all_true", "count", R"(auto all_true = [&](const List& xs) { return count(xs, 0) == 0; };)"},
    {"index", "List",
     R"(auto index = [](const List& xs, Int x) { return Int(std::find(xs.begin(), xs.end(), x) - xs.begin()); };)"},
    {"zip", "Rows", R"(auto zip = [](const List& xs, const List& ys) {
    Rows rows;
    for (std::size_t i = 0; i < xs.size() && i < ys.size(); ++i) rows.push_back({xs[i], ys[i]});
    return rows;
};)"},
    {"enumerate", "zip range", R"(auto enumerate = [&](const List& xs) { return zip(range(0, xs.size()), xs); };)"},
    {"words", "Rows", R"(auto words = [](const List& text, Int separator) {
    Rows rows(1);
    for (Int letter : text) if (letter == separator) rows.emplace_back(); else rows.back().push_back(letter);
    return rows;
};)"},
};

}  // namespace

std::string helper_definitions(std::set<std::string> names) {
    for (std::size_t i = std::size(kHelpers); i-- > 0;) {
        std::string_view uses = names.contains(kHelpers[i].name) ? kHelpers[i].uses : "";
        while (!uses.empty()) names.emplace(take_until(uses, " "));
    }
    std::string text;
    for (const Helper& helper : kHelpers) {
        std::string_view code = names.contains(helper.name) ? helper.code : "";
        while (!code.empty()) text.append("    ").append(take_until(code, "\n")) += '\n';
    }
    return text;
}

}  // namespace grundy::cpp
