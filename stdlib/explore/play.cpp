#include "stdlib/explore/play.h"

#include <fmt/core.h>

#include <charconv>
#include <set>
#include <vector>

#include "base/fail.h"
#include "runtime/interpreter/console.h"
#include "runtime/interpreter/front_end.h"
#include "runtime/interpreter/text.h"
#include "runtime/value/collections/collections.h"
#include "runtime/value/games/sides.h"
#include "runtime/value/print/print.h"
#include "runtime/vm/machine.h"
#include "stdlib/explore/moves.h"
#include "stdlib/explore/survey.h"
#include "stdlib/explore/typed_move.h"

namespace grundy::explore {
namespace {

constexpr std::size_t kLongestMenu = 30;
constexpr std::size_t kLongestShown = 2000;

std::string shown(const Value& value) { return caption_of(value, kLongestShown); }

std::string without_spaces(std::string_view text) {
    std::string rest(text);
    std::erase(rest, ' ');
    return rest;
}

/// Everything that `undo` restores.
struct Standing {
    Value position;
    Value user_points = Value::small(0);
    Value own_points = Value::small(0);
};

class Match final : public Dialogue {
public:
    Match(Context& context, Value position, bool user_starts)
        : context_(context), solver_(*context.solver), now_{std::move(position)} {
        // A position that cannot be solved should fail now, not after the user has moved.
        is_scored(now_.position) ? void(solver_.score(now_.position)) : void(solver_.outcome(now_.position));
        if (!has_front_end()) say("Type a move, or `hint`, `undo` or `quit`.");
        advance(user_starts);
    }

    void play_at_the_console() {
        while (!turn_.is_over) take(prompt().value_or("quit"));
    }

    void reply(std::string_view text) override {
        if (epoch_ != context_.machine->epoch()) {
            fail("a definition or a variable has changed since this game began, and its rules may have too",
                 "call `play` again");
        }
        if (!turn_.is_over || text == "undo") take(trimmed(text));
    }

    Turn take_turn() override {
        epoch_ = context_.machine->epoch();
        turn_.can_undo = !history_.empty();
        Turn turn = turn_;
        turn_.said.clear();
        return turn;
    }

private:
    [[nodiscard]] bool has_front_end() const { return context_.console->front_end != nullptr; }

    void say(const std::string& line) {
        has_front_end() ? void(turn_.said += line + '\n') : context_.console->print(line + '\n');
    }

    /// Says how things stand. A front end keeps such lines apart from the story of the game.
    void describe(const std::string& line) { has_front_end() ? void(turn_.position += line + '\n') : say(line); }

    void begin_description(bool is_over) {
        if (!has_front_end()) say({});
        turn_ = {std::move(turn_.said), {}, {}, false, is_over};
        describe(fmt::format("{}: {}", is_over ? "Final position" : "Position", shown(now_.position)));
    }

    /// Plays on until the user must move or the game is over.
    void advance(bool is_users_turn) {
        while (has_more_moves_than(solver_, now_.position, 0)) {
            set_insert(seen_, now_.position);
            if (is_users_turn) return show_position();
            const Value move = perfect_move(solver_, now_.position, seen_);
            make(move, false);
            is_users_turn = !move.as<Move>().again;
        }
        begin_description(true);
        describe(ending(is_users_turn));
    }

    std::string move_text(const Value& move) {
        const std::string label = label_text(move);
        std::string text = shown(move);
        if (!label.empty()) text += fmt::format("  ({})", label);
        if (is_scored(now_.position)) text += ", gaining " + shown(gain_of(solver_, move));
        return move.as<Move>().again ? text + " and moving again" : text;
    }

    void make(const Value& move, bool is_users) {
        say(fmt::format("{} play {}", is_users ? "You" : "I", move_text(move)));
        if (is_users) history_.push_back(now_);
        if (is_scored(now_.position))
            add_in_place(is_users ? now_.user_points : now_.own_points, gain_of(solver_, move));
        now_.position = move.as<Move>().result();
    }

    [[nodiscard]] std::string points_text() const {
        return fmt::format("you {}, I {}", shown(now_.user_points), shown(now_.own_points));
    }

    std::string ending(bool is_users_turn) {
        if (is_scored(now_.position)) {
            const int lead = compare(now_.user_points, now_.own_points);
            return fmt::format("Points: {}. {}", points_text(),
                               lead > 0   ? "You win!"
                               : lead < 0 ? "I win."
                                          : "It is a draw.");
        }
        const Outcome outcome = solver_.outcome(now_.position);
        if (outcome == Outcome::D) return "It is a draw.";
        return (outcome == Outcome::N) == is_users_turn ? "You win!" : "I win.";
    }

    /// The menu is empty if there are too many moves for one.
    void show_position() {
        begin_description(false);
        if (is_scored(now_.position)) describe(fmt::format("Points: {}", points_text()));
        // Several ways to make one move are listed once, so a few more are worth a look.
        menu_ = has_more_moves_than(solver_, now_.position, 10 * kLongestMenu) ? std::vector<Value>()
                                                                               : solver_.moves(now_.position);
        // The same move in either of two equal parts leads to the same position.
        std::set<std::string> listed;
        std::erase_if(menu_, [&](const Value& move) { return !listed.insert(to_text(move) + move_text(move)).second; });
        if (menu_.size() > kLongestMenu) menu_.clear();
        for (const Value& move : menu_) {
            turn_.moves.push_back(move_text(move));
            if (!has_front_end()) say(fmt::format("{:>4}. {}", turn_.moves.size(), turn_.moves.back()));
        }
        if (menu_.empty()) describe(fmt::format("There are too many moves to list. {}", typing_help()));
    }

