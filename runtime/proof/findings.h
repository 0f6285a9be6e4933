#pragma once

#include <deque>
#include <optional>
#include <string>

#include "runtime/proof/arena.h"
#include "runtime/proof/report.h"

namespace grundy::proof {

/// What `prove`, `guess`, `period` and the solver have found, for each other. A finding is filed under the rules as the
/// prover reads them, so it cannot go stale, and serves every game that has those rules.
class Findings {
public:
    enum class Origin : std::uint8_t {
        Guessed,
        Claimed,     // By a script.
        LastResort,  // Only these may be failures.
    };

    /// It is dropped unless the arena has rules, and names every coordinate.
    void add(const Arena& arena, Origin origin, Report report);

    // Each of these gives null if there is none. A finding stays where it is.
    [[nodiscard]] const Report* find(const Arena& arena, Origin origin) const;
    /// Of any origin, a guess first.
    [[nodiscard]] const Report* proved(const Arena& arena) const;

private:
    struct Finding {
        Rules rules;
        Question question;
        std::string scope;  // It names the sentinels, of which the rules have only the codes.
        Origin origin;
        Report report;
    };
    std::deque<Finding> all_;
};

}  // namespace grundy::proof
