#include "runtime/proof/guess.h"

#include "lang/diagnostic.h"

namespace grundy::proof {

Report guess(const Arena& arena, const Deadline& deadline) {
    const Arena starts = arena.with_coordinates(arena.required_coordinates());
    if (starts.names_every_coordinate() || starts.names().empty()) return conjecture(arena, deadline).report;
    Report general = conjecture_if_possible(arena, deadline.share(0.6)).report;
    if (general.status != Status::Unknown) return general;
    Report report = conjecture(starts, deadline).report;
    if (report.status != Status::Unknown) report.detail.emplace_back("the other coordinates are at their defaults");
    return report;
}

Conjecture conjecture_if_possible(const Arena& arena, const Deadline& deadline) {
    try {
        return conjecture(arena, deadline);
    } catch (const Error& error) {
        if (error.failure != Failure::Runtime) throw;
        return {{Status::Unknown, {"a small position gives an error: " + error.diagnostic.message}}};
    }
}

}  // namespace grundy::proof
