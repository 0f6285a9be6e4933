// Bounded amounts, with verdicts, exceptional piles, tests of remainders and a few small extra coordinates.
//
// Conditions: the other coordinates have finitely many states; no move takes more than w or adds to the pile; moves
// that take nothing cannot go round in a circle; the rules repeat every c piles, except at finitely many turning
// points.
// Theorem: the answers at a pile follow from those at the w piles before it, in all states. So once such a window has
// come again, a multiple of c piles later, the answers repeat up to the next turning point, or else for ever.

#include <fmt/core.h>

#include <array>

#include "base/allowance.h"
#include "runtime/shortcuts/one_pile/repetition.h"
#include "runtime/shortcuts/one_pile/window_rules.h"
#include "runtime/shortcuts/recognisers.h"
#include "runtime/value/collections/list.h"

namespace grundy::one_pile {
namespace {

enum class Answers : std::uint8_t { Sg, Normal, Misere };

Answers answers_for(Play play) { return play == Play::Normal ? Answers::Normal : Answers::Misere; }

/// One kind of answer, for each row and state: an SG value or an Outcome.
class WindowTable {
public:
    WindowTable(const WindowRules& rules, Answers kind)
        : rules_(rules), kind_(kind), width_(std::ssize(rules.states)) {}

    std::optional<PileCycle> repetition;

    /// Fills the table until it knows `rows` or repeats for ever. It returns false if there is no room.
    bool reach(const Integer& rows, bool may_overshoot = true) {
        constexpr std::int64_t kFirstRows = 64;
        if (rows_ < rows && !repetition && !fits(std::min<Integer>(rows, rules_.window))) return false;
        while (rows_ < rows && !repetition) {
            const std::int64_t growth = std::max(kFirstRows, rows_ - end_of_skips());
            const Integer wanted = std::max<Integer>(rows - rows_, may_overshoot ? growth / 2 : 0);
            const std::int64_t end = rows_ + std::min<Integer>(growth, wanted).as_small();
            if (!fits(end - skipped_) || !try_within({}, OnError::GiveUp, [&] { fill(end); })) return false;
        }
        return true;
    }

    /// A known row that has the same answers and the same legal moves.
    [[nodiscard]] std::int64_t fold(const Integer& row) const {
        if (row < rows_ || !repetition) return row.as_small();
        return repetition->fold(row - rules_.window) + rules_.window;
    }

    [[nodiscard]] int at(std::int64_t row, int state) const {
        const auto skip = std::ranges::upper_bound(skips_, row, {}, &Skip::end);
        if (skip == skips_.end()) return cell(row - skipped_, state);
        const std::int64_t like =
            row < skip->first ? row : skip->first - skip->period + (row - skip->first) % skip->period;
        return cell(like - skip->skipped_before, state);
    }

    /// At a pile too small to have a row, and so to have a move.
    [[nodiscard]] int before_rows(const Integer& row, int state) const {
        for (const auto& [condition, outcome] : rules_.states[state].endings) {
            if (rules_.conditions[condition].holds_exactly(row)) return static_cast<int>(outcome);
        }
        return static_cast<int>(outcome_if_losing(kind_ != Answers::Misere));
    }

private:
    /// The rows from `first` to just before `end` have no cells, as they repeat the `period` rows before them.
    struct Skip {
        std::int64_t first, end, period, skipped_before;
    };

    [[nodiscard]] std::int64_t end_of_skips() const { return skips_.empty() ? 0 : skips_.back().end; }
    /// `place` counts only the rows that have cells.
    [[nodiscard]] int cell(std::int64_t place, int state) const { return cells_[place * width_ + state]; }
    [[nodiscard]] bool fits(const Integer& rows) const { return fits_in_memory(rows * width_, sizeof(std::uint16_t)); }

    void fill(std::int64_t rows) {
        reserve_memory((rows - skipped_) * width_, sizeof(cells_[0]));
        cells_.resize((rows - skipped_) * width_);
        std::vector<std::int64_t> last_seen(3, -1);
        for (const WindowRules::State& state : rules_.states) {
            last_seen.resize(std::max(last_seen.size(), state.steps.size() + 1), -1);
        }
        for (; rows_ < rows; ++rows_) {
            poll_budget();
            for (const int state : rules_.order)
                cells_[(rows_ - skipped_) * width_ + state] = answer(rows_, state, last_seen);
        }
        look_for_repetition();
    }

