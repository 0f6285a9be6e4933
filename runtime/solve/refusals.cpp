#include "runtime/solve/refusals.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/fail.h"
#include "runtime/value/print/print.h"
#include "runtime/vm/rules.h"

namespace grundy {
namespace {

const std::string& name_of(const Game& game) { return game.signature->name; }

constexpr const char* kEndIfHelp =
    "a verdict ends the whole game; if play merely stops here, so that the player to move has no move, write "
    "`end if` for `lose if`";

constexpr const char* kScoreHelp = "a scoring game is won on points: ask for `score` or `best_moves`";

/// Only a game that is won by the last move has what is `lacking`.
void require_last_move_wins(const Game& game, std::string_view lacking) {
    if (has_gain(game)) {
        throw NoSgValue(fmt::format("{} has no {}, as its rules hold a `gain`", name_of(game), lacking), kScoreHelp);
    }
    if (has_verdict(game)) {
        throw NoSgValue(
            fmt::format("{} has no {}, as its rules hold a verdict (`win`, `lose` or `draw`)", name_of(game), lacking),
            fmt::format("{}; or ask for `outcome`", kEndIfHelp));
    }
}

}  // namespace

bool has_verdict(const Game& game) { return definition_of(game).verdict.file != nullptr; }
bool has_gain(const Game& game) { return definition_of(game).gain.file != nullptr; }
bool has_label(const Game& game) { return definition_of(game).label.file != nullptr; }

bool is_compound(const Game& game) {
    return definition_of(game).leave.file != nullptr || definition_of(game).split.file != nullptr;
}

bool takes_coordinates(const Game& game, std::size_t count) {
    const std::span<const ir::Coordinate> declared = definition_of(game).coordinates;
    return count <= declared.size() && std::ranges::all_of(declared.subspan(count), &ir::Coordinate::has_default);
}

void require_sg(const Game& game) { require_last_move_wins(game, "SG value"); }
void require_value(const Game& game) { require_last_move_wins(game, "value"); }

void require_outcome(const Game& game) {
    if (has_gain(game)) fail(fmt::format("{} has no outcome, as its rules hold a `gain`", name_of(game)), kScoreHelp);
}

void require_score(const Game& game) {
    if (!has_gain(game)) {
        fail(fmt::format("{} has no score, as its rules hold no `gain`", name_of(game)),
             "say what a move earns, as in `take t in 1..3 gain t`; or ask for `outcome` or `winning_moves`");
    }
    if (has_verdict(game)) {
        fail(fmt::format("the rules of {} hold both a `gain` and a verdict", name_of(game)),
             "a game is won either on points or by a verdict; `end if` stops a scoring game");
    }
    if (is_compound(game)) {
        fail(fmt::format("the rules of {} hold a `gain` beside `leave` or `split`", name_of(game)),
             "the scores of a sum's parts do not add up; keep all piles in one list coordinate, and use `move`");
    }
}

void require_addable(Values parts) {
    if (parts.size() < 2) return;
    for (const Value& part : parts) {
        const Game& game = part.as<Position>().game();
        if (has_gain(game)) {
            fail(fmt::format("{} cannot be part of a sum, as its rules hold a `gain`", brief(part)),
                 "the scores of a sum's parts do not add up; keep all piles in one list coordinate");
        }
        if (has_verdict(game)) {
            fail(fmt::format("{} cannot be part of a sum, as its rules hold a verdict", brief(part)), kEndIfHelp);
        }
    }
}

void refuse_sg_of_misere(const Value& position) {
    fail(fmt::format("{} has no SG value: the Sprague-Grundy theory does not cover misère play", brief(position)),
         "`outcome` and `winning_moves` work in misère play, in sums too");
}

void refuse_cycle(Question question, const std::vector<Value>& cycle) {
    constexpr std::size_t kShownAtEachEnd = 4;
    std::string path = brief(cycle.front());
    for (std::size_t i = 1; i < cycle.size(); ++i) {
        if (i < kShownAtEachEnd || i + kShownAtEachEnd >= cycle.size()) {
            path += " -> " + brief(cycle[i]);
        } else if (i == kShownAtEachEnd) {
            path += " -> ...";
        }
    }
    if (question.kind == Question::Score) {
        fail("there is no score, as play can go round a cycle: " + path,
             "a score needs play that always ends; a coordinate that counts the turns left would end it");
    }
    const char* const lacking = question.kind == Question::Form ? "value" : "SG value";
    throw NoSgValue(fmt::format("there is no {}, as play can go round a cycle: {}", lacking, path),
                    "`outcome`, `winning_moves` and `remoteness` allow cycles, and count endless play as a draw");
}

void refuse_line_of_draw(const Value& position) {
    fail(fmt::format("{} is a draw, so it has no best line", brief(position)),
         "neither player can force a win; `moves` and `outcome` show how to hold the draw");
}

void refuse_self_dependence(const Value& position) {
    throw NoSgValue(fmt::format("the answer for {} depends on itself", brief(position)),
                    "a question in the rules, or a cycle of `leave`s through other games, leads back to this position");
}

}  // namespace grundy
