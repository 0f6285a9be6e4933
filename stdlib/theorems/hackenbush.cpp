// Hackenbush.
//
// Theorems (Berlekamp, Conway, Guy): where no edge has a side, the colon and fusion principles of green_hackenbush.cpp
// give the SG value. Where the edges with sides form trees, the ordinal sums of coloured_hackenbush.cpp give the value.
#include <algorithm>

#include "base/allowance.h"
#include "base/budget.h"
#include "runtime/solve/solver.h"
#include "runtime/value/collections/collections.h"
#include "runtime/value/collections/list.h"
#include "stdlib/theorems/drawing.h"
#include "stdlib/theorems/theorems.h"

namespace grundy::theorems {
namespace {

class HackenbushPrinciples final : public Method {
public:
    explicit HackenbushPrinciples(const Subject& subject) : game_(subject.game), solver_(subject.solver) {}

    [[nodiscard]] Evidence evidence() const override {
        if (had_sides_) {
            return {"ordinal sums",
                    {"No cycle of several edges has an edge with a side, or holds one up."},
                    {"Branches at one vertex add, and an edge with branches on top is worth the ordinal sum of its own "
                     "value and theirs."}};
        }
        return {
            "the colon and fusion principles",
            {"Either player may cut every edge."},
            {"The vertices of a cycle may be fused into one, which makes each of its edges a loop of value 1.",
             "Branches at one vertex add as Nim heaps, and an edge with branches of value g on top has value g + 1."}};
    }

    std::optional<Integer> sg(Values coordinates) override {
        const Attempt::Reprieve takes_linear_time;
        const std::optional<Drawing> drawing = green_drawing(coordinates);
        return drawing ? std::optional<Integer>(fused_values(*drawing)[0]) : std::nullopt;
    }

    std::optional<Options> options_with_sg(Values coordinates, const Integer& sg, Wanted wanted) override {
        const Attempt::Reprieve takes_linear_time;
        const std::optional<Drawing> drawing = green_drawing(coordinates);
        if (!drawing) return std::nullopt;
        if (sg >= std::ssize(drawing->sides)) return Options();
        Options options;
        for (const int cut : cuts_that_leave(*drawing, sg.as_small())) {
            poll_budget();
            const Value rest = drawing->after_cutting(cut);
            options.push_back(make_position(game_, {&rest, 1}));
            if (wanted == Wanted::Any) break;
        }
        return options;
    }

    std::optional<forms::Form> value(Values coordinates) override {
        had_sides_ = true;
        std::optional<Drawing> drawing;
        {
            const Attempt::Reprieve takes_linear_time;
            drawing = read_drawing(coordinates[0]);
        }
        return drawing ? value_by_ordinal_sums(*drawing, solver_.forms()) : std::nullopt;
    }

private:
    std::optional<Drawing> green_drawing(Values coordinates) {
        had_sides_ = false;
        std::optional<Drawing> drawing = read_drawing(coordinates[0]);
        const auto is_green = [](int side) { return side == 0; };
        return drawing && std::ranges::all_of(drawing->sides, is_green) ? std::move(drawing) : std::nullopt;
    }

    const Game& game_;
    Solver& solver_;
    bool had_sides_ = false;  // Of the last position asked about.
};

}  // namespace

std::unique_ptr<Method> fusion(const Subject& subject) { return std::make_unique<HackenbushPrinciples>(subject); }

bool has_no_coloured_edge(const Position& position) {
    // The rules may make sense of a map or a range in ways that are not checked here. All else that is malformed ends
    // in their error, whoever moves.
    const auto is_unchecked = [](const Value& value) {
        return value.kind() == Kind::Map || value.kind() == Kind::Range;
    };
    const Value& edges = position.coordinates()[0];
    if (!edges.is<List>() && edges.kind() != Kind::Set) return !is_unchecked(edges);
    return std::ranges::all_of(
        edges.is<List>() ? edges.as<List>().items() : set_members(edges),
        [&](const Value& edge) { return !is_unchecked(edge) && side_of_edge(edge).value_or(0) == 0; });
}

}  // namespace grundy::theorems
