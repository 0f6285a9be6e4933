#include "runtime/proof/report.h"

#include <fmt/format.h>

#include "runtime/proof/arena.h"
#include "runtime/vm/rules.h"

namespace grundy::proof {

std::string Report::detail_text() const { return fmt::to_string(fmt::join(detail, "; ")); }

Report theorem_of(const Claim& claim, const Proof& proof) {
    return {Status::Proved, proof.lines, {}, {}, claim.formula, std::make_shared<Grounds>(Grounds{claim, proof})};
}

Report with_source(const Arena& arena, Report report) {
    report.formula = arena.source_of(report.term);
    return report;
}

Report with_attempt(Report tested, const Report& attempt) {
    if (attempt.status != Status::Checked) return attempt;
    tested.detail.insert(tested.detail.end(), attempt.detail.begin(), attempt.detail.end());
    return tested;
}

Report with_scope(const Arena& arena, Report report) {
    if (report.status != Status::Proved) return report;
    const std::vector<ir::Coordinate>& coordinates = definition_of(arena.game()).coordinates;
    for (const ir::Coordinate& coordinate : std::span(coordinates).first(arena.coordinate_count())) {
        if (coordinate.kind != ir::Coordinate::Kind::Any) continue;
        report.status = Status::Checked;
        report.detail = {
            fmt::format("not proved: {0}, but `{1}: any` allows other values too, which `{1}: int` would not",
                        arena.scope(), coordinate.name)};
        return report;
    }
    report.detail.push_back(arena.scope());
    return report;
}

}  // namespace grundy::proof
