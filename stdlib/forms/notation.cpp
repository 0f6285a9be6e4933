// The grammar, in which spaces may stand between any two symbols:
//
//     body    list (bars list)...        the longest run of bars divides Left's options from Right's
//     list    nothing, or sum (, sum)...
//     sum     term (+ term, - term, or a term that starts with +-)...
//     term    - term,  +- term,  or a core and then ups, a tiny and a nimber: each at most once, and not all left out
//     core    a number,  {body},  (body),  +-{body}  or  +-(body)

#include "stdlib/forms/notation.h"

#include <fmt/core.h>

#include <algorithm>
#include <initializer_list>

#include "base/budget.h"
#include "base/diagnostic.h"
#include "base/fail.h"
#include "base/text.h"
#include "runtime/value/forms/store.h"
#include "runtime/value/numbers/numeral.h"

namespace grundy::forms {
namespace {

using Spellings = std::initializer_list<std::string_view>;

constexpr const char* kNotationHelp = "values are written like `3/4`, `*2`, `^^*`, `+-1`, `{1,*|0}` or `{3||2|1}`";

/// Lists of options, with the length of each run of bars between them.
struct Body {
    std::vector<std::vector<Form>> lists;
    std::vector<std::size_t> bars;
};

class NotationReader {
public:
    NotationReader(Store& store, std::string_view text) : store_(store), text_(text), rest_(text) {}

    Form whole() {
        refuse_if_too_deep();
        const Body all = body();
        if (!rest_.empty()) fail_expecting("the end");
        return one_value(all);
    }

private:
    [[noreturn]] void fail_here(std::string_view problem) const {
        const std::size_t place = character_count(text_.substr(0, text_.size() - rest_.size())) + 1;
        fail(fmt::format("form: cannot read {}: {}, at {}", printable_start(), problem,
                         rest_.empty() ? "its end" : fmt::format("character {}", place)),
             kNotationHelp);
    }
    [[noreturn]] void fail_expecting(std::string_view wanted) const { fail_here(fmt::format("expected {}", wanted)); }

    void refuse_if_too_deep() const {
        constexpr std::int64_t kDeepest = 200'000;
        std::int64_t depth = 0;
        for (const char symbol : text_) {
            depth += symbol == '{' || symbol == '(' ? 1 : symbol == '}' || symbol == ')' ? -1 : 0;
            if (depth > kDeepest)
                throw Error(Failure::Size, fmt::format("form: brackets are nested more than {} deep", kDeepest));
        }
    }

    [[nodiscard]] std::string printable_start() const {
        constexpr std::size_t kLongestShown = 40;
        std::size_t end = 0;
        while (end < std::min(text_.size(), kLongestShown)) end += first_character(text_.substr(end)).size;
        return fmt::format("`{}{}`", printable(text_.substr(0, end)), end < text_.size() ? "..." : "");
    }

    void skip_spaces() {
        while (!rest_.empty()) {
            const Character next = first_character(rest_);
            if (std::string_view(" \t\r\n").find(rest_[0]) == std::string_view::npos && !is_wide_space(next.code))
                break;
            rest_.remove_prefix(next.size);
        }
    }

    /// Only if it comes at once, with no space before it.
    bool take_adjacent(Spellings symbol) {
        const auto found = std::ranges::find_if(symbol, [&](std::string_view one) { return rest_.starts_with(one); });
        if (found != symbol.end()) rest_.remove_prefix(found->size());
        return found != symbol.end();
    }

    bool take(Spellings symbol) {
        skip_spaces();
        return take_adjacent(symbol);
    }

    bool is_next(Spellings symbol) {
        skip_spaces();
        return std::ranges::any_of(symbol, [&](std::string_view one) { return rest_.starts_with(one); });
    }

    void require(std::string_view symbol) {
        if (!take({symbol})) fail_expecting(fmt::format("`{}`", symbol));
    }

    [[nodiscard]] bool is_at_digit() const { return !rest_.empty() && rest_[0] >= '0' && rest_[0] <= '9'; }

    Integer digits() {
        skip_spaces();
        if (!is_at_digit()) fail_expecting("a digit");
        const std::string numeral(rest_.substr(0, rest_.find_first_not_of("0123456789")));
        rest_.remove_prefix(numeral.size());
        return Integer(int_from_digits(numeral, 10));
    }

    Dyadic number() {
        const Integer numerator = digits();
        if (!take({"/"})) return numerator;
        const std::string_view before = rest_;
        const Integer denominator = digits();
        const auto fraction =
            denominator == 0 ? std::nullopt : Dyadic::of(divide(numerator.value(), denominator.value()));
        if (fraction) return *fraction;
        rest_ = before;
        fail_here("a denominator must be a power of two");
    }

    Body body() {
        Body read;
        while (true) {
            std::vector<Form>& list = read.lists.emplace_back();
            if (!is_next({"|", "}", ")"}) && !rest_.empty()) {
                do list.push_back(sum());
                while (take({","}));
            }
            if (!take({"|"})) return read;
            read.bars.push_back(1);
            while (take_adjacent({"|"})) ++read.bars.back();
        }
    }

    Body body_until(std::string_view closer) {
        Body read = body();
        if (!is_next({closer})) fail_expecting(fmt::format("`{}`", closer));
        return read;
    }

