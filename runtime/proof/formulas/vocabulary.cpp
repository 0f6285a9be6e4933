#include "runtime/proof/formulas/vocabulary.h"

#include <algorithm>
#include <numeric>

#include "runtime/proof/formulas/periods.h"

namespace grundy::proof {
namespace {

constexpr std::size_t kMostOrderedAxes = 5;
constexpr double kOrderedCost = 1.3;

bool is_symmetric(const Table& table, const Terms& axes) {
    Numbers point = low_corner(table.box);
    for (const std::int64_t label : table.cells) {
        for (std::size_t i = 1; i < axes.size(); ++i) {
            std::swap(point[axes[0].index()], point[axes[i].index()]);
            if (table.at(point) != label) return false;
            std::swap(point[axes[0].index()], point[axes[i].index()]);
        }
        next_point(table.box, point);
    }
    return true;
}

Feature linear_feature(const Terms& numbers, const Numbers& coefficients) {
    Feature feature{0, 0, 0, true};
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        const std::int64_t size = std::abs(coefficients[i]);
        Term& half = coefficients[i] > 0 ? feature.left : feature.right;
        half = half + size * numbers[i];
        if (size > 0) feature.cost += numbers[i].op() == Op::Axis ? 1 : kOrderedCost;
        if (size > 1) feature.cost += number_cost(size);
    }
    return feature;
}

/// One of each pair of opposite sums with no common factor, coefficients up to `largest`, and sizes adding up to at
/// most `total`. The last number that it uses counts upward, so that differences of ordered numbers are not negative.
Features linear_features(const Terms& numbers, std::int64_t largest, std::int64_t total) {
    const Box box(numbers.size(), {-largest, largest});
    Features features;
    Numbers coefficients = low_corner(box);
    while (next_point(box, coefficients)) {
        std::int64_t divisor = 0, weight = 0, last = 0;
        for (const std::int64_t coefficient : coefficients) {
            divisor = std::gcd(divisor, coefficient);
            weight += std::abs(coefficient);
            if (coefficient != 0) last = coefficient;
        }
        if (last > 0 && divisor == 1 && weight <= total) features.push_back(linear_feature(numbers, coefficients));
    }
    return features;
}

Features unit_features(const Terms& numbers) { return linear_features(numbers, 1, numbers.size() <= 5 ? 5 : 2); }

void add_features(Features& features, const Features& more) {
    features.insert(features.end(), more.begin(), more.end());
}

/// Such as m + 1, 2 * m or low + high. Parameters start at 1, so none is 0.
Features parameter_moduli(const Terms& parameters) {
    const Box box(parameters.size(), {0, parameters.size() <= 2 ? 2 : 1});
    Features moduli;
    for (Numbers coefficients = low_corner(box); next_point(box, coefficients);) {
        const Feature sum = linear_feature(parameters, coefficients);
        for (std::int64_t offset = 0; offset <= (parameters.size() == 1 ? 3 : 1); ++offset) {
            moduli.push_back({sum.left + offset, 0, sum.cost + number_cost(offset)});
        }
    }
    return moduli;
}

void add_parameter_remainders(Features& features, const Ingredients& ingredients) {
    const Features dividends = unit_features(ingredients.coordinates);
    for (const Feature& modulus : parameter_moduli(ingredients.parameters)) {
        for (const Feature& dividend : dividends) {
            const Term remainder = dividend.term() % modulus.left;
            const double cost = dividend.cost + modulus.cost + 0.5;
            features.push_back({remainder, 0, cost, true});
            for (const Term& parameter : ingredients.parameters) {
                features.push_back({remainder, parameter, cost + 1});
                if (ingredients.coordinates.size() > 1 || ingredients.parameters.size() == 1) continue;
                features.push_back({remainder, 2 * parameter, cost + 2});
                features.push_back({remainder / parameter, 0, cost + 3, true});
            }
        }
    }
    for (const Term& parameter : ingredients.parameters) {
        for (const Term& coordinate : ingredients.coordinates) features.push_back({coordinate / parameter, 0, 4, true});
    }
}

void add_pair_features(Features& features, const Terms& numbers, const Term& x, const Term& y, const Numbers& moduli) {
    for (const Term& pair : {minimum(x, y), maximum(x, y), absolute(x - y)}) {
        features.push_back({pair, 0, 2.5, true});
        for (const Term& other : numbers) features.push_back({pair, other, 3.5, true});
    }
    for (const std::int64_t modulus : moduli) {
        features.push_back({x / modulus, y / modulus, 4 + number_cost(modulus), modulus <= 4});
        features.push_back({x % modulus, y % modulus, 4 + number_cost(modulus)});
    }
    // A coordinate that play never changes acts as a parameter.
    features.push_back({x % (y + 1), 0, 4});
    features.push_back({y % (x + 1), 0, 4});
}

/// Such as min(a, b) - min(c, d), for games on a ring or a row.
void add_features_of_two_pairs(Features& features, const Terms& axes) {
    for (std::size_t partner = 1; partner < 4; ++partner) {
        const Term& x = axes[partner == 1 ? 2 : 1];
        const Term& y = axes[partner == 3 ? 2 : 3];
        for (const Op first : {Op::Min, Op::Max}) {
            for (const Op second : {Op::Min, Op::Max}) {
                features.push_back({make_term(first, {axes[0], axes[partner]}), make_term(second, {x, y}), 5, true});
            }
        }
    }
}

}  // namespace

