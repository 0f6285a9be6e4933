#include "runtime/solve/questions/bulk.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/allowance.h"
#include "base/fail.h"
#include "runtime/solve/graph/options.h"
#include "runtime/solve/refusals.h"
#include "runtime/solve/two_sides.h"
#include "runtime/value/collections/collections.h"
#include "runtime/value/collections/iterate.h"
#include "runtime/value/numbers/number.h"
#include "runtime/value/print/print.h"

namespace grundy::solve {
namespace {

/// The positions of a game, one coordinate at a time.
class Grid {
public:
    Grid(PartSolver& parts, const Game& game, Values ranges, Question::Kind kind)
        : parts_(parts),
          game_(game.in_normal_play()),
          play_(game.is_misere() ? Play::Misere : Play::Normal),
          ranges_(ranges.begin(), ranges.end()),
          coordinates_(ranges.size()) {
        check_ranges();
        announce_corner({kind, play_});
    }

    Value sg_values(std::size_t axis) {
        if (axis == ranges_.size()) return sg_here();
        const Value count = length(ranges_[axis]);
        Value values = make_empty_list(count.is_small() ? count.as_small() : Value::kMaxSmall);
        for_each_coordinate(axis, [&] { append(values, sg_values(axis + 1)); });
        return values;
    }

    /// The P positions, if a method can list them without being asked about each position.
    std::optional<std::vector<Value>> listed_losing() {
        if (corner_.empty() || !fills_much_of_box()) return std::nullopt;
        Instance& instance = parts_.instances.of(game_);
        const Instance::Visit visit(instance);
        std::optional<Options> losing;
        try_within(allowance_for_box(), OnError::Pass, [&] {
            losing = parts_.ask_methods(instance, [&](Method& method) { return method.losing_in_box(corner_, play_); });
        });
        if (!losing) return std::nullopt;
        std::erase_if(*losing, [&](const Value& position) {
            const Values coordinates = position.as<Position>().coordinates();
            return !std::equal(ranges_.begin(), ranges_.end(), coordinates.begin(), contains);
        });
        if (play_ == Play::Misere) std::transform(losing->begin(), losing->end(), losing->begin(), make_misere);
        return losing;
    }

    void add_losing(std::size_t axis, std::vector<Value>& losing) {
        if (axis < ranges_.size()) return for_each_coordinate(axis, [&] { add_losing(axis + 1, losing); });
        if (is_known_to_win()) return;
        const std::optional<Value> position = parts_.shared.machine.try_position(game_, coordinates_);
        if (!position) return;
        const Value played = play_ == Play::Normal ? *position : make_misere(*position);
        if (parts_.shared.solver.outcome(played) == Outcome::P) losing.push_back(played);
    }

private:
    void check_ranges() {
        if (!takes_coordinates(as_defined(game_), ranges_.size())) {
            const auto& declared = definition_of(as_defined(game_)).coordinates;
            fail(fmt::format("{} has {} coordinate{}, but got {} range{}", game_.signature->name, declared.size(),
                             declared.size() == 1 ? "" : "s", ranges_.size(), ranges_.size() == 1 ? "" : "s"),
                 "give a range such as 0..20 for each coordinate; those with defaults may be left out");
        }
        for (Value& range : ranges_) {
            if (is_number(range) || is_endless(range)) {
                fail(fmt::format("each coordinate needs a finite range, but got {}", brief(range)),
                     "write one as 0..20");
            }
            if (!range.is<Range>()) range = to_list(range);
        }
    }

    /// Lets a method make its table in one go.
    void announce_corner(Question question) {
        std::vector<Value> corner;
        for (const Value& range : ranges_) {
            if (!range.is<Range>() || !is_true(range)) return;
            corner.push_back(std::max(range.as<Range>().first, range.as<Range>().last, ValueOrder{}));
        }
        if (game_.has_turn()) corner.push_back(Value::small(0));
        if (parts_.shared.options.plain || corner.size() != game_.signature->coordinates.size()) return;
        Instance& instance = parts_.instances.of(game_);
        const Instance::Visit visit(instance);
        try_within(allowance_for_box(), OnError::Pass, [&] {
            for (const auto& method : instance.methods()) method->expect_box(corner, question);
        });
        corner_ = std::move(corner);
    }

    /// A method that takes the grid in one go may take about as long as asking about each position would.
    [[nodiscard]] Allowance allowance_for_box() const {
        constexpr double kSecondsForPosition = 2e-6;
        double positions = 1;
        for (const Value& range : ranges_) positions *= to_double(length(range));
        if (parts_.shared.options.eager) return {};
        return {.seconds = parts_.shared.options.tuning.first_turn_seconds + kSecondsForPosition * positions};
    }

    /// Whether the grid lies in the box from the origin to its corner, and is not a mere sliver of it.
    [[nodiscard]] bool fills_much_of_box() const {
        constexpr int kLargestRatio = 64;
        Integer in_grid = 1, in_box = 1;
        for (std::size_t axis = 0; axis < ranges_.size(); ++axis) {
            const auto& range = ranges_[axis].as<Range>();
            if (Integer(range.first) < 0 || Integer(range.last) < 0) return false;
            in_grid *= Integer(length(ranges_[axis]));
            in_box *= Integer(corner_[axis]) + 1;
        }
        return in_box <= kLargestRatio * in_grid;
    }

    template <class Visit>
    void for_each_coordinate(std::size_t axis, Visit visit) {
        for_each_item(ranges_[axis], [&](const Value& item) {
            coordinates_[axis] = item;
            visit();
            return true;
        });
    }

    [[nodiscard]] std::int64_t in_view(AnswerView GameMemory::*view) const {
        return read_view(parts_.shared.machine, game_, view, coordinates_);
    }

    Value sg_here() {
        if (const std::int64_t known = in_view(&GameMemory::sg); known != kNotInView) return Value::small(known);
        const std::optional<Value> position = parts_.shared.machine.try_position(game_, coordinates_);
        return position ? parts_.sg(*position).value() : Value::none();
    }

    [[nodiscard]] bool is_known_to_win() const {
        return play_ == Play::Normal && (in_view(&GameMemory::outcome) > 0 || in_view(&GameMemory::sg) > 0);
    }

    PartSolver& parts_;
    const Game& game_;
    Play play_;
    std::vector<Value> ranges_;
    std::vector<Value> coordinates_;
    std::vector<Value> corner_;  // Empty unless it has been announced.
};

}  // namespace

Value sg_values_in(PartSolver& parts, const Game& game, Values ranges) {
    if (game.is_misere()) refuse_sg_of_misere(Value::share(&game));
    require_sg(game);
    return Grid(parts, game, ranges, Question::Sg).sg_values(0);
}

Value losing_positions_in(PartSolver& parts, const Game& game, Values ranges) {
    require_outcome(game.in_normal_play());
    std::vector<Value> losing;
    const Value ordinary = ordinary_game(game);
    Grid grid(parts, ordinary.as<Game>(), ranges, Question::Outcome);
    if (std::optional<std::vector<Value>> listed = grid.listed_losing()) {
        losing = *std::move(listed);
    } else {
        grid.add_losing(0, losing);
    }
    if (game.first) {
        for (Value& position : losing) position = make_to_move(as_written(position), *game.first);
    }
    sort_values(losing);
    losing.erase(std::unique(losing.begin(), losing.end(), ValueEqual{}), losing.end());
    return make_list(losing);
}

}  // namespace grundy::solve
