#include "runtime/boards/board_method.h"

#include <list>

#include "base/allowance.h"
#include "runtime/boards/board_game.h"
#include "runtime/solve/refusals.h"
#include "runtime/solve/solver.h"
#include "runtime/value/games/sides.h"
#include "runtime/vm/machine.h"

namespace grundy::boards {
namespace {

/// In positions that search has looked at since the last question.
constexpr std::int64_t kPatience = 100'000;

class BoardMethod final : public Method {
public:
    BoardMethod(const Subject& subject, std::shared_ptr<Shelf> shelf)
        : subject_(subject),
          game_(as_defined(subject.game)),
          shelf_(std::move(shelf)),
          next_reading_(subject.solver.positions_searched() + kPatience) {}

    [[nodiscard]] Evidence evidence() const override { return current_ != nullptr ? current_->evidence() : Evidence(); }
    [[nodiscard]] std::string remark() const override { return refusal_ != nullptr ? refusal_->remark : ""; }

    [[nodiscard]] bool is_reader() const override { return true; }

    /// A reading costs more than a small search, so it waits for one large search or for many small ones.
    [[nodiscard]] Rank rank() const override {
        const bool leads = current_ != nullptr && has_paid_ ? current_->is_quick()
                                                            : subject_.solver.positions_searched() >= next_reading_;
        return leads ? Rank::AheadOfSearch : Rank::BehindSearch;
    }

    std::optional<Integer> sg(Values at) override {
        return ask<Integer>(at, &BoardGame::has_nimbers, [](BoardGame& game, const States& states) {
            return static_cast<std::int64_t>(game.sg(states));
        });
    }

    std::optional<Outcome> outcome(Values at, Play play) override {
        if (has_gain(game_)) return std::nullopt;
        return ask<Outcome>(at, nullptr, [&](BoardGame& game, const States& states) {
            return game.outcome(states, side_at(at), play);
        });
    }

    std::optional<forms::Form> value(Values at) override {
        if (has_gain(game_) || has_verdict(game_)) return std::nullopt;
        return ask<forms::Form>(at, &BoardGame::has_values,
                                [](BoardGame& game, const States& states) { return game.value(states); });
    }

    std::optional<Value> score(Values at) override {
        if (has_verdict(game_)) return std::nullopt;
        return ask<Value>(at, &BoardGame::has_scores, [&](BoardGame& game, const States& states) {
            return Value::small(game.score(states, side_at(at)));
        });
    }

    std::optional<Options> options_with_sg(Values at, const Integer& sg, Wanted wanted) override {
        if (!sg.is_small()) return std::nullopt;
        return options_that(at, &BoardGame::has_nimbers, wanted, sg == 0, [&](BoardGame& game, const States& states) {
            return game.is_worth(states, sg.as_small());
        });
    }

    std::optional<Options> losing_options(Values at, Play play, Wanted wanted) override {
        if (has_gain(game_)) return std::nullopt;
        return options_that(at, nullptr, wanted, play == Play::Normal, [&](BoardGame& game, const States& states) {
            return game.outcome(states, -side_at(at), play) == Outcome::P;
        });
    }

private:
    using Ability = bool (BoardGame::*)() const;
    struct Refusal {
        Layout layout;
        std::string remark;
    };
    struct Readings {
        void add(std::shared_ptr<BoardGame> game) {
            constexpr std::size_t kMostGames = 64;
            if (games.size() == kMostGames) games.pop_back();
            games.push_front(std::move(game));
        }

        std::list<std::shared_ptr<BoardGame>> games;  // The one that was used last comes first.
        std::list<Refusal> refusals;
    };

    [[nodiscard]] Values board_in(Values at) const { return at.first(game_.signature->coordinates.size()); }
    [[nodiscard]] int side_at(Values at) const {
        return subject_.game.has_turn() && at.back().as_small() != 0 ? -subject_.game.mover() : subject_.game.mover();
    }

    template <class Answer, class Solve>
    std::optional<Answer> ask(Values at, Ability can_answer, Solve solve, Wanted wanted = Wanted::All) {
        const std::optional<States> states = find_board(board_in(at), wanted);
        if (!states || (can_answer != nullptr && !(current_->*can_answer)())) return std::nullopt;
        try {
            std::optional<Answer> answer = solve(*current_, *states);
            // Where each question has a board of its own and little to search, the readings would be all the work.
            constexpr std::int64_t kWorkOfReading = 200;
            has_paid_ = !is_new_ || current_->work() >= kWorkOfReading;
            return answer;
        } catch (const Error& error) {
            // Search keeps its stack on the heap, and has no limit on scores.
            if (error.failure != Failure::Size) throw;
            return std::nullopt;
        }
    }

