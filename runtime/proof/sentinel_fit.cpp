#include "runtime/proof/sentinel_fit.h"

#include <algorithm>
#include <functional>

#include "runtime/proof/formulas/search.h"

namespace grundy::proof {
namespace {

constexpr double kCostOfSentinelCase = 3;

Examples examples_between(const Examples& examples, std::size_t axis, std::int64_t low, std::int64_t high) {
    Examples kept{Columns(examples.points.dimension())};
    for (std::size_t row = 0; row < examples.labels.size(); ++row) {
        const Numbers point = examples.points.point(row);
        if (point[axis] >= low && point[axis] <= high) kept.add(point, examples.labels[row]);
    }
    return kept;
}

/// Formulas divide by parameters, which is safe only while those are positive.
bool divides_by(const Term& formula, const Term& axis) {
    return find_part(formula, [&](const Term& part) {
               return (part.op() == Op::Modulo || part.op() == Op::FloorDivide) && part[1].contains(axis);
           }) != nullptr;
}

std::optional<Fit> constant_fit(const Table& table, const Examples& extra) {
    Numbers labels = table.examples().labels;
    labels.insert(labels.end(), extra.labels.begin(), extra.labels.end());
    if (std::ranges::adjacent_find(labels, std::not_equal_to()) != labels.end()) return std::nullopt;
    const std::int64_t label = labels.empty() ? 0 : labels[0];
    return Fit{table.holds_sg ? Term(label) : Term::truth(label == 1), 1};
}

}  // namespace

std::optional<Fit> fit_by_sentinels(const Table& table, const Examples& extra, std::span<const Sentinel> sentinels) {
    if (sentinels.empty() || sentinels[0].axis >= table.box.size()) return find_formula(table, extra);
    const std::size_t index = sentinels[0].axis;
    const std::int64_t floor = sentinels[0].floor;
    const Term axis = Term::axis(static_cast<int>(index));
    const auto own = static_cast<std::size_t>(std::ranges::count(sentinels, index, &Sentinel::axis));
    const auto fit_part = [&](const Table& part, const Examples& more) {
        const std::optional<Fit> constant = constant_fit(part, more);
        return constant ? constant : fit_by_sentinels(part, more, sentinels.subspan(own));
    };

    Box box = table.box;
    box[index].low = floor;
    std::optional<Fit> ordinary = fit_part(table.part(box), examples_between(extra, index, floor, INT64_MAX));
    if (!ordinary) return std::nullopt;
    const bool suits_all = table.examples().mistakes(ordinary->formula).empty() &&
                           extra.mistakes(ordinary->formula).empty() && !divides_by(ordinary->formula, axis);
    if (suits_all) return ordinary;

    std::optional<Fit> joined = with_case(std::nullopt, {at_least(axis, floor), 0}, *ordinary, table.holds_sg);
    for (const Sentinel& sentinel : sentinels.first(own)) {
        const std::optional<Fit> fit = fit_part(table.slice(static_cast<int>(index), sentinel.code),
                                                examples_between(extra, index, sentinel.code, sentinel.code));
        if (!fit || divides_by(fit->formula, axis)) return std::nullopt;
        joined = with_case(joined, {equals(axis, sentinel.code), kCostOfSentinelCase}, *fit, table.holds_sg);
    }
    return joined;
}

}  // namespace grundy::proof