    std::string typing_help() {
        std::string help;
        solver_.for_each_move(now_.position, [&](const Value& move, const Value& /*gain*/) {
            const bool is_sum = bare_position(now_.position).is<Sum>() && !now_.position.is<Misere>();
            help = is_sum ? fmt::format("Type the new position, or a change such as `{}`.", shown(move))
                          : fmt::format("Type the new position, such as `{}`.", shown(move.as<Move>().result()));
            return false;
        });
        return help;
    }

    void give_hint() {
        const std::string move = move_text(perfect_move(solver_, now_.position, seen_));
        if (is_scored(now_.position)) return say(fmt::format("The best move is {}", move));
        const Outcome outcome = solver_.outcome(now_.position);
        if (outcome == Outcome::P) return say(fmt::format("Every move loses against best play. Try {}", move));
        say(fmt::format("{} {}", outcome == Outcome::N ? "You can win:" : "You can hold a draw:", move));
    }

    void undo() {
        if (history_.empty()) return say("There is nothing to undo.");
        now_ = std::move(history_.back());
        history_.pop_back();
        seen_ = make_set({&now_.position, 1});
        show_position();
    }

    /// A move of the list, or the hint, whose whole text the reply ends in; else none.
    Value move_as_shown(std::string_view reply) {
        if (reply.find("->") == std::string_view::npos) return Value::none();
        const std::string copied = without_spaces(reply);
        for (const Value& move : menu_.empty() ? std::vector{perfect_move(solver_, now_.position, seen_)} : menu_) {
            const std::string text = without_spaces(move_text(move));
            if (copied.ends_with(text)) return move;
        }
        return Value::none();
    }

    /// None, after saying why, if the reply is no move.
    Value move_for(std::string_view reply) {
        if (!menu_.empty() && reply.find_first_not_of("0123456789") == std::string_view::npos) {
            std::size_t number = 0;
            std::from_chars(reply.begin(), reply.end(), number);
            if (number >= 1 && number <= menu_.size()) return menu_[number - 1];
            say(fmt::format("The moves are numbered from 1 to {}.", menu_.size()));
            return Value::none();
        }
        if (Value move = move_as_shown(reply); !move.is_none()) return move;
        // A label in parentheses, as the list shows it, is not mistaken for the new piles.
        const bool is_enclosed = reply.starts_with('(') && reply.ends_with(')');
        const std::vector<Value> labelled =
            find_labelled_moves(context_, now_.position, is_enclosed ? reply.substr(1, reply.size() - 2) : reply);
        if (labelled.size() == 1 && is_enclosed) return labelled[0];
        const TypedMove typed = find_typed_move(context_, now_.position, reply);
        if (labelled.size() == 1 && typed.move.is_none()) return labelled[0];
        if (typed.move.is_none() && labelled.size() > 1) {
            say(fmt::format("Several moves have that label, such as {} and {}.", shown(labelled[0]),
                            shown(labelled[1])));
        } else if (typed.move.is_none()) {
            const std::string_view verdict =
                typed.is_certain ? "is not a move" : "is not among the moves that I could look through";
            say(fmt::format("{} {}. {}", in_backquotes(reply), verdict,
                            menu_.empty() ? typing_help() : "Type a move's number, or `hint`, `undo` or `quit`."));
        }
        return typed.move;
    }

    /// Nothing at the end of the input.
    std::optional<std::string> prompt() {
        Console& console = *context_.console;
        console.print("Your move: ");
        const std::optional<std::string_view> line = console.in.read_line();
        if (!line || !console.in.is_terminal()) say({});  // No terminal has echoed a line end.
        return line ? std::optional(std::string(trimmed(*line))) : std::nullopt;
    }

    void take(std::string_view reply) {
        if (reply == "quit" || reply == "q" || reply == "exit") {
            say("Game abandoned.");
            turn_.moves.clear();
            turn_.is_over = true;
        } else if (reply == "hint" || reply == "h") {
            give_hint();
        } else if (reply == "undo" || reply == "u") {
            undo();
        } else if (reply.empty() || reply == "help" || reply == "?") {
            show_position();
        } else if (const Value move = move_for(reply); !move.is_none()) {
            make(move, true);
            advance(move.as<Move>().again);
        }
    }

    Context& context_;
    Solver& solver_;
    Standing now_;
    std::vector<Standing> history_;  // Before each of the user's moves.
    std::vector<Value> menu_;
    Value seen_ = make_set();
    Turn turn_;
    std::uint64_t epoch_ = 0;  // The machine's, when the user last saw the game.
};

}  // namespace

void play(Context& context, const Value& position, bool user_starts) {
    auto match = std::make_unique<Match>(context, context.solver->to_position(position), user_starts);
    FrontEnd* front_end = context.console->front_end;
    front_end == nullptr ? match->play_at_the_console() : front_end->begin(std::move(match));
}

}  // namespace grundy::explore
