#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/shortcuts/one_pile/amounts.h"
#include "runtime/shortcuts/one_pile/pile.h"

namespace grundy::one_pile {

/// first, first + step, ... as far as `last`, if there is one.
struct Progression {
    Integer first;
    std::optional<Integer> last;
    Integer step = 1;
};

/// A subtraction game: a move takes scale * s for any s in a fixed set, and is legal exactly if that leaves at least
/// `floor`. So the pile plays as a heap of (size - floor) // scale from which any s may be taken.
struct Subtraction {
    Pile pile;
    Integer floor = 0, scale = 1;
    /// The amounts s, which are positive. Those with step 1 neither touch nor overlap, and are in ascending order.
    std::vector<Progression> progressions = {};
    /// The amounts that form no progressions, such as the primes.
    std::vector<std::pair<Amounts, Taken>> irregular = {};

    [[nodiscard]] bool is_made_of_intervals() const;
    /// No amount is greater; nothing if the set may be endless.
    [[nodiscard]] std::optional<Integer> upper_bound() const;
    /// Ascending. It raises what errors reading a `sequence` that far does.
    [[nodiscard]] std::vector<std::int64_t> members_up_to(std::int64_t most) const;
};

std::optional<Subtraction> as_subtraction(const PileRules& rules);

/// What all subtraction games share: a subclass gives the SG values of heaps, and this class turns them into answers
/// about positions.
///
/// Misère play of a single heap needs nothing more. With a the least amount, the heaps below a are N and lead nowhere,
/// so the misère P heaps are the normal ones moved up by a; by Ferguson's pairing, those are the heaps of value 1.
/// Since each heap of value 0 that has a move has one to value 1, every heap is tame, and is fickle if it can be.
class SubtractionMethod : public Method {
public:
    explicit SubtractionMethod(Subtraction game) : game(std::move(game)) {}

    [[nodiscard]] Evidence evidence() const final;
    std::optional<Integer> sg(Values coordinates) final;
    std::optional<Outcome> outcome(Values coordinates, Play play) override;
    std::optional<Options> options_with_sg(Values coordinates, const Integer& sg, Wanted wanted) override;
    std::optional<Options> losing_options(Values coordinates, Play play, Wanted wanted) final;
    std::optional<bool> is_fickle(Values coordinates) final;
    std::optional<Period> period(const Integer& limit) final;
    std::optional<SgCounts> sg_counts(const Integer& first, const Integer& last, const Integer& step) final;

protected:
    [[nodiscard]] std::optional<Integer> heap_in(Values coordinates) const;
    /// The view of a table of the values of heaps, if positions are numbered as heaps are.
    [[nodiscard]] std::optional<AnswerView> view_of(DenseView table) const;

    const Subtraction game;

private:
    [[nodiscard]] virtual Evidence evidence_for_heaps() const = 0;
    virtual std::optional<Integer> value_of(const Integer& heap) = 0;
    /// Asked only after value_of(heap) has answered.
    virtual std::vector<Span> options_worth(const Integer& heap, const Integer& value) = 0;
    virtual std::optional<Period> period_of_heaps(const Integer& limit) = 0;
    /// Only for periods that are too long to go through.
    virtual std::optional<SgCounts> counts_of_heaps(const Span& /*heaps*/) { return std::nullopt; }

    Play last_play_ = Play::Normal;  // Of the last question, which the evidence is about.
};

}  // namespace grundy::one_pile
