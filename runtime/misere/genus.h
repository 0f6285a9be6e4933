#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "runtime/misere/atoms.h"

namespace grundy::misere {

/// The least number that is not among these.
std::uint32_t mex_of(std::span<const std::uint32_t> numbers);

/// The misère values of a game beside 0, 1, 2, ... Nim heaps of 2: the exponents of its genus. The last two repeat for
/// ever.
using Exponents = std::vector<std::uint32_t>;

/// Drops the values that only repeat, but keeps at least two.
void shorten(Exponents& exponents);

/// A game is tame if it, and all that can be reached from it, has the genus of a sum of Nim heaps. Tame games add as
/// Nim heaps do (Conway), so two facts about each part decide a misère sum of them.
template <class Number>
struct Tame {
    Number value = 0;  // In normal play.
    /// A fickle game acts as heaps of 0 and 1 do: misère play exchanges these two values. Any other is firm, and has
    /// the same value in both kinds of play.
    bool is_fickle = true;

    [[nodiscard]] Number misere_value() const { return is_fickle ? value ^ 1 : value; }
    [[nodiscard]] bool is_lost() const { return misere_value() == 0; }

    friend Tame operator+(const Tame& a, const Tame& b) { return {a.value ^ b.value, a.is_fickle && b.is_fickle}; }
};

/// Finds exponents by going through every sum that play can reach. It keeps them, also when the budget stops it.
class GenusSearch {
public:
    explicit GenusSearch(const Atoms& atoms) : atoms_(atoms) {}

    /// The parts may be in any order.
    Exponents exponents_of(Parts parts);

private:
    /// A sum without its heaps of 1 and 2, which need no search: a 1 flips the last bit of each value, and a 2 drops
    /// the first value.
    struct Reduced {
        std::uint32_t core;
        std::uint32_t ones;
        std::size_t twos;
    };

    Reduced solve(Parts parts);
    Exponents from_options(const std::vector<Reduced>& options) const;
    [[nodiscard]] std::uint32_t exponent(const Reduced& sum, std::size_t index) const;

    const Atoms& atoms_;
    ListNumbers cores_, different_exponents_;
    std::vector<const Exponents*> exponents_;  // Of each core, or null.
};

}  // namespace grundy::misere
