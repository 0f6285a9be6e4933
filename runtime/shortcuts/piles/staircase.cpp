// Staircase Nim, and with it Nim on several piles, coins that move down a tree, and coins that slide along a strip.
//
// A heap is a linear form of the coordinates, such as a pile or the gap between two coins. Each move takes any positive
// amount from one heap, and either adds it to one other heap or takes it out of play. Call a heap odd or even by the
// number of moves in which its coins leave play.
//
// Theorem. The value is the Nim-sum of the odd heaps: every move changes exactly one of them, and each can be lowered
// to any size. If all moves take coins out of play, the game is Nim, and Bouton's rule for misère play holds too.
//
// Conditions: no heap is negative; coins cannot go round in a cycle; all the ways out from a heap have the same parity.
#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <map>

#include "base/budget.h"
#include "runtime/schema/entail.h"
#include "runtime/shortcuts/recognisers.h"

namespace grundy {
namespace {

using schema::Linear;
using schema::LinearMove;

constexpr int kOutOfPlay = -1;

/// Most of these lists have one or two items, and a long list of piles has one of them for each pile.
template <class Item>
using Few = boost::container::small_vector<Item, 2>;

/// Pairs of an axis or a heap, and a number that goes with it.
using Weights = Few<std::pair<int, Integer>>;

/// Its size is the constant plus the weighted sum of some axes, which are ascending.
struct Heap {  // NOLINT(bugprone-exception-escape): moving a small_vector never allocates.
    Weights weights;
    Integer constant;

    friend bool operator<(const Heap& a, const Heap& b) {
        return a.weights != b.weights ? a.weights < b.weights : a.constant < b.constant;
    }
};

struct Transfer {  // NOLINT(bugprone-exception-escape): moving a small_vector never allocates.
    int from;
    int to;
    Weights changes;  // To each axis, for each coin moved.
};

struct Stairs {
    std::vector<Heap> heaps;
    std::vector<Transfer> transfers;
    std::vector<bool> is_odd;

