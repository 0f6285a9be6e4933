#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "runtime/proof/formulas/table.h"
#include "runtime/proof/induction/induction.h"
#include "runtime/proof/sentinels.h"
#include "runtime/solve/solver.h"

namespace grundy::proof {

constexpr const char* kRulesBeyondProof = "the rules do not reduce to integer arithmetic";

class Findings;

/// The positions that a claim speaks of, as points: a family's parameters, then the coordinates that the claim names.
/// The others take their defaults. A default that is no ordinary int stands in a point as its Sentinel's code.
class Arena {
public:
    /// `game` is a Game, which may be a family or misère. If `shapes` holds lists, each of their items counts as a
    /// coordinate here, and the arena is of no use unless it has rules().
    Arena(Machine& machine, Solver& solver, Findings& findings, Value game, Question::Kind kind,
          std::vector<schema::Shape> shapes = {});

    /// The same game, with only the first `count` coordinates named.
    [[nodiscard]] Arena with_coordinates(std::size_t count) const;
    [[nodiscard]] Arena about_sg() const;
    /// The same game on ordinary ints alone, so that what is proved may leave out its defaults.
    [[nodiscard]] Arena without_sentinels() const;
    /// For a game that is costly to solve: its stage 1 is the largest box that the solver can afford, and its last.
    [[nodiscard]] std::optional<Arena> shrunk(double share_of_time) const;
    /// The same game and question, where the coordinates have these shapes.
    [[nodiscard]] Arena with_shapes(std::vector<schema::Shape> shapes) const;

    [[nodiscard]] const Game& game() const { return game_.as<Game>().in_normal_play(); }
    [[nodiscard]] Question question() const { return question_; }
    [[nodiscard]] bool has_lists() const { return has_lists_; }
    [[nodiscard]] std::size_t parameter_count() const;
    [[nodiscard]] std::size_t coordinate_count() const { return coordinates_; }
    /// How many coordinates have no default.
    [[nodiscard]] std::size_t required_coordinates() const;
    [[nodiscard]] bool names_every_coordinate() const { return coordinates_ == bounds_.size(); }
    [[nodiscard]] std::vector<std::string> names() const;

    /// In terms of all the coordinates; nothing if the rules do not reduce to integer arithmetic.
    [[nodiscard]] const std::optional<schema::Schema>& schema() const { return schema_; }
    [[nodiscard]] const std::optional<Rules>& rules() const { return rules_; }
    /// Why there are no rules().
    [[nodiscard]] std::string obstacle() const;
    [[nodiscard]] const Sentinels& sentinels() const { return sentinels_; }
    /// What a proof takes for granted of the named axes, beyond that they are ints within their declared bounds.
    [[nodiscard]] std::vector<std::string> hypotheses() const;
    /// As in "it holds for all ints within the bounds, where k >= 1".
    [[nodiscard]] std::string scope() const;
    /// A formula over the named axes, as the source of a function.
    [[nodiscard]] std::string source_of(const Term& formula) const;

    /// Nothing if the point is out of bounds. Coordinates that it leaves out take their defaults.
    [[nodiscard]] std::optional<Value> position_at(const Point& point) const;
    /// The same for a claim's arguments, of any type, and the reverse.
    [[nodiscard]] std::optional<Value> position_for(Values arguments) const;
    [[nodiscard]] std::vector<Value> arguments_at(const Value& position) const;
    /// 1 if the position is P and 0 if not, or its SG value, or its score, which may be any number.
    [[nodiscard]] Value truth_at(const Value& position) const;
    /// Whether truth_at() has given 0 for a position that is drawn.
    [[nodiscard]] bool has_met_draw() const { return has_met_draw_; }

    /// Holds every position whose axes are at most `limit` in size.
    [[nodiscard]] Box box_up_to(std::int64_t limit) const;
    /// Each stage has about eight times the points of the one before, unless the game has no more.
    [[nodiscard]] Box box_at_stage(int stage) const;
    /// Nothing if it takes the solver too much work, of which more is allowed if it `insists`.
    [[nodiscard]] std::optional<Table> tabulate(const Box& box, bool insists) const;
    /// Runs `work`, which asks about so many positions, and says whether the solver could afford it.
    bool affords(std::size_t positions, const std::function<void()>& work) const;
    /// As in "all 2048 positions with a in 0..31, b in 0..63".
    [[nodiscard]] std::string describe(const Box& box, std::size_t positions) const;

    Machine& machine;
    Solver& solver;
    Findings& findings;

private:
    struct Bounds {
        std::optional<std::int64_t> least, most;
    };
    [[nodiscard]] Bounds bounds_of(int coordinate, const std::optional<schema::Schema>& declared) const;
    [[nodiscard]] Box with_sentinels(Box box) const;
    [[nodiscard]] Value as_played(const Value& position) const;
    [[nodiscard]] Box box_of_scale(std::int64_t scale) const;

    Value game_;
    Question question_;
    std::size_t coordinates_;
    bool has_lists_;
    std::optional<schema::Schema> schema_;
    Sentinels sentinels_;
    std::optional<Rules> ordinary_rules_, rules_;  // Without the sentinels, and with them.
    std::optional<std::int64_t> largest_scale_;    // Once it is shrunk().
    std::vector<Bounds> bounds_;                   // Of each coordinate.
    mutable bool has_met_draw_ = false;
};

/// As in `(a, b) => `.
std::string function_head(const std::vector<std::string>& names);

/// A function with the body that `body_for` writes. A name that would hide one which the body uses, as a coordinate
/// `max` would, is changed.
std::string function_source(std::vector<std::string> names,
                            const std::function<std::string(const std::vector<std::string>&)>& body_for);

}  // namespace grundy::proof
