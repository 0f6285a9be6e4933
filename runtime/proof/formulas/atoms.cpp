#include "runtime/proof/formulas/atoms.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <set>

#include "runtime/proof/formulas/periods.h"

namespace grundy::proof {
namespace {

constexpr std::int64_t kWidestDenseRange = 512;

double rough_number_cost(std::int64_t number) {
    return 0.6 * static_cast<double>(std::bit_width(static_cast<std::uint64_t>(std::abs(number))));
}

double residues_cost(std::uint64_t residues, std::int64_t modulus) {
    const int count = std::popcount(residues);
    const bool is_low_run = (residues & (residues + 1)) == 0;
    const bool is_high_run = std::countr_zero(residues) + count == modulus;
    const auto listed =
        static_cast<double>(is_low_run || is_high_run ? 1 : std::min<std::int64_t>(count, modulus - count));
    return rough_number_cost(modulus) + 0.5 * listed;
}

/// `a == b` rather than `b == a`.
Term equation(const Term& left, const Term& right) {
    return left.op() == Op::Axis && right.op() == Op::Axis && right < left ? equals(right, left) : equals(left, right);
}

}  // namespace

Sides sides_of(const Numbers& labels) {
    Sides sides;
    for (std::uint32_t row = 0; row < labels.size(); ++row) {
        (labels[row] != 0 ? sides.wanted : sides.unwanted).push_back(row);
    }
    return sides;
}

bool Atom::accepts(std::int64_t value) const {
    switch (test) {
        case Test::AtMost: return value <= number;
        case Test::AtLeast: return value >= number;
        case Test::Equal: return value == number;
        case Test::Unequal: return value != number;
        case Test::Residue: return (residues >> floor_mod(value, number) & 1) != 0;
    }
    return false;
}

/// The rows of both sides, counted by the value of one feature.
class AtomSpace::Histogram {
public:
    Histogram(const AtomSpace& space, const Sides& sides, AtomJudge& judge)
        : space_(space),
          sides_(sides),
          judge_(judge),
          total_{static_cast<std::int32_t>(sides.wanted.size()), static_cast<std::int32_t>(sides.unwanted.size())} {}

    void offer_atoms_of(std::size_t feature) {
        feature_ = feature;
        count_rows();
        if (present_.size() < 2) return;
        offer_comparisons();
        judge_.end_feature();
        if (!coded().feature.has_residues || present_.size() < 3) return;
        for (std::size_t i = 0; i < space_.moduli_.size(); ++i) offer_residues(i);
        judge_.end_feature();
    }

private:
    [[nodiscard]] const CodedFeature& coded() const { return space_.features_[feature_]; }

    void count_rows() {
        const std::uint16_t* codes = coded().codes.data();
        tallies_.assign(coded().values.size(), {});
        for (const std::uint32_t row : sides_.wanted) ++tallies_[codes[row]].wanted;
        for (const std::uint32_t row : sides_.unwanted) ++tallies_[codes[row]].unwanted;
        present_.clear();
        for (std::size_t code = 0; code < tallies_.size(); ++code) {
            if ((tallies_[code].wanted | tallies_[code].unwanted) != 0) present_.push_back(code);
        }
    }

    [[nodiscard]] bool is_useful(const Tally& tally) const {
        return tally.wanted >= judge_.least_wanted && tally.unwanted < total_.unwanted;
    }

    void offer(Atom::Test test, std::int64_t number, const Tally& tally) {
        if (!is_useful(tally)) return;
        const double cost = coded().feature.cost + 1 + rough_number_cost(number);
        judge_.consider({feature_, test, number, 0, test == Atom::Test::Unequal ? cost + 0.2 : cost}, tally);
    }

    void offer_comparisons() {
        const Numbers& values = coded().values;
        Tally below;
        for (std::size_t i = 0; i < present_.size(); ++i) {
            const std::int64_t value = values[present_[i]];
            const Tally& here = tallies_[present_[i]];
            offer(Atom::Test::Equal, value, here);
            if (here.unwanted > 0) offer(Atom::Test::Unequal, value, total_ - here);
            below += here;
            if (i + 1 == present_.size()) break;
            // Where the examples leave a choice of threshold, the one nearest 0 is the simplest.
            const std::int64_t next = values[present_[i + 1]];
            if (tallies_[present_[i + 1]].unwanted > 0) {
                offer(Atom::Test::AtMost, std::clamp<std::int64_t>(0, value, next - 1), below);
            }
            if (here.unwanted > 0)
                offer(Atom::Test::AtLeast, std::clamp<std::int64_t>(0, value + 1, next), total_ - below);
        }
    }

