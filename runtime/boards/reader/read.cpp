#include "runtime/boards/reader/read.h"

#include <fmt/core.h>

#include "base/allowance.h"
#include "base/setting.h"
#include "runtime/boards/reader/frame.h"
#include "runtime/value/games/sides.h"
#include "runtime/vm/machine.h"

namespace grundy::boards {
namespace {

class StepSink final : public MoveSink {
public:
    explicit StepSink(const std::function<bool(Values)>& visit) : visit_(visit) {}

    bool offer(Values coordinates, const Value& /*gain*/, const Value& /*label*/) override {
        return visit_(coordinates);
    }
    // Rules with such moves are never read.
    bool offer_split(const Value& /*rest*/, const Value& /*counts*/, bool /*unequal*/,
                     const Value& /*label*/) override {
        return false;
    }
    bool offer_leave(const Value& /*position*/, const Value& /*label*/) override { return false; }

private:
    const std::function<bool(Values)>& visit_;
};

std::string obstacle_at(Span place, std::string_view reason) {
    return place.file != nullptr ? fmt::format("line {} {}", line_number(place), reason)
                                 : fmt::format("a rule {}", reason);
}

template <class T>
void append_to(std::vector<T>& all, std::vector<T>& more) {
    all.insert(all.end(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
}

MoveTable read_both_sides(Machine& machine, const Game& game, const Layout& layout, const Reading& reading) {
    MoveTable table = read_moves(machine, game, layout, reading);
    if (!game.signature->is_partizan() || !table.obstacle.empty()) return table;
    MoveTable other = read_moves(machine, negative_of(game).as<Game>(), layout, reading);
    if (!other.obstacle.empty()) return other;
    append_to(table.finishes, other.finishes);
    append_to(table.moves, other.moves);
    append_to(table.hazards, other.hazards);
    for (std::size_t coordinate = 0; coordinate < table.strays.size(); ++coordinate) {
        Strays& strays = table.strays[coordinate];
        strays.bits = std::max(strays.bits, other.strays[coordinate].bits);
        append_to(strays.values, other.strays[coordinate].values);
    }
    return table;
}

std::string why_not_wider(const Game& game, const MoveTable& table) {
    const auto has_any = [](const Strays& strays) { return strays.bits > 0 || !strays.values.empty(); };
    const auto last = std::find_if(table.strays.rbegin(), table.strays.rend(), has_any);
    if (last == table.strays.rend()) return "play may raise an error";
    return fmt::format("moves put too many different values in `{}`",
                       game.signature->coordinates[table.strays.rend() - last - 1]);
}

}  // namespace

MoveTable read_moves(Machine& machine, const Game& game, const Layout& layout, const Reading& reading) {
    MoveTable table;
    const ir::Game& definition = definition_of(game);
    for (const Span place : {definition.leave, definition.split, definition.again}) {
        if (place.file != nullptr) return {.obstacle = obstacle_at(place, "is more than a move to another board")};
    }
    machine.read_global(slot_of(game).global);
    Trace trace(layout, std::max(reading.most_nodes, 4 * layout.cells.size() + 64));
    SymbolicBoard board(trace, layout, reading, game.signature->is_partizan() ? game.mover() : 0, table);
    Run run{machine.engine(), trace, board, reading};
    Symbols slots = board.coordinates();
    slots.insert(slots.end(), game.parameters.begin(), game.parameters.end());
    if (reads_mover(game)) slots.emplace_back(Value::small(game.mover()));
    // A question could be about a position that no play reaches, or come back to this very reading.
    const Setting refusal(machine.engine().refuses_questions, true);
    try {
        Frame(run, *vm::loaded(game).rules, Value::share(&as_defined(game)), std::move(slots)).run();
    } catch (const DeadEnd&) {
        // Every position has a verdict or a hazard, and the table says so.
    } catch (const Unreadable& unreadable) {
        table.obstacle = obstacle_at(run.place, unreadable.reason);
    } catch (const vm::QuestionRefused&) {
        table.obstacle = obstacle_at(run.place, "asks a question");
    } catch (const Error& error) {
        if (is_from_outside(error)) throw;
        table.obstacle = obstacle_at(run.place, "may meet a limit");
    }
    table.is_arithmetic = trace.is_arithmetic;
    table.hazards = std::move(trace.hazards);
    return table;
}

void for_each_step(Machine& machine, const Game& game, Values coordinates, const std::function<bool(Values)>& visit) {
    StepSink sink(visit);
    machine.run_rules(game, coordinates, sink);
}

Board read_board(Machine& machine, const Game& game, Layout layout, Values coordinates, const Reading& reading) {
    constexpr int kMostReadings = 12;
    for (int readings = 1;; ++readings) {
        MoveTable table = read_both_sides(machine, game, layout, reading);
        if (table.obstacle.empty() && may_meet_hazard(table, layout.states_at(coordinates).value())) {
            std::optional<Layout> wider = readings < kMostReadings ? layout.widened(table.strays) : std::nullopt;
            if (wider) {
                layout = *std::move(wider);
                continue;
            }
            table.obstacle = why_not_wider(game, table);
        }
        return {std::move(layout), std::move(table)};
    }
}

}  // namespace grundy::boards
