#include "runtime/proof/arena.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <set>

#include "base/budget.h"
#include "base/shared_time.h"
#include "runtime/proof/formulas/vocabulary.h"
#include "runtime/schema/entail.h"
#include "runtime/schema/read.h"
#include "runtime/value/print/print.h"
#include "runtime/vm/machine.h"

namespace grundy::proof {
namespace {

constexpr std::int64_t kFarthestBound = 1 << 24;
constexpr std::int64_t kBaseEffort = 4'000'000, kEffortPerPosition = 200, kMostEffort = 60'000'000;

/// The least number in low..high that passes a test which all greater ones pass too.
template <class Test>
std::optional<std::int64_t> least_passing(std::int64_t low, std::int64_t high, Test passes) {
    if (!passes(high)) return std::nullopt;
    while (low < high) {
        const std::int64_t middle = low + (high - low) / 2;
        passes(middle) ? high = middle : low = middle + 1;
    }
    return low;
}

double volume_of(const Box& box) {
    double volume = 1;
    for (const Side& side : box) volume *= static_cast<double>(side.length());
    return volume;
}

/// One more than the most that a move can take, as in `take 1..100`.
Numbers periods_suggested_by(const Rules& rules) {
    Numbers periods;
    for_each_part(rules.can_move(), [&](const Term& part) {
        if (part.op() != Op::LessEqual || part[0].op() != Op::Variable) return;
        const std::int64_t period = small_constant(part[1]).value_or(0) + 1;
        if (period > 1 && std::find(periods.begin(), periods.end(), period) == periods.end()) periods.push_back(period);
    });
    return periods;
}

std::set<std::string> words_in(const std::string& text) {
    std::set<std::string> words;
    std::string word;
    for (const char letter : text + ' ') {
        if (std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_') {
            word += letter;
        } else {
            words.insert(std::exchange(word, {}));
        }
    }
    return words;
}

}  // namespace

Arena::Arena(Machine& machine, Solver& solver, Findings& findings, Value game_value, Question::Kind kind,
             std::vector<schema::Shape> shapes)
    : machine(machine),
      solver(solver),
      findings(findings),
      game_(std::move(game_value)),
      question_{kind, game_.as<Game>().is_misere() ? Play::Misere : Play::Normal},
      coordinates_(game().signature->coordinates.size()),
      has_lists_(std::any_of(shapes.begin(), shapes.end(),
                             [](const schema::Shape& shape) { return shape.kind == schema::Shape::Kind::List; })) {
    Reads reads;
    const PureScope scope(machine, reads);
    schema_ = schema::read_schema(machine, game(), {.shapes = shapes});
    if (schema_) coordinates_ = schema_->axes.size();
    if (schema_ && definition_of(game()).again.file == nullptr) ordinary_rules_ = rules_of(*schema_);
    const std::optional<schema::Schema> declared =
        schema_ || has_lists_ ? schema_ : schema::read_schema(machine, game(), {.bounds_only = true});
    std::vector<std::optional<std::int64_t>> floors(parameter_count(), 1);
    for (std::size_t i = 0; i < coordinates_; ++i) {
        bounds_.push_back(bounds_of(static_cast<int>(i), declared));
        floors.push_back(bounds_.back().least);
    }
    if (!has_lists_) sentinels_ = Sentinels(machine, game(), floors);
    if (ordinary_rules_ && !sentinels_.uncovered()) rules_ = sentinels_.extend(*ordinary_rules_, machine, game());
}

Arena::Bounds Arena::bounds_of(int coordinate, const std::optional<schema::Schema>& declared) const {
    using Kind = ir::Coordinate::Kind;
    if (!has_lists_) {
        const Kind kind = definition_of(game()).coordinates[coordinate].kind;
        if (kind == Kind::Pile || kind == Kind::Bookkeeping) return {0, std::nullopt};
    }
    if (!declared) return {};
    const auto bound_of = [&](const Term& number) {
        return least_passing(-kFarthestBound, kFarthestBound,
                             [&](std::int64_t most) { return entails(*declared, {}, at_most(number, most)); });
    };
    const std::optional<std::int64_t> depth = bound_of(0 - Term::axis(coordinate));
    return {depth ? std::optional(-*depth) : std::nullopt, bound_of(Term::axis(coordinate))};
}

Arena Arena::with_coordinates(std::size_t count) const {
    Arena arena = *this;
    arena.coordinates_ = count;
    return arena;
}

Arena Arena::about_sg() const {
    Arena arena = *this;
    arena.question_ = {Question::Sg};
    return arena;
}

Arena Arena::without_sentinels() const {
    Arena arena = *this;
    arena.sentinels_ = {};
    arena.rules_ = ordinary_rules_;
    return arena;
}

std::optional<Arena> Arena::shrunk(double share_of_time) const {
    constexpr std::int64_t kLeastScale = 3, kStepsToDouble = 6;
    const double most_volume = volume_of(box_at_stage(1));
    Arena arena = *this;
    try_with_share(share_of_time, [&] {
        for (std::int64_t scale = kLeastScale; scale < kFarthestBound; scale += 1 + scale / kStepsToDouble) {
            const Box box = box_of_scale(scale);
            if (volume_of(box) > most_volume || !tabulate(box, false)) break;
            arena.largest_scale_ = scale;
        }
    });
    return arena.largest_scale_ ? std::optional(std::move(arena)) : std::nullopt;
}

Arena Arena::with_shapes(std::vector<schema::Shape> shapes) const {
    return {machine, solver, findings, game_, question_.kind, std::move(shapes)};
}

std::string Arena::obstacle() const {
    const std::optional<std::size_t> axis = sentinels_.uncovered();
    if (!ordinary_rules_) return kRulesBeyondProof;
    if (!axis) return fmt::format("at the defaults, {}", kRulesBeyondProof);
    return fmt::format("the default of `{}` may lie outside the ints that a proof covers",
                       ordinary_rules_->names[*axis]);
}

std::vector<std::string> Arena::hypotheses() const {
    const std::vector<std::string> axes = names();
    std::vector<std::string> found;
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
        const bool is_parameter = axis < parameter_count();
        const std::size_t coordinate = has_lists_ && schema_ && !is_parameter
                                           ? schema_->axes[axis - parameter_count()].coordinate
                                           : axis - parameter_count();
        const bool is_assumed_pile =
            !is_parameter && (axes[axis].ends_with(']') ||
                              definition_of(game()).coordinates[coordinate].kind == ir::Coordinate::Kind::Bookkeeping);
        std::string text;
        if (is_parameter || is_assumed_pile) text = fmt::format("{} >= {}", axes[axis], is_parameter ? 1 : 0);
        const auto sentinel = std::ranges::find(sentinels_.all(), axis, &Sentinel::axis);
        if (sentinel != sentinels_.all().end()) {
            if (text.empty()) text = axes[axis] + " is an int";
            text += sentinel->condition.is_true() ? fmt::format(" or {} == {}", axes[axis], brief(sentinel->value))
                                                  : fmt::format(" or {} is at its default", axes[axis]);
        }
        if (!text.empty()) found.push_back(std::move(text));
    }
    return found;
}

