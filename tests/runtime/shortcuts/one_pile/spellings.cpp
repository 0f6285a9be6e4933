#include "tests/runtime/shortcuts/one_pile/spellings.h"

#include <fmt/core.h>

namespace grundy {

std::string taking_any_of(Dice& dice, const std::string& amounts) {
    const std::string pattern = dice.pick({
        "take {0}",
        "take list({0})",
        "move n - k for k in {0}",
        "move n - k for k in {0} if k <= n",
        "for k in {0} {{ if n >= k {{ move less(n, k) }} }}",
        "for k in sorted({0}) {{ if k > n {{ break }}; take k }}",
        "leave self(n - k) for k in {0}",
        "leave G(-(k - n)) for k in reversed(list({0}))",
        "move m for m in 0..<n if n - m in {0}",
        "take t in 1.. if t in {0}",
        "end if n == 0; move n - k - 1 for k in [s - 1 for s in {0}]",
        "amounts = list({0}); i = 0; while i < len(amounts) {{ take amounts[i]; i += 1 }}",
    });
    return fmt::format(fmt::runtime(pattern), amounts);
}

std::string taking_between(Dice& dice, const std::string& least, const std::string& most) {
    const std::string pattern = dice.pick({
        "take ({0})..({1})",
        "take t in ({0}).. if t <= {1}",
        "take t in 0.. if {0} <= t < ({1}) + 1",
        "move n - k for k in range({0}, ({1}) + 1)",
        "move m for m in max(0, n - ({1}))..n - ({0})",
        "for k in ({1})..({0}) by -1 {{ leave self(less(n, k)) }}",
        "move n - k for k in ({0})..min(n, {1})",
    });
    return fmt::format(fmt::runtime(pattern), least, most);
}

std::string nearly(Dice& dice, const std::string& rules) {
    const std::string pattern = dice.pick({
        "end if n == {1}; {0}",
        "end if n < {2}; {0}",
        "end if n > {1}; {0}",
        "end if n % 7 == {2}; {0}",
        "end if n in squares; {0}",
        "take {2} if n == {1}; {0}",
        "take {2} if n % 3 == 1; {0}",
        "take {2} if n // 4 % 2 == 1 or n in {{{1}, 5}}; {0}",
        "take n if n == {1}; {0}",
        "move n // 2 if n > {2}; {0}",
        "take n % 4 + 1; {0}",
        "move n - {2} if n - {2} != {1}; {0}",
        "take {2} split 2; {0}",
        "if n > {1} {{ leave Nim({2}) }}; {0}",
    });
    const int pile = dice.between(3, 40);
    return fmt::format(fmt::runtime(pattern), rules, pile, dice.between(1, 6));
}

std::string one_pile_game(const std::string& rules) { return "fn less(a, b) = a - b\ngame G(n) { " + rules + " }"; }

}  // namespace grundy