    [[nodiscard]] bool is_nim() const {
        return std::ranges::all_of(transfers, [](const Transfer& move) { return move.to == kOutOfPlay; });
    }
};

/// A step that takes any positive amount from a heap.
struct Taking {  // NOLINT(bugprone-exception-escape): moving a small_vector never allocates.
    Heap heap;
    Weights changes;
};

std::optional<Taking> as_taking(const LinearMove& move) {
    if (!move.conditions.empty() || move.at_least.size() != 1 || move.at_most.size() != 1) return std::nullopt;
    // The amount is negative where the first axis that changes is the one that receives.
    const int sign = move.at_least[0] == Linear{1} ? 1 : -1;
    if (sign < 0 && move.at_most[0] != Linear{-1}) return std::nullopt;
    const Linear size = sign > 0 ? move.at_most[0] : move.at_least[0] * -1;
    Taking taking{{{}, size.constant}, {}};
    for (const auto& [axis, weight] : size.summands) {
        if (axis.op() != schema::Op::Axis) return std::nullopt;
        taking.heap.weights.emplace_back(axis.index(), weight);
    }
    for (const auto& [axis, change] : move.deltas) {
        if (change.without(schema::amount()) != Linear()) return std::nullopt;
        taking.changes.emplace_back(axis, sign * change.coefficient(schema::amount()));
    }
    return taking;
}

/// The heaps and the moves that take from them, all leading out of play so far.
std::optional<Stairs> read_heaps(const Rulebook& rules, const std::vector<LinearMove>& moves) {
    std::vector<Taking> takings;
    for (const LinearMove& move : moves) {
        std::optional<Taking> taking = as_taking(move);
        if (!taking) return std::nullopt;
        takings.push_back(*std::move(taking));
    }
    Stairs stairs;
    std::map<Heap, int> heap_numbers;
    rules.for_each_placement([&](int step, std::span<const int> axes) {
        if (stairs.transfers.size() == stairs.transfers.capacity()) {
            reserve_memory(stairs.transfers.size(), 2 * (sizeof(Transfer) + sizeof(Heap)));
        }
        auto [heap, changes] = takings[step];
        for (auto& weight : heap.weights) weight.first = axes[weight.first];
        for (auto& change : changes) change.first = axes[change.first];
        std::sort(heap.weights.begin(), heap.weights.end());
        const int number = heap_numbers.emplace_hint(heap_numbers.end(), heap, stairs.heaps.size())->second;
        if (number == std::ssize(stairs.heaps)) stairs.heaps.push_back(std::move(heap));
        stairs.transfers.push_back({number, kOutOfPlay, std::move(changes)});
    });
    return stairs;
}

/// Finds where each move puts its coins. It returns false if a move does anything else to the heaps.
bool connect_heaps(Stairs& stairs, std::size_t axes) {
    std::vector<Weights> heaps_by_axis(axes);
    for (int heap = 0; heap < std::ssize(stairs.heaps); ++heap) {
        for (const auto& [axis, weight] : stairs.heaps[heap].weights) heaps_by_axis[axis].emplace_back(heap, weight);
    }
    for (Transfer& transfer : stairs.transfers) {
        poll_budget();
        std::map<int, Integer> gains;
        for (const auto& [axis, change] : transfer.changes) {
            for (const auto& [heap, weight] : heaps_by_axis[axis]) gains[heap] += weight * change;
        }
        if (gains[transfer.from] != -1) return false;
        for (const auto& [heap, gain] : gains) {
            if (heap == transfer.from || gain == 0) continue;
            if (gain != 1 || transfer.to != kOutOfPlay) return false;
            transfer.to = heap;
        }
    }
    return true;
}

/// Works upwards from the exit. False if there is a cycle, or a heap with ways out of both parities.
bool settle_parities(Stairs& stairs) {
    std::vector<Few<int>> sources(stairs.heaps.size() + 1);  // Those of the exit come first.
    std::vector<int> unsettled_moves(stairs.heaps.size());
    for (const Transfer& transfer : stairs.transfers) {
        sources[transfer.to - kOutOfPlay].push_back(transfer.from);
        ++unsettled_moves[transfer.from];
    }
    std::vector<std::optional<bool>> parities(stairs.heaps.size());
    std::vector<std::pair<int, bool>> settled{{kOutOfPlay, false}};
    stairs.is_odd.resize(stairs.heaps.size());
    for (std::size_t next = 0; next < settled.size(); ++next) {
        const auto [target, is_target_odd] = settled[next];
        for (const int heap : sources[target - kOutOfPlay]) {
            if (parities[heap] == is_target_odd) return false;
            parities[heap] = stairs.is_odd[heap] = !is_target_odd;
            if (--unsettled_moves[heap] == 0) settled.emplace_back(heap, !is_target_odd);
        }
    }
    return settled.size() == stairs.heaps.size() + 1;
}

/// Whether the move leaves each `sorted` list in order.
bool keeps_order(const schema::Schema& schema, const LinearMove& move) {
    const auto stays_above_neighbour = [&](int axis) {
        if (axis == 0 || axis == std::ssize(schema.axes)) return true;
        const int coordinate = schema.axes[axis].coordinate;
        return !schema.sorted[coordinate] || schema.axes[axis - 1].coordinate != coordinate ||
               entails(schema, move.guard(), at_most(move.after(axis - 1), move.after(axis)));
    };
    return std::ranges::all_of(move.deltas, [&](const LinearMove::Delta& delta) {
        return stays_above_neighbour(delta.axis) && stays_above_neighbour(delta.axis + 1);
    });
}

/// Sorting a list after a move is harmless if the game is Nim and each axis is a heap, or if it changes nothing.
bool survives_sorting(const Stairs& stairs, const Rulebook& rules, const std::vector<LinearMove>& moves) {
    const schema::Schema& schema = rules.schema;
    if (!schema.has_sorted_list()) return true;
    const auto takes_from_an_axis = [&](const Transfer& transfer) {
        const Heap& heap = stairs.heaps[transfer.from];
        return transfer.changes.size() == 1 && heap.constant == 0 &&
               heap.weights == Weights{{transfer.changes[0].first, 1}};
    };
    if (stairs.heaps.size() == rules.axis_count() && std::ranges::all_of(stairs.transfers, takes_from_an_axis))
        return true;
    if (rules.placements == nullptr)
        return std::ranges::all_of(moves, [&](const LinearMove& move) { return keeps_order(schema, move); });
    // An element of a long list may go down, by no more than the gap below it.
    return std::ranges::all_of(stairs.transfers, [&](const Transfer& transfer) {
        const Heap& heap = stairs.heaps[transfer.from];
        const int axis = transfer.changes[0].first;
        return transfer.changes == Weights{{axis, -1}} &&
               (axis == 0 || (heap.constant <= 0 && heap.weights == Weights{{axis - 1, -1}, {axis, 1}}));
    });
}

class StaircaseMethod final : public Method {
public:
    StaircaseMethod(const Rulebook& rules, Stairs stairs)
        : game_(rules.subject.game), schema_(rules.schema), stairs_(std::move(stairs)), is_nim_(stairs_.is_nim()) {}