std::string Arena::scope() const {
    std::string text = "it holds for all ints within the bounds";
    const char* lead = ", where ";
    for (const std::string& hypothesis : hypotheses()) {
        text += lead + hypothesis;
        lead = ", and where ";
    }
    const std::vector<std::string>& coordinates = game().signature->coordinates;
    const bool has_turn = game().has_turn();
    if (has_turn ? coordinate_count() + 1 < coordinates.size() : !names_every_coordinate()) {
        text += ", with the other coordinates at their defaults";
    }
    if (!has_turn) return text;
    return fmt::format("{}, with {} to move (`{}` is 0 then, and else 1)", text,
                       game().is_negative() ? "Right" : "Left", coordinates.back());
}

std::string Arena::source_of(const Term& formula) const {
    return function_source(names(),
                           [&](const std::vector<std::string>& names) { return sentinels_.source(formula, names); });
}

std::size_t Arena::parameter_count() const { return game().is_family ? game().signature->parameters.size() : 0; }

std::size_t Arena::required_coordinates() const {
    const std::vector<ir::Coordinate>& coordinates = definition_of(game()).coordinates;
    std::size_t count = coordinates.size();
    while (count > 0 && coordinates[count - 1].has_default) --count;
    return count;
}

std::vector<std::string> Arena::names() const {
    if (has_lists_ && rules_) return rules_->names;
    const GameSignature& signature = *game().signature;
    std::vector<std::string> names = game().is_family ? signature.parameters : std::vector<std::string>();
    names.insert(names.end(), signature.coordinates.begin(), signature.coordinates.end());
    names.resize(parameter_count() + coordinates_);
    return names;
}