    void look_for_repetition() {
        const auto next_turn = rules_.turning_points.upper_bound(rows_);
        const std::int64_t steady = std::max(*std::prev(next_turn), end_of_skips());
        const std::int64_t earliest = std::max<std::int64_t>(steady - skipped_ - rules_.window, 0);
        const auto distance =
            distance_to_repeat<std::uint16_t>(cells_, rules_.window * width_, earliest * width_, rules_.cycle * width_);
        if (!distance) return;
        const std::int64_t period = *distance / width_;
        if (next_turn == rules_.turning_points.end()) {
            repetition = PileCycle{rows_ - rules_.window - period, period};
        } else if (const std::int64_t length = (*next_turn - rows_) / period * period; length > 0) {
            skips_.push_back({rows_, rows_ + length, period, skipped_});
            rows_ += length;
            skipped_ += length;
        }
    }

    [[nodiscard]] int answer(std::int64_t row, int state, std::vector<std::int64_t>& last_seen) const {
        for (const auto& [condition, outcome] : rules_.states[state].endings) {
            if (rules_.conditions[condition].holds(row)) return static_cast<int>(outcome);
        }
        const std::int64_t place = row - skipped_, stamp = place * width_ + state;
        for (const WindowRules::Step& step : rules_.states[state].steps) {
            if (rules_.is_legal(step, row)) last_seen[cell(place - step.back, step.state)] = stamp;
        }
        if (kind_ == Answers::Sg) {
            int value = 0;
            while (last_seen[value] == stamp) ++value;
            return value;
        }
        const auto reaches = [&](Outcome outcome) { return last_seen[static_cast<int>(outcome)] == stamp; };
        if (reaches(Outcome::D) && !reaches(Outcome::P)) return static_cast<int>(Outcome::D);
        return static_cast<int>(
            outcome_if_losing(!reaches(Outcome::P) && (kind_ == Answers::Normal || reaches(Outcome::N))));
    }

    const WindowRules& rules_;
    const Answers kind_;
    const std::int64_t width_;
    std::int64_t rows_ = 0;     // How many are known.
    std::int64_t skipped_ = 0;  // How many of those have no cells.
    std::vector<Skip> skips_;
    std::vector<std::uint16_t> cells_;
};

class RepeatedWindow final : public Method {
public:
    explicit RepeatedWindow(WindowRules rules) : rules_(std::move(rules)) {}

    [[nodiscard]] Evidence evidence() const override {
        Evidence found{"a repeated window",
                       {fmt::format("No move changes the pile by more than {}.", rules_.window),
                        "Apart from finitely many turning points, the rules tell piles apart only by remainders."},
                       {"So a window of answers that comes again repeats for ever.",
                        "So far the table has reached every pile asked about."}};
        if (rules_.states.size() > 1)
            found.conditions.push_back(fmt::format("The other coordinates have {} states.", rules_.states.size()));
        for (const WindowTable& table : tables_) {
            if (table.repetition)
                found.conclusions.back() = fmt::format("It came again after {} piles.", table.repetition->period);
        }
        return found;
    }

    std::optional<Integer> sg(Values coordinates) override { return answer(coordinates, Answers::Sg); }

    std::optional<Outcome> outcome(Values coordinates, Play play) override {
        const std::optional<int> code = answer(coordinates, answers_for(play));
        return code ? std::optional(static_cast<Outcome>(*code)) : std::nullopt;
    }

    std::optional<Options> options_with_sg(Values coordinates, const Integer& sg, Wanted /*wanted*/) override {
        return options(coordinates, Answers::Sg, sg);
    }

    std::optional<Options> losing_options(Values coordinates, Play play, Wanted /*wanted*/) override {
        return options(coordinates, answers_for(play), static_cast<int>(Outcome::P));
    }

    std::optional<Period> period(const Integer& limit) override {
        return has_verdicts_ ? std::nullopt : period_of(Answers::Sg, limit);
    }

    /// Of outcomes, it is the period of the P positions.
    std::optional<Period> period_of(Answers kind, const Integer& limit) {
        WindowTable& table = tables_[static_cast<int>(kind)];
        if (!rules_.pile.is_plain() || !rules_.pile.sizes.lowest) return std::nullopt;
        const Integer lowest = *rules_.pile.sizes.lowest - rules_.origin;
        if (!lowest.is_small() || rules_.steady() > limit || !table.reach(limit, false) || !table.repetition) {
            return std::nullopt;
        }
        const auto value = [&](std::int64_t row) {
            const int answer = row < 0 ? table.before_rows(row, 0) : table.at(table.fold(row), 0);
            return kind == Answers::Sg ? answer : std::min(answer, static_cast<int>(Outcome::N));
        };
        const Period least = least_period(*table.repetition, lowest.as_small(), value);
        const Integer rows_needed = std::max<Integer>(least.start + rules_.window, rules_.steady()) +
                                    least.period / gcd(least.period, rules_.cycle) * rules_.cycle;
        if (rows_needed > limit) return std::nullopt;
        return Period{least.period, least.saltus, least.start + rules_.origin};
    }

private:
    struct Place {
        const WindowTable& table;
        Integer row;
        int state;
    };

