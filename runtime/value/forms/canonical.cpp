// Simplifies a game whose options are canonical forms.

#include <algorithm>

#include "base/budget.h"
#include "runtime/value/forms/store.h"

namespace grundy::forms {

Form Store::make(Forms lefts, Forms rights) {
    keep_undominated(Player::Left, lefts, best_.lefts);
    keep_undominated(Player::Right, rights, best_.rights);
    if (const std::optional<Form> found = as_number(best_)) return *found;
    if (const std::optional<Form> found = as_infinitesimal_plus_number(best_)) return *found;
    if (std::uint64_t key = 0; const std::optional<Form> found = look_up(best_, key)) return *found;

    open_draft();
    bool has_changed = false;
    for (const Player player : kPlayers) has_changed |= bypass_reversible(player, best_.of(player));
    const std::optional<Form> found = has_changed ? as_infinitesimal_plus_number(best_) : std::nullopt;
    return found ? *found : intern(best_);
}

void Store::keep_undominated(Player player, Forms options, std::vector<Form>& best) {
    best.clear();
    if (options.empty()) return;
    // The option with the best stops dominates most of the others, and its stops are enough to show that for many.
    const auto sign = static_cast<float>(sign_of_player(player));
    const auto worth = [&](Form g) { return sign * (summary(g).left_stop + summary(g).right_stop); };
    Form favourite = options[0];
    float most = worth(favourite);
    for (const Form option : options) {
        favourite = worth(option) > most ? option : favourite;
        most = std::max(most, worth(option));
    }
    waiting_.resize(options.size());
    std::size_t count = 0;
    for (const Form option : options) {
        const bool is_worse = player == Player::Left ? summary(option).left_stop < summary(favourite).right_stop
                                                     : summary(option).right_stop > summary(favourite).left_stop;
        waiting_[count] = option;
        count += static_cast<std::size_t>(!is_worse & (option != favourite));
    }
    best.push_back(favourite);
    for (const Form option : Forms(waiting_).first(count)) add_unless_dominated(player, option, best);
}

void Store::add_unless_dominated(Player player, Form option, std::vector<Form>& best) {
    poll_budget();
    if (std::ranges::any_of(best, [&](Form rival) { return is_no_better(player, option, rival); })) return;
    std::erase_if(best, [&](Form rival) { return is_no_better(player, rival, option); });
    best.push_back(option);
}

/// If there are numbers that no left option is at least, and no right option at most, the game is the simplest of them.
std::optional<Form> Store::as_number(Sides& sides) {
    const std::optional<Form> low = stop_after(Player::Left, sides.lefts);
    const std::optional<Form> high = stop_after(Player::Right, sides.rights);
    if (low && high && !is_at_most(*low, *high)) return std::nullopt;
    const auto edge = [&](Player player, std::optional<Form> stop) -> std::optional<Edge> {
        if (!stop) return std::nullopt;
        const auto reaches_it = [&](Form option) { return is_no_better(player, *stop, option); };
        const bool is_included = std::ranges::none_of(sides.of(player), reaches_it);
        return Edge{as_closed(*stop)->number, is_included};
    };
    const std::optional<Dyadic> simplest = simplest_between(edge(Player::Left, low), edge(Player::Right, high));
    return simplest ? std::optional(number(*simplest)) : std::nullopt;
}

/// The closed form that a game is, if its options show that it is one. It must not be a number.
std::optional<Form> Store::as_infinitesimal_plus_number(Sides& sides) {
    const Form stop = stop_form(Player::Left, sides.lefts[0]);
    const auto is_near = [&](Form g) { return as_closed(g) != nullptr && stop_form(Player::Left, g) == stop; };
    if (!std::ranges::all_of(sides.lefts, is_near) || !std::ranges::all_of(sides.rights, is_near)) return std::nullopt;
    const Dyadic& x = as_closed(stop)->number;

    // Nothing if an option holds ups.
    const auto mex = [&](Forms options) -> std::optional<std::int64_t> {
        std::vector<bool> is_there(options.size() + 1);
        for (const Form option : options) {
            const NumberUpStar& parts = *as_closed(option);
            if (parts.ups != 0) return std::nullopt;
            if (parts.nimber < std::ssize(options)) is_there[parts.nimber.as_small()] = true;
        }
        return std::find(is_there.begin(), is_there.end(), false) - is_there.begin();
    };
    if (const auto size = mex(sides.lefts); size && size == mex(sides.rights)) return closed({x, 0, *size});

    for (const Player leader : kPlayers) {
        const int sign = sign_of_player(leader);
        const Forms own = sides.of(leader), other = sides.of(opponent_of(leader));
        if (other.size() != 1) continue;
        const NumberUpStar& reply = *as_closed(other[0]);
        // {0 | g} is g + up + star wherever g is a nimber plus ups, and {0, star | 0} is up + star.
        const bool is_one_more = own.size() == 1 ? own[0] == stop && reply.ups * sign >= 0
                                                 : own.size() == 2 && other[0] == stop && mex(own) == 2;
        if (is_one_more) return closed({x, reply.ups + sign, reply.nimber ^ 1});
    }
    return std::nullopt;
}

void Store::open_draft() {
    if (++draft_number_ == 2 * kMostForms) {
        comparisons_ = {};
        draft_number_ = kMostForms;
    }
    draft_options_ = best_.lefts;
    draft_options_.insert(draft_options_.end(), best_.rights.begin(), best_.rights.end());
    Node draft = node_with(best_);
    draft.options = draft_options_.data();
    node(kDraft) = draft;
    summary(kDraft) = summary_of(draft);
}

/// An option is reversible if the opponent has a reply to it that is no better for the player than the draft. The
/// player's options from that reply then take its place. Returns whether any did.
bool Store::bypass_reversible(Player player, std::vector<Form>& best) {
    const Player opponent = opponent_of(player);
    const auto reversing_reply = [&](Form option) -> std::optional<Form> {
        // A number that is reversible is also dominated. The replies to another closed form have its own stops.
        if (is_number(option) || (as_closed(option) != nullptr &&
                                  !is_no_better(player, stop_form(player, option), stop_form(opponent, kDraft)))) {
            return std::nullopt;
        }
        for (const Form reply : options(opponent, option)) {
            if (is_no_better(player, reply, kDraft)) return reply;
        }
        return std::nullopt;
    };
    waiting_.swap(best);
    best.clear();
    const std::size_t count = waiting_.size();
    for (std::size_t next = 0; next < waiting_.size(); ++next) {
        const std::optional<Form> reply = reversing_reply(waiting_[next]);
        if (!reply) {
            next < count ? best.push_back(waiting_[next]) : add_unless_dominated(player, waiting_[next], best);
            continue;
        }
        for (const Form option : options(player, *reply)) {
            poll_budget();
            if (std::ranges::find(waiting_, option) == waiting_.end()) waiting_.push_back(option);
        }
    }
    return waiting_.size() != count || best.size() != count;
}

}  // namespace grundy::forms
