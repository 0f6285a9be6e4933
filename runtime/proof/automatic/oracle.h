#pragma once

#include "runtime/proof/arithmetic/oracle.h"

namespace grundy::proof {

/// Decides by automata the conditions that speak of digits or roots, where it can, and leaves the rest to Z3.
class AutomaticOracle final : public Oracle {
public:
    Solution solve(const Term& condition, std::size_t axes, std::size_t variables = 0) override;

    /// Whether an automaton has grown too large since it was made.
    [[nodiscard]] bool has_overflowed() const { return has_overflowed_; }

private:
    Solution by_automata(const Term& condition, std::size_t axes, std::size_t variables);

    bool has_overflowed_ = false;
};

}  // namespace grundy::proof
