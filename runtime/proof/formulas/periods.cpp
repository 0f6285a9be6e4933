#include "runtime/proof/formulas/periods.h"

#include <algorithm>
#include <map>

#include "runtime/value/collections/list.h"

namespace grundy::proof {
namespace {

/// The start and the period together. Anything longer is a table rather than a formula.
constexpr std::int64_t kLongestPattern = 600;
constexpr std::size_t kMostCommonPeriods = 4;
constexpr std::size_t kMostNamedExceptions = 3;
constexpr double kEntryCost = 0.7;

struct Repetition {
    std::int64_t start, period, saltus;
};

/// The shortest pattern that fills the last two thirds of the line, and is seen often enough to be believed.
std::optional<Repetition> find_repetition(const Numbers& line, bool may_rise) {
    const auto size = std::ssize(line);
    for (std::int64_t period = 1; period <= kLongestPattern && 5 * period <= 2 * size; ++period) {
        const std::int64_t saltus = may_rise ? line[size - 1] - line[size - 1 - period] : 0;
        std::int64_t start = size - period;
        while (start > 0 && line[start - 1] + saltus == line[start - 1 + period]) --start;
        if (3 * start <= size && 2 * (size - start) >= 5 * period) return Repetition{start, period, saltus};
    }
    return std::nullopt;
}

Term lookup(const Numbers& items, const Term& index) {
    if (std::equal(items.begin() + 1, items.end(), items.begin())) return items[0];
    Value list = make_empty_list(items.size());
    for (const std::int64_t item : items) append(list, Value::integer(item));
    return make_term(Op::Index, {Term(list), index});
}

/// A line whose first label belongs to `axis == low`.
class PeriodicLine {
public:
    PeriodicLine(Numbers labels, Term axis, std::int64_t low, const Repetition& repetition)
        : labels_(std::move(labels)),
          axis_(std::move(axis)),
          low_(low),
          repetition_(repetition),
          cycle_(repetition.period) {
        for (std::int64_t i = repetition.start; i < repetition.start + repetition.period; ++i) {
            cycle_[floor_mod(low + i, repetition.period)] = labels_[i] - rise_at(low + i);
        }
        for (std::int64_t i = 0; i < repetition.start; ++i) {
            if (labels_[i] != cycle_[floor_mod(low + i, repetition.period)] + rise_at(low + i))
                exceptions_.push_back(i);
        }
    }

    [[nodiscard]] Fit formula(bool holds_sg) const { return holds_sg ? as_values() : as_condition(); }

private:
    [[nodiscard]] Fit as_condition() const {
        Numbers residues, extra, missing;
        for (std::int64_t residue = 0; residue < repetition_.period; ++residue) {
            if (cycle_[residue] != 0) residues.push_back(residue);
        }
        for (const std::int64_t i : exceptions_) (labels_[i] != 0 ? extra : missing).push_back(low_ + i);
        const Term regular = both(has_residue(axis_, repetition_.period, residues), !is_among(axis_, missing));
        double cost = repetition_.period == 1 ? 1 : 3 + kEntryCost * static_cast<double>(residues.size());
        for (const std::int64_t i : exceptions_) cost += 1 + number_cost(low_ + i);
        return {either(regular, is_among(axis_, extra)), cost};
    }

    [[nodiscard]] Fit as_values() const {
        const auto [start, period, saltus] = repetition_;
        Fit fit{saltus * (axis_ / period) + lookup(cycle_, axis_ % period),
                (saltus == 0 ? 4 : 8) + kEntryCost * static_cast<double>(period)};
        if (exceptions_.size() > kMostNamedExceptions) {
            const Term early = lookup({labels_.begin(), labels_.begin() + start}, plus(axis_, -low_));
            return {if_else(less_than(axis_, low_ + start), early, fit.formula),
                    fit.cost + 4 + kEntryCost * static_cast<double>(start)};
        }
        for (const std::int64_t i : exceptions_) {
            fit = {if_else(equals(axis_, low_ + i), labels_[i], fit.formula), fit.cost + 4 + number_cost(low_ + i)};
        }
        return fit;
    }