    [[nodiscard]] Evidence evidence() const override {
        if (is_nim_) {
            return {"Nim, by Bouton's theorem",
                    {"A move takes any amount from one heap."},
                    {"So the value is the Nim-sum of the heaps. Misère play differs only when no heap is above 1."}};
        }
        return {"staircase Nim",
                {"A move takes any amount from one heap, and puts it on the next or out of play."},
                {"So the value is the Nim-sum of the heaps that lie an odd number of moves from the exit."}};
    }

    std::optional<Integer> sg(Values coordinates) override {
        const std::optional<State> state = state_at(coordinates);
        return state ? std::optional(state->odd_sum) : std::nullopt;
    }

    std::optional<Options> options_with_sg(Values coordinates, const Integer& sg, Wanted wanted) override {
        const std::optional<State> state = state_at(coordinates);
        if (!state) return std::nullopt;
        return options_by(*state, wanted, [&](const Transfer& transfer) {
            const bool lowers = stairs_.is_odd[transfer.from];
            const Integer& size = state->heaps[lowers ? transfer.from : transfer.to];
            const Integer needed = size ^ state->odd_sum ^ sg;
            return lowers ? size - needed : needed - size;
        });
    }

    std::optional<Outcome> outcome(Values coordinates, Play play) override {
        if (play == Play::Misere && !is_nim_) return std::nullopt;
        const std::optional<State> state = state_at(coordinates);
        if (!state) return std::nullopt;
        return outcome_if_losing(state->odd_sum == (play == Play::Misere && state->large_heaps == 0 ? 1 : 0));
    }

    std::optional<bool> is_fickle(Values coordinates) override {
        const std::optional<State> state = is_nim_ ? state_at(coordinates) : std::nullopt;
        return state ? std::optional(state->large_heaps == 0) : std::nullopt;
    }

    std::optional<Options> losing_options(Values coordinates, Play play, Wanted wanted) override {
        const std::optional<State> state = play == Play::Misere && is_nim_ ? state_at(coordinates) : std::nullopt;
        if (!state) return std::nullopt;
        return options_by(*state, wanted, [&](const Transfer& transfer) {
            const Integer& size = state->heaps[transfer.from];
            const bool others_are_small = state->large_heaps == (size > 1 ? 1 : 0);
            return size - (state->odd_sum ^ size ^ (others_are_small ? 1 : 0));
        });
    }

private:
    struct State {
        std::vector<Integer> axes;
        std::vector<Integer> heaps;
        Integer odd_sum;
        std::int64_t large_heaps = 0;  // Those above 1.
    };

    [[nodiscard]] std::optional<State> state_at(Values coordinates) const {
        std::optional<std::vector<Integer>> axes = schema::axes_of(schema_, coordinates);
        if (!axes) return std::nullopt;
        State state{*std::move(axes), {}, 0};
        for (const Heap& heap : stairs_.heaps) {
            Integer size = heap.constant;
            for (const auto& [axis, weight] : heap.weights) size += weight * state.axes[axis];
            if (size < 0) return std::nullopt;
            if (stairs_.is_odd[state.heaps.size()]) state.odd_sum ^= size;
            if (size > 1) ++state.large_heaps;
            state.heaps.push_back(size);
        }
        return state;
    }

    /// Makes each move with its `amount_for`, where that is legal.
    [[nodiscard]] Options options_by(const State& state, Wanted wanted,
                                     const std::function<Integer(const Transfer&)>& amount_for) const {
        Options options;
        for (const Transfer& transfer : stairs_.transfers) {
            poll_budget();
            const Integer amount = amount_for(transfer);
            if (amount < 1 || amount > state.heaps[transfer.from]) continue;
            std::vector<Integer> next = state.axes;
            for (const auto& [axis, change] : transfer.changes) next[axis] += change * amount;
            options.push_back(position_at(schema_, game_, next));
            if (wanted == Wanted::Any) break;
        }
        return options;
    }

    const Game& game_;
    schema::Schema schema_;
    Stairs stairs_;
    bool is_nim_;
};

}  // namespace

std::unique_ptr<Method> recognise_staircase(const Rulebook& rules) {
    if (!rules.steps) return nullptr;
    std::optional<Stairs> stairs = read_heaps(rules, *rules.steps);
    if (!stairs || !connect_heaps(*stairs, rules.axis_count()) || !settle_parities(*stairs) ||
        !survives_sorting(*stairs, rules, *rules.steps)) {
        return nullptr;
    }
    return std::make_unique<StaircaseMethod>(rules, *std::move(stairs));
}

}  // namespace grundy
