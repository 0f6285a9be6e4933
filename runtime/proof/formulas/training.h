#pragma once

#include <optional>
#include <random>
#include <set>

#include "runtime/proof/formulas/vocabulary.h"

namespace grundy::proof {

/// Fits formulas to a sample of a table, and adds to the sample the positions at which they prove wrong.
class Training {
public:
    /// `extra` are further examples that any formula must get right.
    Training(const Table& table, const Examples& extra);

    /// A formula that is right everywhere and costs less than `most_cost`. Unless this is the last chance of
    /// one, it gives up at the first sign of failure.
    std::optional<Fit> fit(const Vocabulary& vocabulary, double most_cost, bool is_last_chance);

    [[nodiscard]] const Examples& all() const { return all_; }

private:
    void add_with_neighbour(const Numbers& point);
    void add(const Numbers& point);

    const Table& table_;
    Examples all_, sample_;
    std::set<Numbers> sampled_;
    std::minstd_rand random_;
};

}  // namespace grundy::proof
