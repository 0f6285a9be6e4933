#pragma once

#include <map>

#include "base/allowance.h"
#include "base/budget.h"
#include "runtime/schema/entail.h"
#include "runtime/schema/read.h"
#include "runtime/schema/reader/symbol.h"
#include "runtime/vm/machine.h"

namespace grundy::schema {

/// What all the frames of one reading share.
struct Trace {
    Trace(Machine& machine, Schema& schema) : machine(machine), schema(schema) {}

    /// Counts work, and throws Unreadable when too much has been done.
    void spend(std::int64_t steps = 1) {
        steps_left -= steps;
        if (steps_left < 0) throw Unreadable();
        allowance.spent = 0;
        poll_budget();
    }

    /// Notes that the code may fail where the path and the condition hold, unless they cannot.
    void add_hazard(Terms path, const Term& condition) {
        constexpr std::int64_t kStepsForAProof = 20;
        if (condition.is_false()) return;
        spend(kStepsForAProof);
        // A test of a whole list, as in `end if sum(xs) == 0`, would slow the proof for each of many moves, and seldom
        // helps.
        if (constexpr std::size_t kLongCondition = 12; reading.take_move) {
            std::erase_if(path, [](const Term& test) { return test.size() > kLongCondition; });
        }
        path.push_back(condition);
        if (!is_impossible(schema, path)) schema.hazards.push_back(all_of(std::move(path)));
    }

    Machine& machine;
    Schema& schema;  // Grows as the rules offer moves.

    // The game being read, if it is a game.
    const Game* game = nullptr;
    Symbol self;
    Symbols parameters, coordinates;
    std::map<int, Symbol> item_bounds;  // Of the indexed lists that declare some, by coordinate.
    Reading reading;

    std::vector<std::string> variables;  // Of the open loops that were not unrolled.
    int loops_in_any_order = 0;
    int call_depth = 0;
    std::int64_t steps_left = 40'000;
    Allowance allowance{.seconds = 1};  // For each single operation on constants.
};

/// Where an operation stands, for noting when it fails.
struct Site {
    Trace& trace;
    const Terms& path;

    void fails_if(const Term& condition) const { trace.add_hazard(path, condition); }
};

}  // namespace grundy::schema