    [[nodiscard]] std::int64_t rise_at(std::int64_t number) const {
        return (number - floor_mod(number, repetition_.period)) / repetition_.period * repetition_.saltus;
    }

    Numbers labels_;
    Term axis_;
    std::int64_t low_;
    Repetition repetition_;
    Numbers cycle_;       // By residue, less the rise.
    Numbers exceptions_;  // Places in the line.
};

std::vector<Numbers> line_directions(const Table& table) {
    std::vector<Numbers> directions;
    Box unit = table.box;
    for (Side& side : unit) side = {0, side.length() > 1 && !side.is_parameter ? 1 : 0};
    for (Numbers direction = low_corner(unit); next_point(unit, direction);) directions.push_back(direction);
    return directions;
}

}  // namespace

std::optional<Fit> fit_period(const Table& table) {
    const Terms axes = table.varying_axes();
    if (axes.size() != 1) return std::nullopt;
    const auto is_position = [](std::int64_t label) { return label != Table::kNoPosition; };
    const auto first = std::find_if(table.cells.begin(), table.cells.end(), is_position);
    if (!std::all_of(first, table.cells.end(), is_position)) return std::nullopt;
    Numbers labels(first, table.cells.end());
    const std::optional<Repetition> repetition = find_repetition(labels, table.holds_sg);
    if (!repetition || repetition->start + repetition->period > kLongestPattern) return std::nullopt;
    const std::int64_t low = table.box[axes[0].index()].low + (first - table.cells.begin());
    return PeriodicLine(std::move(labels), axes[0], low, *repetition).formula(table.holds_sg);
}

Fit periodic_formula(const Table& table, std::int64_t start, std::int64_t period, std::int64_t saltus) {
    return PeriodicLine(table.cells, Term::axis(0), table.box[0].low, {start, period, saltus}).formula(table.holds_sg);
}

Numbers common_periods(const Table& table) {
    Box starts = table.box;
    for (Side& side : starts) side.high = std::min(side.high, side.low + (starts.size() <= 2 ? 7 : 2));
    std::map<std::int64_t, int> votes;
    for (const Numbers& direction : line_directions(table)) {
        Numbers start = low_corner(starts);
        do {
            const std::optional<Repetition> repetition = find_repetition(table.line(start, direction), table.holds_sg);
            if (repetition && repetition->period > 1) ++votes[repetition->period];
        } while (next_point(starts, start));
    }
    Numbers periods;
    for (const auto& [period, count] : votes) periods.push_back(period);
    std::stable_sort(periods.begin(), periods.end(),
                     [&](std::int64_t a, std::int64_t b) { return votes[a] > votes[b]; });
    periods.resize(std::min(periods.size(), kMostCommonPeriods));
    for (const std::int64_t period : table.likely_periods) {
        if (!votes.contains(period) && periods.size() < 2 * kMostCommonPeriods) periods.push_back(period);
    }
    return periods;
}

Term has_residue(const Term& number, std::int64_t modulus, const Numbers& residues) {
    const auto count = std::ssize(residues);
    if (count == 0 || count == modulus) return Term::truth(count != 0);
    const Term residue = number % modulus;
    if (count > 1 && residues.back() == count - 1 && count < modulus - 1) return less_than(residue, count);
    if (count > 1 && residues.front() == modulus - count && count < modulus - 1)
        return at_least(residue, residues.front());
    if (2 * count <= modulus) return is_among(residue, residues);
    Numbers others;
    for (std::int64_t other = 0; other < modulus; ++other) {
        if (!std::binary_search(residues.begin(), residues.end(), other)) others.push_back(other);
    }
    return !is_among(residue, others);
}

}  // namespace grundy::proof
