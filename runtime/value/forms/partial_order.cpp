// g <= h unless some left option of g is at least h, or some right option of h is at most g.

#include <algorithm>

#include "base/budget.h"
#include "runtime/value/forms/store.h"

namespace grundy::forms {
namespace {

bool is_closed_at_most(const NumberUpStar& a, const NumberUpStar& b) {
    if (a.number != b.number) return a.number < b.number;
    const Integer ups = b.ups - a.ups;
    // One up exceeds every nimber but star, and two exceed them all.
    return ups == 0 ? a.nimber == b.nimber : ups == 1 ? (a.nimber ^ b.nimber) != 1 : ups > 0;
}

}  // namespace

/// A remote nimber may have too many options to go through, but the least remote one gives the same answer. Requires a
/// closed `g`.
Form Store::with_nimber_as_small_as_matters(Form g, Form rival) {
    const std::uint32_t remote = node(rival).remote;
    const NumberUpStar& parts = *as_closed(g);
    return node(g).remote > remote && parts.nimber > remote ? closed({parts.number, parts.ups, remote}) : g;
}

bool Store::is_at_most_by_options(Form g, Form h) {
    if (summary(g).is_closed && summary(h).is_closed) return is_closed_at_most(*as_closed(g), *as_closed(h));
    if (summary(g).is_closed) g = with_nimber_as_small_as_matters(g, h);
    if (summary(h).is_closed) h = with_nimber_as_small_as_matters(h, g);
    prefetch(&node(g));
    prefetch(&node(h));
    const auto in_cache = [&](Form form) { return form == kDraft ? Form{draft_number_} : form; };
    const std::uint64_t key = key_of_pair(in_cache(g), in_cache(h));
    if (const std::optional<bool> known = comparisons_.find(key)) return *known;

    check_stack();
    poll_budget();
    const std::size_t writes_before = comparisons_.writes();
    // Nobody needs to move in a number while there is something else to move in.
    const auto has_refutation = [&](Player player, Form own, Form other) {
        return !is_number(own) && std::ranges::any_of(options(player, own),
                                                      [&](Form option) { return is_no_better(player, other, option); });
    };
    const bool answer = !has_refutation(Player::Left, g, h) && !has_refutation(Player::Right, h, g);
    // A large cache is slower to ask than a shallow comparison is to repeat. But a deep one could take exponential time
    // if the cache lost much of what it had found.
    const std::size_t steps = comparisons_.writes() - writes_before;
    comparisons_.make_room_for(std::clamp(2 * nodes_.size(), 2 * steps, 32 * steps));
    comparisons_.put(key, answer);
    return answer;
}

}  // namespace grundy::forms
