// Move to any of the piles just below, when the SG values come in long runs, as in "add 1..c * c up to a capacity".
//
// Conditions: the amounts start at 1, and the lowest option never falls as the pile grows.
// Theorem: if sg(n) = v, then sg(n + j) = v + j for as long as the piles that gave n the values below v, and n itself,
// stay within reach, and v + j is not the value of one of n's options.

#include <algorithm>

#include "runtime/shortcuts/recognisers.h"

namespace grundy::one_pile {
namespace {

class ValueRuns final : public IntervalMethod {
public:
    explicit ValueRuns(const SharedRule& rule) : IntervalMethod(rule), runs_{{{rule->floor, rule->floor}, 0}} {}

    [[nodiscard]] Evidence evidence() const override {
        return evidence_for("runs of SG values", "The options form an interval that only slides one way.",
                            "So the values rise by 1 from pile to pile until a needed one slides out, and each such "
                            "run is found by bisection.");
    }

    std::optional<SgCounts> sg_counts(const Integer& first, const Integer& last, const Integer& step) override {
        if (step != 1 || !sg({&first.value(), 1}) || !sg({&last.value(), 1})) return std::nullopt;
        const Span sizes = rule().pile.counts_up ? Span{-last, -first} : Span{first, last};
        SgCounts counts;
        const Span below_floor = overlap(sizes, {sizes.first, rule().floor - 1});
        if (!below_floor.is_empty()) counts.push_back({0, 0, below_floor.last - below_floor.first + 1});
        for (const Run& part : parts_within(sizes)) counts.push_back({part.value, part.value_at(part.sizes.last), 1});
        return counts;
    }

private:
    /// sg(sizes.first + j) = value + j.
    struct Run {
        Span sizes;
        Integer value;

        [[nodiscard]] Integer value_at(const Integer& size) const { return value + size - sizes.first; }
    };

    std::optional<Integer> value_of(const Integer& size) override {
        // Where runs are short, another method is quicker.
        const auto most_runs = static_cast<std::size_t>(32 + 8 * bit_length(size - rule().floor));
        while (runs_.back().sizes.last < size) {
            if (runs_.size() > most_runs) return std::nullopt;
            runs_.push_back(run_from(runs_.back().sizes.last + 1, size));
        }
        return parts_within({size, size})[0].value;
    }

    std::vector<Span> sizes_worth(const Integer& size, const Integer& value) override {
        std::vector<Span> sizes;
        for (const Run& part : parts_within(rule().options(size))) {
            const Integer place = part.sizes.first + value - part.value;
            if (part.sizes.contains(place)) sizes.push_back({place, place});
        }
        return sizes;
    }

    [[nodiscard]] std::vector<Run> parts_within(const Span& sizes) const {
        std::vector<Run> parts;
        if (sizes.is_empty()) return parts;
        auto run =
            std::partition_point(runs_.begin(), runs_.end(), [&](const Run& r) { return r.sizes.last < sizes.first; });
        for (; run != runs_.end() && run->sizes.first <= sizes.last; ++run) {
            const Span common = overlap(run->sizes, sizes);
            parts.push_back({common, run->value_at(common.first)});
        }
        return parts;
    }

    /// The options of one pile all have different values, since each of them can move to those before it.
    [[nodiscard]] Run run_from(const Integer& size, Integer last) const {
        std::vector<Run> parts = parts_within(rule().options(size));
        std::ranges::sort(parts, {}, &Run::value);
        Integer value = 0, oldest_needed = size;
        for (const Run& part : parts) {
            if (part.value > value) {
                last = std::min(last, size + part.value - value - 1);
                break;
            }
            value = part.value_at(part.sizes.last) + 1;
            oldest_needed = std::min(oldest_needed, part.sizes.first);
        }
        const auto reaches_all = [&](const Integer& n) { return rule().lowest_option(n) <= oldest_needed; };
        return {{size, reaches_all(last) ? last : last_where({size, last}, reaches_all)}, value};
    }

    std::vector<Run> runs_;
};

}  // namespace

std::unique_ptr<Method> recognise_value_runs(const Rulebook& rules) {
    const SharedRule& rule = rules.interval;
    return rule && rule->starts_at_one() && rule->lowest_option_rises ? std::make_unique<ValueRuns>(rule) : nullptr;
}

}  // namespace grundy::one_pile
