// Coin-turning games, on bits, sets, strings and lists.
//
//     game Twins(heads) { move heads ^ {i, j} for i in heads for j in 0..<i }
//
// Conditions: each cell has two states; the moves are those of coin_moves.h; no play from the position can raise an
// error. The theorem is that of token_game.h, with a token on each coin that shows heads.
#include <algorithm>

#include "base/allowance.h"
#include "runtime/boards/reader/read.h"
#include "runtime/shortcuts/recognisers.h"
#include "runtime/shortcuts/tokens/coin_moves.h"
#include "runtime/shortcuts/tokens/token_method.h"

namespace grundy::tokens {
namespace {

using boards::Field;
using boards::Layout;

void turn_over(boards::States& states, Kinds coins) {
    for (const int coin : coins) states[coin] ^= 1;
}

class CoinRules final : public TokenRules {
public:
    explicit CoinRules(Layout given) : layout(std::move(given)) {}

    [[nodiscard]] std::optional<Stocks> stocks_at(Values coordinates) const override {
        const std::optional<boards::States> states = layout.states_at(coordinates);
        if (!states) return std::nullopt;
        Stocks stocks;
        for (int cell = 0; cell < std::ssize(heads); ++cell) {
            if (heads[cell] == (*states)[cell]) stocks.push_back({cell, true});
        }
        // A larger layout may yet give values to the tokens whose moves leave this one.
        if (game && may_widen && !game->value_of(stocks)) return std::nullopt;
        return stocks;
    }

    [[nodiscard]] std::vector<Value> coordinates_after(Values coordinates, TokenMove move) const override {
        boards::States states = layout.states_at(coordinates).value_or(boards::States());
        turn_over(states, {&move.token, 1});
        turn_over(states, move.left);
        return layout.coordinates_at(states);
    }

    const Layout layout;
    Heads heads;
    bool may_widen = false;
};

bool has_two_states(const Layout& layout) {
    return std::ranges::all_of(layout.cells, [](const Layout::Cell& cell) { return cell.state_count <= 2; });
}

class Coins final : public TokenMethod {
public:
    using TokenMethod::TokenMethod;

private:
    [[nodiscard]] Evidence description() const override {
        return {
            "a sum of tokens, held as coins that show heads",
            {"Each move turns one coin from heads to tails and turns over a fixed set of others, whatever they show."}};
    }

    std::unique_ptr<TokenRules> read(Values coordinates) override {
        constexpr int kMostWidenings = 200;
        if (!unfinished_ || !unfinished_->states_at(coordinates)) {
            unfinished_ = first_layout(coordinates);
            widenings_ = 0;
        }
        while (unfinished_) {
            auto rules = std::make_unique<CoinRules>(*unfinished_);
            std::optional<Layout> wider;
            Stakes::run([&](Stakes& stakes) { wider = read_into(*rules, coordinates, stakes); });
            rules->may_widen = wider && has_two_states(*wider) && widenings_++ < kMostWidenings;
            if (rules->may_widen && (!rules->game || !rules->stocks_at(coordinates))) {
                unfinished_ = std::move(wider);
                continue;
            }
            unfinished_.reset();
            last_fields_ = rules->layout.fields;
            return rules;
        }
        return nullptr;
    }

    /// Nothing if the position is no row of coins, or so small that search is quicker than a reading.
    [[nodiscard]] std::optional<Layout> first_layout(Values coordinates) const {
        const std::size_t fewest_coins = subject.eager ? 2 : 10;
        const std::optional<Layout> shown = Layout::of(subject.game, coordinates);
        if (!shown || !has_two_states(*shown)) return std::nullopt;
        std::vector<Field> fields = shown->fields;
        std::size_t coins = 0;
        for (std::size_t i = 0; i < fields.size(); ++i) {
            if (fields[i].kind == Field::Kind::Bits)
                fields[i].size = static_cast<int>(bit_length(Integer(coordinates[i])));
            coins += fields[i].size;
        }
        // A few heads in a set say nothing of how many tails their moves reach.
        const bool has_set = std::ranges::count(fields, Field::Kind::Members, &Field::kind) > 0;
        if (coins < (has_set ? 1 : fewest_coins)) return std::nullopt;
        Layout layout = with_both_sides(with_room_to_grow(Layout(std::move(fields))), coordinates);
        return has_two_states(layout) ? std::optional(std::move(layout)) : std::nullopt;
    }

    /// A row of heads does not show how tails are written. Its first move does, and spares a reading.
    [[nodiscard]] Layout with_both_sides(const Layout& layout, Values coordinates) const {
        if (std::ranges::none_of(layout.cells, [](const Layout::Cell& cell) { return cell.state_count == 1; }))
            return layout;
        std::vector<boards::Strays> more(layout.fields.size());
        visit_options(coordinates, [&](Values next) {
            const std::optional<Layout> after = Layout::of(subject.game, next);
            for (std::size_t i = 0; after && i < more.size(); ++i) {
                if (layout.fields[i].kind == Field::Kind::Items) more[i].values = after->fields[i].states;
            }
            return false;
        });
        return layout.widened(more).value_or(layout);
    }