    /// Where any will do, it is one that is plainly lost if such are sought, and else the first that the rules offer.
    template <class Test>
    std::optional<Options> options_that(Values at, Ability can_answer, Wanted wanted, bool seeks_lost, Test passes) {
        const auto find = [&](BoardGame& game, const States& /*states*/) -> std::optional<Options> {
            // That question is put to no race, so it is taken only where search would surely be slower.
            if (wanted == Wanted::Any && !subject_.eager && !game.is_quick()) return std::nullopt;
            Options options;
            for_each_step(subject_.machine, subject_.game, at, [&](Values next) {
                options.push_back(make_position(subject_.game, next));
                return true;
            });
            const auto states_of = [&](const Value& option) {
                return game.states_of_option(board_in(option.as<Position>().coordinates()));
            };
            if (wanted == Wanted::Any && seeks_lost) {
                const auto plain = std::ranges::find_if(
                    options, [&](const Value& option) { return game.is_plainly_lost(states_of(option)); });
                if (plain != options.end()) return Options{*plain};
            }
            Options found;
            for (const Value& option : options) {
                if ((wanted == Wanted::All || found.empty()) && passes(game, states_of(option)))
                    found.push_back(option);
            }
            return found;
        };
        return ask<Options>(at, can_answer, find, wanted);
    }

    /// Makes the game of this position the current one. It gives nothing if there is none, or it has few cells.
    std::optional<States> find_board(Values at, Wanted wanted) {
        const std::size_t few_cells = wanted == Wanted::Any ? 16 : 5;
        Readings& readings = wanted == Wanted::All && !subject_.solver.is_explaining() ? raced_ : unraced_;
        current_ = nullptr;
        refusal_ = nullptr;
        has_paid_ = true;
        next_reading_ = subject_.solver.positions_searched() + kPatience;
        std::optional<States> states = find_known_board(readings, at);
        is_new_ = !states && refusal_ == nullptr && read_board_of(readings, at, few_cells);
        if (is_new_) states = find_known_board(readings, at);
        return states && (subject_.eager || states->size() > few_cells) ? std::move(states) : std::nullopt;
    }

    std::optional<States> find_known_board(Readings& readings, Values at) {
        auto& [games, refusals] = readings;
        for (auto game = games.begin(); game != games.end(); ++game) {
            std::optional<States> states = (*game)->states_at(at);
            if (!states) continue;
            current_ = game->get();
            games.splice(games.begin(), games, game);
            return states;
        }
        const auto refusal =
            std::ranges::find_if(refusals, [&](const Refusal& one) { return one.layout.states_at(at).has_value(); });
        if (refusal != refusals.end()) refusal_ = &*refusal;
        return std::nullopt;
    }

    bool read_board_of(Readings& readings, Values at, std::size_t few_cells) {
        constexpr std::size_t kMostRefusals = 16;
        const std::optional<Layout> layout = Layout::of(game_, at);
        const auto may_grow = [](const Field& field) {
            return field.kind == Field::Kind::Bits || field.kind == Field::Kind::Members;
        };
        if (!layout ||
            (!subject_.eager && layout->cells.size() <= few_cells && std::ranges::none_of(layout->fields, may_grow)))
            return false;

        std::string obstacle = "its rules take too long to read";
        bool is_arithmetic = false;
        std::shared_ptr<BoardGame> game;
        // The rules may loop for ever on a board that no play reaches.
        constexpr double kMostSeconds = 10;
        try_within({.seconds = kMostSeconds}, OnError::GiveUp, [&] {
            Board board = read_board(subject_.machine, game_, *layout, at, limits_for(*layout));
            is_arithmetic = board.table.is_arithmetic;
            if (!board.table.obstacle.empty()) {
                obstacle = board.table.obstacle;
                return;
            }
            game = BoardGame::make(subject_, *shelf_, std::move(board), at, obstacle);
        });
        if (game) {
            readings.add(game);
            if (&readings != &raced_) raced_.add(game);
            return true;
        }
        std::list<Refusal>& refusals = readings.refusals;
        if (refusals.size() == kMostRefusals) refusals.pop_back();
        // Nobody wonders why piles are not solved as a board.
        refusals.push_front({*layout, is_arithmetic ? "" : "It is not solved as a board, as " + obstacle + "."});
        refusal_ = &refusals.front();
        return false;
    }

    [[nodiscard]] Reading limits_for(const Layout& layout) const {
        const std::size_t cells = layout.cells.size();
        const std::size_t nodes =
            has_verdict(game_) ? 1 << 21 : std::min<std::size_t>((1 << 16) + 8 * cells * cells, 1 << 22);
        return {.most_steps = static_cast<std::int64_t>((1 << 20) + 64 * cells * cells), .most_nodes = nodes};
    }

    Subject subject_;
    const Game& game_;  // As the script defines it. The subject may be that game with a turn.
    std::shared_ptr<Shelf> shelf_;
    /// A position may fit several boards, and races read them or not as time has it. So picks of a move and
    /// explanations use only boards that they have read themselves. Equal boards still share their solvers.
    Readings raced_, unraced_;
    // Of the last question.
    BoardGame* current_ = nullptr;
    const Refusal* refusal_ = nullptr;
    bool is_new_ = false, has_paid_ = true;
    std::int64_t next_reading_;
};

}  // namespace

std::shared_ptr<Shelf> make_shelf() { return std::make_shared<Shelf>(); }

std::unique_ptr<Method> recognise_board(const Subject& subject, std::shared_ptr<Shelf> shelf) {
    const Game& game = subject.game;
    if (is_compound(game) || (game.is_negative() && !game.has_turn()) || game.signature->coordinates.empty())
        return nullptr;
    return std::make_unique<BoardMethod>(subject, std::move(shelf));
}

}  // namespace grundy::boards
