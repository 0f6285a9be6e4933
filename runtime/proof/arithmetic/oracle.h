#pragma once

#include <cstddef>

#include "runtime/proof/arithmetic/terms.h"
#include "runtime/proof/arithmetic/z3_session.h"

namespace grundy::proof {

struct Solution {
    Satisfiable answer = Satisfiable::Unknown;
    Assignment values = {};  // With Yes.
    /// With No: what Z3 found impossible. It is the condition as a Relaxation gives it, with the facts that were
    /// needed.
    Term refuted = Term::truth(false);

    [[nodiscard]] bool exists() const { return answer == Satisfiable::Yes; }
    [[nodiscard]] bool is_impossible() const { return answer == Satisfiable::No; }
};

/// Decides conditions on ints, with the meaning that they have in scripts.
class Oracle {
public:
    virtual ~Oracle() = default;

    /// No is a proof. Yes comes with values, for at least this many Axes and Variables, at which the condition was
    /// evaluated and found true.
    virtual Solution solve(const Term& condition, std::size_t axes, std::size_t variables = 0);

private:
    class Inquiry;

    Z3Session z3_;
};

}  // namespace grundy::proof