    /// Questions about ever larger positions should not each need a reading, so one that follows another takes in its
    /// coins, and a quarter more.
    [[nodiscard]] Layout with_room_to_grow(Layout layout) const {
        std::vector<Field> fields = layout.fields;
        std::vector<boards::Strays> more(fields.size());
        for (std::size_t i = 0; i < last_fields_.size(); ++i) {
            const Field& last = last_fields_[i];
            const int room = std::min<int>(last.size * 5 / 4, boards::kMostCells / fields.size());
            if (fields[i].kind != last.kind || last.size == 0) continue;
            if (last.kind == Field::Kind::Bits) fields[i].size = std::max(fields[i].size, room);
            if (last.kind != Field::Kind::Members) continue;
            more[i].values = last.members;
            const Value& greatest = last.members.back();
            const bool rises =
                greatest.is_int() && !fields[i].members.empty() && compare(fields[i].members.back(), greatest) > 0;
            for (int next = 1; rises && next <= room - last.size; ++next)
                more[i].values.push_back(add(greatest, Value::small(next)));
        }
        layout = Layout(std::move(fields));
        return layout.widened(more).value_or(layout);
    }

    /// Gives a layout with room for the moves that leave this one, if the others were all those of coins.
    std::optional<Layout> read_into(CoinRules& rules, Values coordinates, Stakes& stakes) const {
        const Layout& layout = rules.layout;
        const boards::States start = layout.states_at(coordinates).value_or(boards::States());
        bool has_tried_cases = false;
        CoinMoves moves(layout, [&](const boards::Cube& tests, Kinds turned) {
            if (tests.size() > 1 && !std::exchange(has_tried_cases, true) &&
                needs_two_coins(layout, start, tests, turned))
                return false;
            return !boards::holds(tests, start) || stakes.note_legal({tests.back().cell, turned});
        });
        // The rules may loop for ever on coins that no play shows, so only a reading that finds moves may go on.
        constexpr double kMostIdleSeconds = 10;
        Allowance idle{.seconds = kMostIdleSeconds};
        const auto visit = [&](const boards::LocalMove& move) {
            idle.spent = 0;
            return moves.add(move);
        };
        // A count of all the heads, as in a test for the end of play, takes nodes as the cube of the coins.
        const auto coins = static_cast<double>(layout.cells.size());
        const auto nodes = static_cast<std::size_t>(std::min<double>((1 << 16) + 4 * coins * coins * coins, 1 << 21));
        const boards::Reading reading{.visit = visit, .most_nodes = nodes};
        boards::MoveTable table;
        const auto read = [&] { table = boards::read_moves(subject.machine, subject.game, layout, reading); };
        if (!try_within(idle, OnError::Pass, read)) return std::nullopt;
        if (!table.obstacle.empty() || !table.finishes.empty()) return std::nullopt;
        if (moves.finish(table.hazards)) {
            rules.game = std::move(moves.game);
            rules.heads = std::move(moves.heads);
        }
        return layout.widened(table.strays);
    }

    /// A move that tests two coins may be one case among several, which only the end of the reading would show. Two
    /// runs of the rules spare most other boards that reading, as the move of a token is also there with either other
    /// side up.
    [[nodiscard]] bool needs_two_coins(const Layout& layout, boards::States states, const boards::Cube& tests,
                                       Kinds turned) const {
        for (const boards::Test test : tests) states[test.cell] = test.states == boards::only(1) ? 1 : 0;
        return std::ranges::all_of(std::span(tests).first(2), [&](boards::Test test) {
            boards::States before = states;
            turn_over(before, {&test.cell, 1});
            boards::States after = before;
            turn_over(after, turned);
            const std::vector<Value> option = layout.coordinates_at(after);
            bool is_found = false;
            const auto seek = [&](Values next) { return !(is_found = std::ranges::equal(next, option, ValueEqual())); };
            return visit_options(layout.coordinates_at(before), seek) && !is_found;
        });
    }

    /// False if the rules raise an error.
    bool visit_options(Values coordinates, const std::function<bool(Values)>& visit) const {
        return try_within({}, OnError::GiveUp,
                          [&] { boards::for_each_step(subject.machine, subject.game, coordinates, visit); });
    }

    std::optional<Layout> unfinished_;  // Kept from one turn to the next.
    int widenings_ = 0;
    std::vector<Field> last_fields_;
};

}  // namespace

std::unique_ptr<Method> recognise_coins(const Subject& subject) {
    return has_only_moves(subject.game) ? std::make_unique<Coins>(subject) : nullptr;
}

}  // namespace grundy::tokens
