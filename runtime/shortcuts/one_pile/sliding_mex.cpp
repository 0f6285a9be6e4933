// A table of SG values when the options form an interval, in O(log n) a pile however many the moves are.
//
// Condition, checked at each pile as the table grows: the highest option never falls.
// Theorem: among the piles up to the highest option, note where each value last came. The mex of the options is then
// the least value that last came before the lowest option.

#include <algorithm>

#include "base/buffer.h"
#include "runtime/shortcuts/recognisers.h"

namespace grundy::one_pile {
namespace {

/// A segment tree of minima over the place where each value last came.
class LastPlaces {
public:
    void note(std::size_t value, std::int32_t place) {
        while (value + 1 >= leaves()) widen();
        std::size_t node = leaves() + value;
        for (tree_[node] = place; (node /= 2) > 0;) tree_[node] = std::min(tree_[2 * node], tree_[2 * node + 1]);
    }

    [[nodiscard]] std::uint32_t least_value_missing_from(std::int32_t place) const {
        std::size_t node = 1;
        while (node < leaves()) node = 2 * node + (tree_[2 * node] < place ? 0 : 1);
        return node - leaves();
    }

private:
    static constexpr std::int32_t kNever = -1;

    [[nodiscard]] std::size_t leaves() const { return tree_.size() / 2; }

    void widen() {
        reserve_memory(2 * tree_.size(), sizeof(std::int32_t));
        std::vector<std::int32_t> wider(2 * tree_.size(), kNever);
        std::copy_n(&tree_[leaves()], leaves(), &wider[tree_.size()]);
        for (std::size_t node = tree_.size() - 1; node > 0; --node)
            wider[node] = std::min(wider[2 * node], wider[2 * node + 1]);
        tree_ = std::move(wider);
    }

    std::vector<std::int32_t> tree_{kNever, kNever};  // The last leaf is always kNever.
};

class SlidingMex final : public IntervalMethod {
public:
    using IntervalMethod::IntervalMethod;

    [[nodiscard]] Evidence evidence() const override {
        return evidence_for("a sliding mex", "The options form an interval.",
                            "So its mex is the least value that last came before the interval, which a tree finds "
                            "without visiting the moves.");
    }

    [[nodiscard]] std::optional<AnswerView> sg_view() const override {
        if (!rule().pile.is_plain() || !rule().floor.is_small()) return std::nullopt;
        return AnswerView{{values_.begin(), sizeof(values_[0]), {rule().floor.as_small()}, {std::ssize(values_)}, {1}},
                          0};
    }

private:
    [[nodiscard]] std::int32_t place_of(const Integer& size) const { return (size - rule().floor).as_small(); }

    std::optional<Integer> value_of(const Integer& size) override {
        constexpr std::int64_t kLargestTable = 200'000'000;
        const Integer last = size - rule().floor;
        if (last >= kLargestTable || !fits_in_memory(last - std::ssize(values_), sizeof(values_[0])))
            return std::nullopt;
        while (last >= std::ssize(values_)) {
            if (!add_value()) return std::nullopt;
        }
        return values_[last.as_small()];
    }

    bool add_value() {
        poll_budget();
        const Span options = rule().options(rule().floor + std::ssize(values_));
        if (options.is_empty()) return values_.push(0), true;
        const std::int32_t highest = place_of(options.last);
        if (highest + 1 < noted_) return false;
        for (; noted_ <= highest; ++noted_) last_places_.note(values_[noted_], noted_);
        values_.push(last_places_.least_value_missing_from(place_of(options.first)));
        return true;
    }

    std::vector<Span> sizes_worth(const Integer& size, const Integer& value) override {
        std::vector<Span> sizes;
        const Span options = rule().options(size);
        for (std::int32_t place = place_of(options.first), last = place_of(options.last); place <= last; ++place) {
            if (value == values_[place]) sizes.push_back({rule().floor + place, rule().floor + place});
        }
        return sizes;
    }

    Buffer<std::uint32_t> values_;  // From the floor up.
    LastPlaces last_places_;
    std::int32_t noted_ = 0;
};

}  // namespace

std::unique_ptr<Method> recognise_sliding_mex(const Rulebook& rules) {
    return rules.interval ? std::make_unique<SlidingMex>(rules.interval) : nullptr;
}

}  // namespace grundy::one_pile
