#include "runtime/proof/guess.h"

#include <algorithm>

#include "lang/diagnostic.h"
#include "runtime/value/endless.h"

namespace grundy::proof {
namespace {

bool is_linear(const Term& formula) {
    constexpr Op kNonlinear[] = {Op::Power, Op::BitAnd, Op::Isqrt, Op::Popcount, Op::BitLength};
    const auto is_endless_set = [](const Term& part) { return part.is_constant() && part.value().is<Endless>(); };
    return std::ranges::none_of(kNonlinear, [&](Op op) { return formula.uses(op); }) &&
           find_part(formula, is_endless_set) == nullptr;
}

}  // namespace

Report guess(const Arena& arena, const Deadline& deadline) {
    const Arena starts = arena.with_coordinates(arena.required_coordinates());
    if (starts.names_every_coordinate() || starts.names().empty()) return conjecture(arena, deadline).report;
    Conjecture of_starts = conjecture(starts, deadline.share(0.3));
    Report& report = of_starts.report;
    // If even the starts need a formula like `n in fibs`, a long linear one for all positions is just their table.
    const bool is_hard = report.status != Status::Unknown && !is_linear(of_starts.formula);
    Report general =
        conjecture_if_possible(arena, deadline, is_hard ? Persistence::FirstTable : Persistence::Full).report;
    if (general.status != Status::Unknown) return general;
    if (report.status != Status::Unknown) report.detail.emplace_back("the other coordinates are at their defaults");
    return report;
}

Conjecture conjecture_if_possible(const Arena& arena, const Deadline& deadline, Persistence persistence) {
    try {
        return conjecture(arena, deadline, persistence);
    } catch (const Error& error) {
        if (error.failure != Failure::Runtime) throw;
        return {{Status::Unknown, {"a small position gives an error: " + error.diagnostic.message}}};
    }
}

}  // namespace grundy::proof
