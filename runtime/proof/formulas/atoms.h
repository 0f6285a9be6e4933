#pragma once

// The simplest conditions: a feature compared with a number, or its residue tested. One pass over the examples counts
// them by the feature's value, and every atom of that feature is judged from those counts.

#include <cstdint>
#include <vector>

#include "runtime/proof/formulas/vocabulary.h"

namespace grundy::proof {

struct Atom {
    enum class Test : std::uint8_t { AtMost, AtLeast, Equal, Unequal, Residue };
    std::size_t feature = 0;
    Test test = Test::Equal;
    std::int64_t number = 0;     // For Residue, the modulus.
    std::uint64_t residues = 0;  // A bit for each that passes.
    double cost = 0;

    [[nodiscard]] bool accepts(std::int64_t value) const;
};

using Rows = std::vector<std::uint32_t>;

/// The rows at which a condition should be true, and those at which it should be false.
struct Sides {
    Rows wanted, unwanted;
};

/// The rows whose label is 0 are the unwanted ones.
Sides sides_of(const Numbers& labels);

/// How many rows of each side an atom accepts.
struct Tally {
    std::int32_t wanted = 0, unwanted = 0;

    Tally& operator+=(const Tally& other) {
        wanted += other.wanted;
        unwanted += other.unwanted;
        return *this;
    }
    Tally operator-(const Tally& other) const { return {wanted - other.wanted, unwanted - other.unwanted}; }
};

/// Receives the atoms of one feature after another.
class AtomJudge {
public:
    /// Atoms that accept fewer wanted rows are not offered.
    std::int32_t least_wanted = 1;

    virtual void consider(const Atom& atom, const Tally& tally) = 0;
    virtual void end_feature() = 0;

protected:
    ~AtomJudge() = default;
};

/// A vocabulary, evaluated at some points. Of features that agree at all of them only the cheapest is kept.
class AtomSpace {
public:
    AtomSpace(const Vocabulary& vocabulary, const Columns& points);

    [[nodiscard]] std::size_t feature_count() const { return features_.size(); }
    [[nodiscard]] const Feature& feature(std::size_t index) const { return features_[index].feature; }
    [[nodiscard]] std::int64_t value(std::size_t feature, std::uint32_t row) const {
        return features_[feature].values[features_[feature].codes[row]];
    }
    /// A feature's place in the vocabulary, which unlike its index is the same at any points.
    [[nodiscard]] std::size_t place_of(std::size_t feature) const { return places_[feature]; }
    /// The reverse, for a feature that was kept at some of these points.
    [[nodiscard]] std::size_t feature_at(std::size_t place) const;
    [[nodiscard]] const Numbers& moduli() const { return moduli_; }

    /// Offers the atoms that accept some of the wanted rows and reject some of the unwanted.
    void offer_atoms(const Sides& sides, AtomJudge& judge) const;
    [[nodiscard]] Rows accepted(const Atom& atom, const Rows& rows) const;
    [[nodiscard]] Term term(const Atom& atom) const;

private:
    struct CodedFeature {
        Feature feature;
        Numbers values;                      // Distinct and ascending.
        std::vector<std::uint16_t> codes;    // For each row, an index into `values`.
        std::vector<std::uint8_t> residues;  // For each value, by each modulus.
    };
    class Histogram;

    [[nodiscard]] CodedFeature encode(const Feature& feature, const Numbers& column) const;

    std::vector<CodedFeature> features_;
    std::vector<std::size_t> places_;  // Ascending.
    Numbers moduli_;
};

}  // namespace grundy::proof
