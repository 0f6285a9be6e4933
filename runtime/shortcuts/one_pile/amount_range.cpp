// Take any amount from a to b, or from a up.
//
// Condition: the subtraction set is one interval.
// Theorem: sg(n) = (n mod (a + b)) // a, or n // a if there is no b. Modulo a + b, the options of n are all heaps but
// those within a - 1 of n. So they miss n's own block of a heaps, and meet every block before it.

#include <fmt/core.h>

#include <algorithm>

#include "runtime/shortcuts/recognisers.h"
#include "runtime/value/print/print.h"

namespace grundy::one_pile {
namespace {

class AmountRange final : public SubtractionMethod {
public:
    AmountRange(const Subtraction& rules, const Progression& amounts)
        : SubtractionMethod(rules), least_(amounts.first), most_(amounts.last) {}

private:
    [[nodiscard]] Evidence evidence_for_heaps() const override {
        const std::string least = brief(least_.value()), divided = least_ == 1 ? "" : " // " + least;
        if (!most_)
            return {"a Nim heap", {"Any amount from " + least + " up may be taken."}, {"So sg(n) = n" + divided + "."}};
        return {"Bash's formula",
                {fmt::format("Exactly the amounts {}..{} may be taken.", least, brief(most_->value()))},
                {fmt::format("So sg(n) = n % {}{}.", brief((least_ + *most_).value()), divided)}};
    }

    std::optional<Integer> value_of(const Integer& heap) override {
        const Integer place = most_ ? heap % (least_ + *most_) : heap;
        return least_ == 1 ? place : place / least_;
    }

    std::vector<Span> options_worth(const Integer& heap, const Integer& value) override {
        const Integer first = value * least_;
        if (!most_) return {overlap({first, first + least_ - 1}, {0, heap - least_})};
        const Span reach{std::max<Integer>(heap - *most_, 0), heap - least_};
        const Integer length = least_ + *most_, last = std::min(first + least_, length) - 1;
        const Integer base = heap - heap % length, earlier = base - length;
        return {overlap({earlier + first, earlier + last}, reach), overlap({base + first, base + last}, reach)};
    }

    std::optional<Period> period_of_heaps(const Integer& /*limit*/) override {
        return most_ ? Period{least_ + *most_, 0, 0} : Period{least_, 1, 0};
    }

    std::optional<SgCounts> counts_of_heaps(const Span& heaps) override {
        SgCounts counts;
        // The places in one period come in blocks of one value, all whole but perhaps the first and the last.
        const auto add = [&](const Span& places, const Integer& times) {
            const Integer low = places.first / least_, high = places.last / least_;
            counts.push_back({low, low, times * (std::min(places.last + 1, (low + 1) * least_) - places.first)});
            if (high > low) counts.push_back({high, high, times * (places.last + 1 - high * least_)});
            if (high > low + 1) counts.push_back({low + 1, high - 1, times * least_});
        };
        const Integer length = most_ ? least_ + *most_ : heaps.last + 1;
        const Integer whole_periods = heaps.last / length - heaps.first / length - 1;
        add({heaps.first % length, whole_periods < 0 ? heaps.last % length : length - 1}, 1);
        if (whole_periods > 0) add({0, length - 1}, whole_periods);
        if (whole_periods >= 0) add({0, heaps.last % length}, 1);
        return counts;
    }

    Integer least_;
    std::optional<Integer> most_;
};

}  // namespace

std::unique_ptr<Method> recognise_amount_range(const Rulebook& rules) {
    const std::optional<Subtraction>& game = rules.subtraction;
    if (!game || !game->is_made_of_intervals() || game->progressions.size() != 1) return nullptr;
    return std::make_unique<AmountRange>(*game, game->progressions[0]);
}

}  // namespace grundy::one_pile