Ingredients::Ingredients(const Table& table) : periods(common_periods(table)) {
    for (const Term& axis : table.varying_axes()) {
        (table.box[axis.index()].is_parameter ? parameters : coordinates).push_back(axis);
    }
    // With no coordinates to speak of, the parameters are what a formula compares.
    if (coordinates.empty()) std::swap(parameters, coordinates);
    if (coordinates.size() >= 2 && coordinates.size() <= kMostOrderedAxes && is_symmetric(table, coordinates)) {
        ordered = in_ascending_order(coordinates);
    }
}

Terms Ingredients::numbers() const {
    Terms numbers = parameters;
    for (const Term& coordinate : ordered.empty() ? coordinates : ordered) numbers.push_back(coordinate);
    return numbers;
}

Vocabulary plain_vocabulary(const Ingredients& ingredients) {
    const Terms& axes = ingredients.coordinates;
    Vocabulary vocabulary{{}, {2, 3, 4}};
    Features& features = vocabulary.features;
    if (!ingredients.ordered.empty()) {
        features = linear_features(axes, 1, 2);
        features.push_back({sum_of(axes), 0, static_cast<double>(axes.size()), true});
        if (axes.size() == 2) features.push_back({absolute(axes[0] - axes[1]), 0, 2.2, true});
    }
    add_features(features, unit_features(ingredients.numbers()));
    const Features sums = features;
    for (const std::int64_t period : ingredients.periods) {
        if (period > 4 && period <= kLargestModulus) vocabulary.moduli.push_back(period);
        if (period <= kLargestModulus) continue;
        for (const Feature& sum : sums) features.push_back({sum.term() % period, 0, sum.cost + number_cost(period)});
    }
    add_parameter_remainders(features, ingredients);
    return vocabulary;
}

Vocabulary rich_vocabulary(const Ingredients& ingredients) {
    Vocabulary vocabulary = plain_vocabulary(ingredients);
    const Terms numbers = ingredients.numbers();
    const Terms& axes = ingredients.coordinates;
    for (std::size_t i = 0; i < axes.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            add_pair_features(vocabulary.features, ingredients.ordered.empty() ? numbers : Terms(), axes[j], axes[i],
                              axes.size() == 2 ? vocabulary.moduli : Numbers{2});
        }
    }
    if (axes.size() == 4 && ingredients.ordered.empty()) add_features_of_two_pairs(vocabulary.features, axes);
    if (numbers.size() == 2) add_features(vocabulary.features, linear_features(numbers, 7, 9));
    if (numbers.size() == 3) add_features(vocabulary.features, linear_features(numbers, 3, 5));
    if (numbers.size() == 4) add_features(vocabulary.features, linear_features(numbers, 2, 5));
    for (std::int64_t modulus = 5; modulus <= (numbers.size() <= 2 ? 12 : 8); ++modulus) {
        Numbers& moduli = vocabulary.moduli;
        if (std::find(moduli.begin(), moduli.end(), modulus) == moduli.end()) moduli.push_back(modulus);
    }
    return vocabulary;
}

}  // namespace grundy::proof
