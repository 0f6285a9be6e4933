#include "runtime/shortcuts/one_pile/pile.h"

#include <algorithm>

#include "runtime/schema/entail.h"
#include "runtime/vm/rules.h"

namespace grundy::one_pile {

using schema::Linear;
using schema::LinearMove;
using schema::Term;

std::optional<Integer> Pile::size_in(Values coordinates) const {
    if (!coordinates[axis].is_int()) return std::nullopt;
    const Integer number(coordinates[axis]);
    if (number < 0 && game != nullptr &&
        definition_of(*game).coordinates[axis].kind == ir::Coordinate::Kind::Bookkeeping) {
        return std::nullopt;
    }
    return counts_up ? -number : number;
}

Value Pile::position_with(Values coordinates, const Integer& size) const {
    const Integer number = counts_up ? -size : size;
    if (game == nullptr) return number.value();
    std::vector<Value> changed(coordinates.begin(), coordinates.end());
    changed[axis] = number.value();
    return make_position(*game, changed);
}

Term Pile::turned(const Term& term) const {
    return counts_up ? substitute(term, this->term(), 0 - this->term()) : term;
}

LinearMove Pile::turned(LinearMove move) const {
    if (!counts_up) return move;
    move = transformed(std::move(move), [&](const Term& term) { return turned(term); });
    for (auto& [changed, change] : move.deltas) change = change * (changed == axis ? -1 : 1);
    return with_amount_moved(std::move(move), -1, {});
}

std::optional<Sizes> sizes_of(const schema::Schema& schema, const Pile& pile) {
    Sizes sizes;
    for (const schema::Axis& axis : schema.axes) {
        for (const Term& bound : axis.bounds) {
            if (!sizes.narrow(pile.turned(bound), pile.term())) return std::nullopt;
        }
    }
    return sizes;
}

std::optional<int> only_moving_axis(const schema::Schema& schema) {
    if (schema.count(schema::Shape::Kind::Fixed) + 1 != std::ssize(schema.shapes)) return std::nullopt;
    int axis = 0;
    while (schema.shapes[axis].kind == schema::Shape::Kind::Fixed) ++axis;
    for (const schema::MoveSchema& move : schema.moves) {
        if (move.changes.size() > 1 || (!move.changes.empty() && move.changes[0].axis != axis)) return std::nullopt;
    }
    return axis;
}

int plain_direction(const LinearMove& step) {
    const Linear& change = step.deltas[0].change;
    const Integer slope = change.coefficient(schema::amount());
    if (change.summands.size() > (slope == 0 ? 0 : 1)) return 0;
    for (const int direction : {-1, 1}) {
        const auto goes_there = [&](const Linear& bound) {
            return bound.is_constant() && direction * (change.constant + slope * bound.constant) > 0;
        };
        if (slope == 0 ? goes_there({})
                       : std::ranges::any_of(direction * slope > 0 ? step.at_least : step.at_most, goes_there))
            return direction;
    }
    return 0;
}

std::optional<PileRules> pile_rules(const Game* game, const schema::Schema& schema,
                                    const std::vector<LinearMove>& steps) {
    const std::optional<int> axis = only_moving_axis(schema);
    const auto is_pass = [](const LinearMove& step) { return step.deltas.empty(); };
    if (!axis || steps.empty() || std::ranges::any_of(steps, is_pass)) return std::nullopt;
    const int direction = plain_direction(steps[0]);
    const bool counts_up = direction != 0
                               ? direction > 0
                               : entails(schema, steps[0].guard(), at_least(steps[0].change_of(*axis).term(), 1));
    const Pile pile{game, *axis, counts_up};
    const std::optional<Sizes> sizes = sizes_of(schema, pile);
    if (!sizes) return std::nullopt;
    PileRules rules{{game, *axis, counts_up, *sizes}, {}};
    for (const LinearMove& step : steps) rules.steps.push_back(pile.turned(step));
    return rules;
}

void add_options(Options& options, const Span& numbers, Wanted wanted,
                 const std::function<Value(const Integer&)>& position_for) {
    constexpr std::size_t kBytesForAMove = 128;
    if (numbers.is_empty() || (wanted == Wanted::Any && !options.empty())) return;
    const Integer count = wanted == Wanted::Any ? 1 : numbers.last - numbers.first + 1;
    reserve_memory(count.is_small() ? count.as_small() : Value::kMaxSmall, kBytesForAMove);
    for (Integer i = 0; i < count; i += 1) {
        poll_budget();
        options.push_back(position_for(numbers.first + i));
    }
}

bool fits_in_memory(const Integer& cells, std::int64_t cell_bytes) {
    constexpr std::int64_t kAlwaysFits = 1 << 20;
    const Integer bytes = cells * cell_bytes;
    return bytes <= kAlwaysFits ||
           (bytes.is_small() && static_cast<std::size_t>(bytes.as_small()) <= memory_left() / 2);
}

}  // namespace grundy::one_pile
