#include "runtime/shortcuts/tokens/token_method.h"

#include <algorithm>
#include <array>

#include "base/allowance.h"
#include "base/budget.h"
#include "runtime/solve/solver.h"
#include "runtime/vm/rules.h"

namespace grundy::tokens {

bool has_only_moves(const Game& game) {
    if (game.signature->is_partizan() || game.has_turn()) return false;
    const ir::Game& rules = definition_of(game);
    const std::array others = {rules.verdict, rules.gain, rules.again, rules.leave, rules.split};
    return std::ranges::all_of(others, [](Span place) { return place.file == nullptr; });
}

void Stakes::run(const std::function<void(Stakes&)>& read) {
    Stakes watching(true), indifferent(false);
    read(watching);
    if (!watching.are_high()) return;
    const Attempt::Reprieve is_the_only_hope;
    read(indifferent);
}

bool Stakes::note_legal(TokenMove move) {
    const auto note = [&](int kind) {
        if (!are_high() && std::ranges::count(kinds_in_play_, kind) == 0) kinds_in_play_.push_back(kind);
    };
    if (!may_stop_) return true;
    note(move.token);
    std::ranges::for_each(move.left, note);
    return !are_high();
}

/// Search may meet each subset of the kinds in play.
bool Stakes::are_high() const {
    constexpr std::size_t kBeyondSearch = 28;
    return kinds_in_play_.size() >= kBeyondSearch;
}

Evidence TokenMethod::evidence() const {
    if (!raced_.has_answered && !unraced_.has_answered) return {};
    Evidence found = description();
    found.conditions.emplace_back("No token in play can bring about another in its own place.");
    found.conclusions = {
        "So the position is the sum of its tokens, and two in one place cancel.",
        "A token's value is the mex, over its moves, of the Nim-sum of the tokens that the move leaves."};
    return found;
}

std::optional<TokenMethod::Valued> TokenMethod::evaluate(Values coordinates, Wanted wanted) {
    constexpr int kMostFailures = 2;
    constexpr std::size_t kMostReadings = 256;
    const bool is_raced = wanted == Wanted::All && !subject.solver.is_explaining();
    Record& record = is_raced ? raced_ : unraced_;
    // Rules that are not those of tokens at a few sizes seldom are at another.
    if (record.failures >= kMostFailures && !record.has_answered) return std::nullopt;
    std::optional<Stocks> stocks;
    const auto fits = [&](const auto& rules) {
        return (rules->game || rules->is_raced == is_raced) && (stocks = rules->stocks_at(coordinates));
    };
    const auto known = std::ranges::find_if(readings_, fits);
    const TokenRules* rules = known != readings_.end() ? known->get() : nullptr;
    if (rules == nullptr) {
        std::unique_ptr<TokenRules> fresh = read(coordinates);
        if (fresh) fresh->is_raced = is_raced;
        if (!fresh || !fits(fresh)) return std::nullopt;
        if (!fresh->game) ++record.failures;
        if (readings_.size() == kMostReadings) readings_.pop_back();
        rules = readings_.emplace_front(std::move(fresh)).get();
    }
    // Rules with no move at all are nothing to speak of as tokens.
    if (!rules->game || rules->game->move_count() == 0) return std::nullopt;
    const std::optional<std::int64_t> value = rules->game->value_of(*stocks);
    if (!value) return std::nullopt;
    record.has_answered = true;
    return Valued{rules, *std::move(stocks), *value};
}

std::optional<Integer> TokenMethod::sg(Values coordinates) {
    const std::optional<Valued> valued = evaluate(coordinates);
    return valued ? std::optional<Integer>(valued->value) : std::nullopt;
}

std::optional<Outcome> TokenMethod::outcome(Values coordinates, Play play) {
    const std::optional<Integer> value = play == Play::Normal ? sg(coordinates) : std::nullopt;
    return value ? std::optional(outcome_if_losing(*value == 0)) : std::nullopt;
}

std::optional<Options> TokenMethod::options_with_sg(Values coordinates, const Integer& sg, Wanted wanted) {
    const std::optional<Valued> valued = evaluate(coordinates, wanted);
    if (!valued) return std::nullopt;
    Options options;
    if (!sg.is_small()) return options;
    const auto leaves_less = [](TokenMove a, TokenMove b) {
        return std::ranges::lexicographical_compare(a.left, b.left);
    };
    for (const Stock& stock : valued->stocks) {
        poll_budget();
        std::vector<TokenMove> moves =
            valued->rules->game->moves_that_change(stock.kind, valued->value ^ sg.as_small());
        // The pick must not depend on the size of the reading, as the order of its moves may.
        std::ranges::sort(moves, leaves_less);
        for (const TokenMove move : moves) {
            poll_budget();
            options.push_back(make_position(subject.game, valued->rules->coordinates_after(coordinates, move)));
            if (wanted == Wanted::Any) return options;
        }
    }
    return options;
}

}  // namespace grundy::tokens