    /// Offers the purest residue, then the two purest, and so on.
    void offer_residues(std::size_t modulus_index) {
        const std::int64_t modulus = space_.moduli_[modulus_index];
        const std::uint8_t* residue_of = &coded().residues[modulus_index * coded().values.size()];
        std::fill_n(by_residue_.begin(), modulus, Tally{});
        for (const std::size_t code : present_) by_residue_[residue_of[code]] += tallies_[code];
        order_.clear();
        for (std::int64_t residue = 0; residue < modulus; ++residue) {
            const Tally& tally = by_residue_[residue];
            if (tally.wanted > 0) order_.emplace_back(static_cast<float>(tally.unwanted) / tally.wanted, residue);
        }
        std::sort(order_.begin(), order_.end());
        Atom atom{feature_, Atom::Test::Residue, modulus};
        Tally tally;
        for (const auto& [impurity, residue] : order_) {
            atom.residues |= std::uint64_t{1} << residue;
            tally += by_residue_[residue];
            if (!is_useful(tally)) continue;
            atom.cost = coded().feature.cost + 0.5 + residues_cost(atom.residues, modulus);
            judge_.consider(atom, tally);
        }
    }

    const AtomSpace& space_;
    const Sides& sides_;
    AtomJudge& judge_;
    Tally total_;
    std::size_t feature_ = 0;
    std::vector<Tally> tallies_;
    std::vector<std::size_t> present_;
    std::array<Tally, kLargestModulus> by_residue_;
    std::vector<std::pair<float, std::int64_t>> order_;
};

AtomSpace::AtomSpace(const Vocabulary& vocabulary, const Columns& points) : moduli_(vocabulary.moduli) {
    Features features = vocabulary.features;
    std::stable_sort(features.begin(), features.end(),
                     [](const Feature& a, const Feature& b) { return a.cost < b.cost; });
    std::set<Numbers> seen;
    for (std::size_t place = 0; place < features.size(); ++place) {
        const auto [column, is_new] = seen.insert(points.evaluate(features[place].term()));
        if (!is_new || column->empty()) continue;
        features_.push_back(encode(features[place], *column));
        places_.push_back(place);
    }
}

std::size_t AtomSpace::feature_at(std::size_t place) const {
    return std::ranges::lower_bound(places_, place) - places_.begin();
}

AtomSpace::CodedFeature AtomSpace::encode(const Feature& feature, const Numbers& column) const {
    CodedFeature coded{feature, {}, {}, {}};
    Numbers& values = coded.values;
    const auto [least, most] = std::minmax_element(column.begin(), column.end());
    if (static_cast<std::uint64_t>(*most) - static_cast<std::uint64_t>(*least) < kWidestDenseRange) {
        values.resize(*most - *least + 1);
        std::iota(values.begin(), values.end(), *least);
        for (const std::int64_t value : column) coded.codes.push_back(value - *least);
    } else {
        values = column;
        std::sort(values.begin(), values.end());
        values.erase(std::unique(values.begin(), values.end()), values.end());
        for (const std::int64_t value : column) {
            coded.codes.push_back(std::lower_bound(values.begin(), values.end(), value) - values.begin());
        }
    }
    for (std::size_t i = 0; feature.has_residues && i < moduli_.size(); ++i) {
        for (const std::int64_t value : values) coded.residues.push_back(floor_mod(value, moduli_[i]));
    }
    return coded;
}

void AtomSpace::offer_atoms(const Sides& sides, AtomJudge& judge) const {
    Histogram histogram(*this, sides, judge);
    for (std::size_t feature = 0; feature < features_.size(); ++feature) histogram.offer_atoms_of(feature);
}

Rows AtomSpace::accepted(const Atom& atom, const Rows& rows) const {
    Rows kept;
    std::copy_if(rows.begin(), rows.end(), std::back_inserter(kept),
                 [&](std::uint32_t row) { return atom.accepts(value(atom.feature, row)); });
    return kept;
}

Term AtomSpace::term(const Atom& atom) const {
    const auto& [left, right, cost, has_residues] = feature(atom.feature);
    if (left.is_condition()) return atom.accepts(1) ? left : !left;
    if (atom.test == Atom::Test::Residue) {
        Numbers residues;
        for (std::uint64_t rest = atom.residues; rest != 0; rest &= rest - 1)
            residues.push_back(std::countr_zero(rest));
        return has_residue(left - right, atom.number, residues);
    }
    const Term bound = right.is_constant() ? Term(atom.number) : plus(right, atom.number);
    switch (atom.test) {
        case Atom::Test::AtMost: return atom.number == -1 ? less_than(left, right) : at_most(left, bound);
        case Atom::Test::AtLeast: return atom.number == 1 ? less_than(right, left) : at_least(left, bound);
        case Atom::Test::Equal: return equation(left, bound);
        default: return !equation(left, bound);
    }
}

}  // namespace grundy::proof