std::optional<Value> Arena::position_at(const Point& point) const {
    if (!has_lists_) {
        const std::optional<std::vector<Value>> values = sentinels_.values_of(point);
        if (!values) return std::nullopt;
        return position_for(Values(*values).first(std::min(point.size(), parameter_count() + coordinates_)));
    }
    if (!schema_ || !rules_ || !holds(rules_->domain, {point})) return std::nullopt;
    return as_played(schema::position_at(*schema_, game(), point));
}

std::optional<Value> Arena::position_for(Values arguments) const {
    Value chosen = Value::share(&game());
    if (game().is_family) chosen = machine.call(chosen, arguments.first(parameter_count()));
    const std::optional<Value> position = machine.try_position(chosen.as<Game>(), arguments.subspan(parameter_count()));
    return position ? std::optional(as_played(*position)) : std::nullopt;
}

Value Arena::as_played(const Value& position) const {
    return question_.play == Play::Misere ? make_misere(position) : position;
}

std::vector<Value> Arena::arguments_at(const Value& position) const {
    const auto& inner = (position.is<Misere>() ? position.as<Misere>().inner : position).as<Position>();
    std::vector<Value> arguments = game().is_family ? inner.game().parameters : std::vector<Value>();
    const Values coordinates = inner.coordinates().first(coordinates_);
    arguments.insert(arguments.end(), coordinates.begin(), coordinates.end());
    return arguments;
}

Value Arena::truth_at(const Value& position) const {
    if (question_.kind == Question::Score) return solver.score(position);
    if (question_.kind == Question::Sg) return solver.sg(position).value();
    const Outcome outcome = solver.outcome(position);
    has_met_draw_ = has_met_draw_ || outcome == Outcome::D;
    return Value::small(outcome == Outcome::P ? 1 : 0);
}

Box Arena::with_sentinels(Box box) const {
    for (const Sentinel& sentinel : sentinels_.all()) {
        if (sentinel.axis < box.size()) box[sentinel.axis].low = std::min(box[sentinel.axis].low, sentinel.code);
    }
    return box;
}

Box Arena::box_up_to(std::int64_t limit) const {
    Box box(parameter_count(), {1, limit, true});
    for (std::size_t i = 0; i < coordinates_; ++i) {
        const auto& [least, most] = bounds_[i];
        box.push_back({least.value_or(-limit), std::min(limit, most.value_or(limit))});
        box.back().low = std::max(box.back().low, -limit);
    }
    return with_sentinels(std::move(box));
}

Box Arena::box_of_scale(std::int64_t scale) const {
    // A pattern's length grows with the parameters, so they stay smaller than the coordinates.
    const auto parameter_scale = coordinates_ == 0 ? scale : std::llround(std::pow(scale, 0.5)) + 1;
    Box box(parameter_count(), {1, parameter_scale, true});
    for (std::size_t i = 0; i < coordinates_; ++i) {
        const auto& [least, most] = bounds_[i];
        const std::int64_t top = std::min<std::int64_t>(0, most.value_or(0));
        const std::int64_t low = std::max(least.value_or(top - scale), top - scale);
        const std::int64_t reach = std::max<std::int64_t>(low, 0) + scale;
        const std::int64_t high = std::max(low, std::min(reach, most.value_or(reach)));
        box.push_back({low, high, false, least == low && most == high});
    }
    return with_sentinels(std::move(box));
}

