#include "runtime/schema/read.h"

#include <algorithm>

#include "base/allowance.h"
#include "runtime/schema/reader/frame.h"
#include "runtime/value/games/sides.h"

namespace grundy::schema {
namespace {

/// Runs a reading, and gives nothing where it fails.
template <class Read>
auto attempt(Machine& machine, Schema& schema, Read read) -> std::optional<decltype(read(std::declval<Trace&>()))> {
    Trace trace(machine, schema);
    std::optional<decltype(read(trace))> result;
    try {
        try_within(trace.allowance, OnError::GiveUp, [&] { result = read(trace); });
    } catch (const Unreadable&) {
        return std::nullopt;
    }
    return result;
}

Symbol result_of(const Frame::Ends& ends) {
    if (!ends.returned) throw Unreadable();
    return settled(ends.returned->slots.back());
}

void introduce_game(Trace& trace, const Game& game) {
    trace.game = &game;
    trace.self = game.is_family ? Symbol::of(Self{}) : Value::share(&game);
    trace.parameters.assign(game.parameters.begin(), game.parameters.end());
    if (!game.is_family) return;
    trace.schema.parameters = game.signature->parameters;
    for (int i = 0; i < std::ssize(trace.schema.parameters); ++i) trace.parameters.emplace_back(Term::parameter(i));
}

Symbol introduce_axis(Schema& schema, std::string name, int coordinate, bool is_assumed_pile) {
    const Term axis = Term::axis(static_cast<int>(schema.axes.size()));
    schema.axes.push_back({std::move(name), coordinate, is_assumed_pile ? Terms{at_least(axis, 0)} : Terms{}});
    return axis;
}

Symbol introduce_coordinate(Trace& trace, const ir::Coordinate& coordinate, int index) {
    Schema& schema = trace.schema;
    const Shape& shape = schema.shapes[index];
    const bool is_sorted = coordinate.kind == ir::Coordinate::Kind::Sorted;
    schema.sorted.push_back(is_sorted);
    if (shape.kind != Shape::Kind::List) {
        const bool is_int = shape.kind == Shape::Kind::Int;
        const bool is_bookkeeping = coordinate.kind == ir::Coordinate::Kind::Bookkeeping;
        const Symbol axis = introduce_axis(schema, coordinate.name, index, is_int && is_bookkeeping);
        return is_int ? axis : shape.value;
    }
    if (shape.is_indexed) {
        introduce_axis(schema, coordinate.name, index, false);
        return Symbol::of(LongList{index});
    }
    Symbols items;
    for (int i = 0; i < shape.length; ++i) {
        items.push_back(introduce_axis(schema, coordinate.name + "[" + std::to_string(i) + "]", index, true));
        if (is_sorted && i > 0) schema.axes.back().bounds.push_back(at_most(int_of(items[i - 1]), int_of(items[i])));
    }
    if (shape.row_lengths.empty()) return list_of(std::move(items));
    Symbols rows;
    for (auto first = items.begin(); const int length : shape.row_lengths) {
        rows.push_back(list_of({first, first + length}));
        first += length;
    }
    return list_of(std::move(rows));
}

/// The bounds are the conditions under which the game's constructor accepts the axes.
void read_bounds(Trace& trace) {
    const Frame::Ends ends = Frame::construct(trace, trace.self, trace.coordinates, {}, {});
    if (!ends.returned || !trace.schema.hazards.empty() || trace.schema.axes.empty()) throw Unreadable();
    for (const Term& bound : ends.returned->path) {
        const std::size_t last_axis = std::max<std::size_t>(leaf_count(bound, Op::Axis), 1) - 1;
        trace.schema.axes[last_axis].bounds.push_back(bound);
    }
}

}  // namespace

std::optional<Schema> read_schema(Machine& machine, const Game& game, const Reading& reading) {
    constexpr std::int64_t kStepsForAnAxis = 400;
    const ir::Game& definition = definition_of(game);
    const ir::Module& module = *slot_of(game).module;
    Schema schema;
    schema.shapes = reading.shapes.empty() ? std::vector<Shape>(definition.coordinates.size()) : reading.shapes;
    return attempt(machine, schema, [&](Trace& trace) {
        trace.reading = reading;
        introduce_game(trace, game);
        for (std::size_t i = 0; i < reading.fixed_parameters.size(); ++i) {
            if (!reading.fixed_parameters[i].is_unset()) trace.parameters[i] = reading.fixed_parameters[i];
        }
        for (int i = 0; i < std::ssize(definition.coordinates); ++i) {
            trace.coordinates.push_back(introduce_coordinate(trace, definition.coordinates[i], i));
        }
        trace.steps_left += kStepsForAnAxis * std::ssize(schema.axes);
        read_bounds(trace);
        if (reading.bounds_only) return std::move(schema);
        Symbols captures = trace.parameters;
        if (reads_mover(game)) captures.emplace_back(Value::small(game.mover()));
        // Such a game's moves are not in its rules alone: see lang/lower/turns.h and runtime/value/games/sides.h.
        if (&as_defined(game) != &game && (definition.leave.file != nullptr || definition.split.file != nullptr)) {
            throw Unreadable();
        }
        const Symbol self = game.is_family ? trace.self : Value::share(&as_defined(game));
        Frame::run(trace, {&module, &module.functions[definition.rules], captures}, self, trace.coordinates, {});
        return std::move(schema);
    });
}

std::optional<Formula> read_function(Machine& machine, const Value& function, const Terms& arguments) {
    Schema schema;
    return attempt(machine, schema, [&](Trace& trace) {
        const Frame::Ends ends = Frame::call_function(trace, function, {arguments.begin(), arguments.end()}, {}, {});
        return Formula{scalar_of(result_of(ends)), std::move(schema.hazards)};
    });
}

std::optional<Terms> read_defaults(Machine& machine, const Game& game, int given) {
    Schema schema;
    return attempt(machine, schema, [&](Trace& trace) {
        introduce_game(trace, game);
        Symbols axes;
        for (int i = 0; i < given; ++i) axes.emplace_back(Term::axis(i));
        const Symbol position = result_of(Frame::construct(trace, trace.self, std::move(axes), {}, {}));
        if (!schema.hazards.empty()) throw Unreadable();
        const std::vector<Placed> parts = positions_of(position);
        Terms coordinates;
        for (const Symbol& coordinate : parts[0].coordinates) coordinates.push_back(int_of(coordinate));
        return coordinates;
    });
}

std::optional<Term> read_default(Machine& machine, const Game& game, const Terms& given) {
    const ir::Module& module = *slot_of(game).module;
    Schema schema;
    return attempt(machine, schema, [&](Trace& trace) {
        introduce_game(trace, game);
        const auto parameters = std::ssize(schema.parameters);
        Symbols symbols(given.begin(), given.end());
        Symbol value;
        if (std::ssize(given) < parameters) {
            const Closure bind{&module, &module.functions[definition_of(game).bind], {}};
            value = items_of(result_of(Frame::run(trace, bind, trace.self, std::move(symbols), {})))[given.size()];
        } else {
            std::copy_n(symbols.begin(), parameters, trace.parameters.begin());
            symbols.erase(symbols.begin(), symbols.begin() + parameters);
            const Symbol position = result_of(Frame::construct(trace, trace.self, symbols, {}, {}));
            value = positions_of(position)[0].coordinates[symbols.size()];
        }
        return value.is_constant() && !is_scalar(value) ? Term(value.constant()) : int_of(value);
    });
}

}  // namespace grundy::schema