    std::optional<Place> place_of(Values coordinates, Answers kind) {
        const std::optional<Integer> size = rules_.pile.size_in(coordinates);
        const std::optional<int> state = state_in(coordinates);
        if (!size || !state || (kind == Answers::Sg && has_verdicts_)) return std::nullopt;
        WindowTable& table = tables_[static_cast<int>(kind)];
        if (!table.reach(*size - rules_.origin + 1)) return std::nullopt;
        return Place{table, *size - rules_.origin, *state};
    }

    [[nodiscard]] std::optional<int> state_in(Values coordinates) const {
        if (coordinates.size() == 1) return 0;
        Value key = make_list(coordinates);
        mutable_items(key)[rules_.pile.axis] = Value::small(0);
        const auto found = rules_.numbers.find(key);
        return found == rules_.numbers.end() ? std::nullopt : std::optional(found->second);
    }

    std::optional<int> answer(Values coordinates, Answers kind) {
        const std::optional<Place> place = place_of(coordinates, kind);
        if (!place) return std::nullopt;
        const auto& [table, row, state] = *place;
        return row < 0 ? table.before_rows(row, state) : table.at(table.fold(row), state);
    }

    std::optional<Options> options(Values coordinates, Answers kind, const Integer& wanted_answer) {
        const std::optional<Place> place = place_of(coordinates, kind);
        if (!place) return std::nullopt;
        Options found;
        if (place->row < 0) return found;
        const std::int64_t row = place->table.fold(place->row);
        for (const WindowRules::Step& step : rules_.states[place->state].steps) {
            if (!rules_.is_legal(step, row) || wanted_answer != place->table.at(row - step.back, step.state)) continue;
            found.push_back(rules_.pile.position_with(rules_.states[step.state].coordinates,
                                                      rules_.origin + place->row - step.back));
        }
        return found;
    }

    const WindowRules rules_;
    const bool has_verdicts_ = std::ranges::any_of(rules_.states, [](const auto& one) { return !one.endings.empty(); });
    std::array<WindowTable, 3> tables_{{{rules_, Answers::Sg}, {rules_, Answers::Normal}, {rules_, Answers::Misere}}};
};

/// Whether the amounts have no constant bound, and are seen to be large at some pile. It saves a failed proof.
bool takes_ever_more(const IntervalRule& rule) {
    const Integer size = rule.domain.highest ? (rule.floor + *rule.domain.highest) / 2 : rule.floor + (1 << 20);
    Span options{1, 0};
    try_within({}, OnError::GiveUp, [&] { options = rule.real_options(size); });
    return std::ranges::none_of(rule.most, &schema::Term::is_constant) && !options.is_empty() &&
           size - options.first > WindowRules::kMostIfUnstated;
}

}  // namespace

std::unique_ptr<Method> solve_by_window(WindowRules rules) {
    return std::make_unique<RepeatedWindow>(std::move(rules));
}

std::optional<Period> period_of_outcomes(const Subject& subject, Play play, const Integer& limit) {
    const std::optional<std::vector<Value>> state = default_state(subject);
    std::optional<WindowRules> rules;
    if (state) try_within({}, OnError::GiveUp, [&] { rules = window_rules(subject, 0, *state); });
    return rules ? RepeatedWindow(*std::move(rules)).period_of(answers_for(play), limit) : std::nullopt;
}

std::unique_ptr<Method> recognise_repeated_window(const Rulebook& rules) {
    if (rules.schema.axes.size() != 1 || rules.subtraction || (rules.is_bare && !rules.pile)) return nullptr;
    if (rules.interval && takes_ever_more(*rules.interval)) return nullptr;
    auto window = rules.pile ? window_rules(*rules.pile) : window_rules(rules.subject, rules.schema);
    return window ? solve_by_window(*std::move(window)) : nullptr;
}

}  // namespace grundy::one_pile