    /// The options that the lists from `first` to `last` stand for: those of a lone list, or else one game.
    std::vector<Form> options_in(const Body& read, std::size_t first, std::size_t last) {
        if (first == last) return read.lists[first];
        const auto bars = std::span(read.bars).subspan(first, last - first);
        const auto longest = std::ranges::max_element(bars);
        if (std::ranges::count(bars, *longest) > 1) {
            fail_here("one run of `|` must be longer than the others, as in `{3||2|1}`");
        }
        const std::size_t middle = first + (longest - bars.begin());
        return {store_.make(options_in(read, first, middle), options_in(read, middle + 1, last))};
    }

    Form one_value(const Body& read) {
        const std::vector<Form> options = options_in(read, 0, read.bars.size());
        if (options.size() != 1) fail_expecting(options.empty() ? "a value" : "`|`");
        return options[0];
    }

    Form in_parentheses() {
        const Form inner = one_value(body_until(")"));
        require(")");
        return inner;
    }

    Form sum() {
        Form total = term();
        while (true) {
            if (is_next({"+-", "±"}) || take({"+"})) {
                total = store_.add(total, term());
            } else if (take({"-", "−"})) {
                total = store_.subtract(total, term());
            } else {
                return total;
            }
        }
    }

    Form switch_until(std::string_view closer) {
        const Body read = body_until(closer);
        const std::vector<Form> lefts = options_in(read, 0, read.bars.size());
        if (lefts.empty()) fail_expecting("a value");
        require(closer);
        std::vector<Form> rights(lefts.size());
        std::ranges::transform(lefts, rights.begin(), [&](Form option) { return store_.negate(option); });
        return store_.make(lefts, rights);
    }

    Form term() {
        poll_budget();
        check_stack();
        if (take({"+-", "±"})) {
            if (take({"{"})) return with_infinitesimals(switch_until("}"));
            if (take({"("})) return with_infinitesimals(switch_until(")"));
            const Form left = term();
            return pair(left, store_.negate(left));
        }
        const bool is_negative = take({"-", "−"});
        skip_spaces();
        // The sign of `-1^` belongs to the number alone.
        if (is_at_digit()) return with_infinitesimals(store_.number(is_negative ? -number() : number()));
        if (is_negative) return store_.negate(term());
        if (take({"("})) return with_infinitesimals(in_parentheses());
        if (!take({"{"})) return with_infinitesimals(std::nullopt);
        const Body read = body_until("}");
        if (read.bars.empty()) fail_expecting("`|`");
        const Form game = one_value(read);
        require("}");
        return with_infinitesimals(game);
    }

    Form with_infinitesimals(std::optional<Form> core) {
        std::vector unread = {&NotationReader::ups, &NotationReader::tiny, &NotationReader::nimber};
        for (auto next = unread.begin(); next != unread.end();) {
            const std::optional<Form> part = (this->**next)();
            if (!part) {
                ++next;
                continue;
            }
            core = store_.add(core.value_or(Form::Zero), *part);
            unread.erase(next);
            next = unread.begin();
        }
        if (!core) fail_expecting("a value");
        return *core;
    }

    std::optional<Form> nimber() {
        if (!take({"*", "∗"})) return std::nullopt;
        return store_.nimber(is_at_digit() ? digits() : 1);
    }

    std::optional<Form> tiny() {
        const bool is_miny = take({"Miny"});
        if (!is_miny && !take({"Tiny"})) return std::nullopt;
        require("(");
        const Form threat = pair(Form::Zero, store_.negate(in_parentheses()));
        return is_miny ? store_.negate(pair(Form::Zero, threat)) : pair(Form::Zero, threat);
    }

    std::optional<Form> ups() {
        if (take({"⇑"})) return store_.closed({0, 2});
        if (take({"⇓"})) return store_.closed({0, -2});
        if (take({"^", "↑"})) return after_arrow({"^", "↑"});
        if (take({"v", "↓"})) return store_.negate(after_arrow({"v", "↓"}));
        return std::nullopt;
    }

    Form after_arrow(Spellings arrow) {
        if (is_at_digit()) return store_.closed({0, digits()});
        if (take_adjacent({"["})) {
            const Integer count = digits();
            require("]");
            return sum_of_powers_of_up(count);
        }
        if (take_adjacent({"<"})) {
            const Integer power = digits();
            if (power == 0) fail_here("the powers of up start at `^<1>`");
            require(">");
            return pair(Form::Zero, store_.subtract(store_.nimber(1), sum_of_powers_of_up(power - 1)));
        }
        Integer count = 1;
        while (take_adjacent(arrow)) count += 1;
        return store_.closed({0, count});
    }

    /// ^[n], which is ^ + ^<2> + ... + ^<n>.
    Form sum_of_powers_of_up(const Integer& count) {
        constexpr std::size_t kBytesOfForm = 128;
        reserve_memory(count.is_small() ? count.as_small() : Value::kMaxSmall, kBytesOfForm);
        Form total = Form::Zero;
        for (std::int64_t done = 0; done < count; ++done) total = pair(total, store_.nimber(1));
        return total;
    }

    Form pair(Form left, Form right) { return store_.make({&left, 1}, {&right, 1}); }

    Store& store_;
    std::string_view text_;
    std::string_view rest_;
};

}  // namespace

Form read_form(Store& store, std::string_view text) { return NotationReader(store, text).whole(); }

}  // namespace grundy::forms
