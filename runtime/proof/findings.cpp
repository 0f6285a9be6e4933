#include "runtime/proof/findings.h"

namespace grundy::proof {

void Findings::add(const Arena& arena, Origin origin, Report report) {
    // Each look-up goes through them all, and a batch may prove something in each of a million rows.
    constexpr std::size_t kMostFindings = 2000;
    const std::optional<Rules>& rules = arena.rules();
    const bool has_room = all_.size() < kMostFindings || origin == Origin::LastResort;
    if (!rules || !arena.names_every_coordinate() || !has_room || find(arena, origin) != nullptr) return;
    all_.push_back({*rules, arena.question(), arena.scope(), origin, std::move(report)});
}

const Report* Findings::find(const Arena& arena, Origin origin) const {
    if (!arena.names_every_coordinate()) return nullptr;
    for (const Finding& finding : all_) {
        if (finding.origin == origin && finding.question == arena.question() && finding.rules == arena.rules() &&
            finding.scope == arena.scope()) {
            return &finding.report;
        }
    }
    return nullptr;
}

const Report* Findings::proved(const Arena& arena) const {
    const Report* const guessed = find(arena, Origin::Guessed);
    return guessed != nullptr ? guessed : find(arena, Origin::Claimed);
}

}  // namespace grundy::proof