Box Arena::box_at_stage(int stage) const {
    if (largest_scale_) return box_of_scale(stage > 0 ? *largest_scale_ : *largest_scale_ * 2 / 3);
    const std::size_t dimension = parameter_count() + coordinates_;
    const double volume = std::pow(8, stage) * (dimension <= 1 ? 256 : dimension == 2 ? 1024 : 4096);
    const auto is_large_enough = [&](std::int64_t scale) { return volume_of(box_of_scale(scale)) >= volume; };
    return box_of_scale(least_passing(1, kFarthestBound, is_large_enough).value_or(kFarthestBound));
}

bool Arena::affords(std::size_t positions, const std::function<void()>& work) const {
    const std::int64_t effort = kBaseEffort + kEffortPerPosition * static_cast<std::int64_t>(positions);
    return solver.within_effort(std::min(effort, kMostEffort), work);
}

std::optional<Table> Arena::tabulate(const Box& box, bool insists) const {
    const double volume = volume_of(box);
    // Fitting a formula takes several copies of each point.
    const auto bytes_per_point = static_cast<double>(sizeof(std::int64_t) * 4 * (box.size() + 4));
    if (volume * bytes_per_point > static_cast<double>(memory_left())) return std::nullopt;
    Table table{box, question_.kind != Question::Outcome, rules_ ? periods_suggested_by(*rules_) : Numbers()};
    bool is_small = true;
    const auto fill = [&] {
        Numbers point = low_corner(box);
        do {
            poll_budget();
            const std::optional<Value> position = position_at({point.begin(), point.end()});
            const Value truth = position ? truth_at(*position) : Value::small(0);
            is_small = truth.is_small();
            table.cells.push_back(position && is_small ? truth.as_small() : Table::kNoPosition);
        } while (is_small && next_point(box, point));
    };
    const bool is_filled =
        insists ? solver.within_effort(kMostEffort, fill) : affords(static_cast<std::size_t>(volume), fill);
    return is_filled && is_small ? std::optional(std::move(table)) : std::nullopt;
}

std::string Arena::describe(const Box& box, std::size_t positions) const {
    const std::vector<std::string> axes = names();
    std::string ranges;
    for (std::size_t i = 0; i < box.size(); ++i) {
        const auto sentinel = std::ranges::find(sentinels_.all(), i, &Sentinel::axis);
        const bool has_sentinel = sentinel != sentinels_.all().end();
        ranges += fmt::format("{}{} in {}..{}", i == 0 ? " with " : ", ", axes[i],
                              has_sentinel ? sentinel->floor : box[i].low, box[i].high);
        if (has_sentinel) ranges += " or at its default";
    }
    return fmt::format("{} position{}{}", positions == 1 ? "the one" : fmt::format("all {}", positions),
                       positions == 1 ? "" : "s", ranges);
}

std::string function_head(const std::vector<std::string>& names) {
    std::string list;
    std::size_t count = 0;
    for (const std::string& name : names) {
        // The items of a list are named xs[0], xs[1], ...
        if (name.ends_with(']') && !name.ends_with("[0]")) continue;
        list += (count++ == 0 ? "" : ", ") + name.substr(0, name.find('['));
    }
    return (count == 1 ? list : "(" + list + ")") + " => ";
}

std::string function_source(std::vector<std::string> names,
                            const std::function<std::string(const std::vector<std::string>&)>& body_for) {
    const std::set<std::string> used = words_in(body_for(std::vector<std::string>(names.size(), "#")));
    const std::set<std::string> given = words_in(function_head(names));
    for (std::string& name : names) {
        std::size_t end = std::min(name.find('['), name.size());
        if (!used.contains(name.substr(0, end))) continue;
        do {
            name.insert(end++, "_");
        } while (given.contains(name.substr(0, end)));
    }
    return function_head(names) + body_for(names);
}

}  // namespace grundy::proof
