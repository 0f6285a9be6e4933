// Take-and-split games: octal games such as Kayles and Dawson's chess, Grundy's game, and the like. The values come
// from a table (splitting/two_part_recurrence.cpp) until it proves a period (splitting/guy_smith.h).
//
// Conditions: one pile that takes every size from 0 or 1 up, and the same cuts at every size (split_moves.h).
#include <fmt/core.h>

#include <algorithm>

#include "base/budget.h"
#include "runtime/shortcuts/recognisers.h"
#include "runtime/shortcuts/splitting/split_table.h"
#include "runtime/value/collections/iterate.h"

namespace grundy {
namespace {

using splitting::Cut;
using splitting::Nimber;
using splitting::Pile;

class TakeAndSplitMethod final : public Method {
public:
    TakeAndSplitMethod(const Game& game, const SplitRules& rules)
        : game_(game), least_pile_(rules.least_pile), table_(rules.cuts) {}

    [[nodiscard]] Evidence evidence() const override {
        const std::string condition =
            "The same amounts may be taken, and the rest split in the same ways, at every size.";
        const auto& period = table_.period();
        if (!period) {
            return {"a table for a take-and-split game",
                    {condition},
                    {fmt::format("No period follows from the {} piles worked out so far.", table_.size())}};
        }
        return {
            fmt::format("a period of {} from pile {}, by the theorem of Guy and Smith", period->period, period->start),
            {condition},
            {fmt::format("So a period that holds for the first {} piles holds for ever.", period->piles_needed)}};
    }

    std::optional<Integer> sg(Values coordinates) override {
        if (!reach(coordinates[0])) return std::nullopt;
        return value_of(Integer(coordinates[0]));
    }

    std::optional<Options> options_with_sg(Values coordinates, const Integer& sg, Wanted wanted) override {
        const auto leaves_many = [](const Cut& cut) { return cut.parts > 2; };
        if (std::ranges::any_of(table_.rule(), leaves_many) || !reach(coordinates[0])) return std::nullopt;
        const Integer pile(coordinates[0]);
        Options options;
        for (const Cut& cut : table_.rule()) {
            for (Pile taken = cut.least; taken <= cut.most && taken <= pile; taken += cut.step) {
                poll_budget();
                add_options(cut, pile - taken, sg, wanted, options);
                if (wanted == Wanted::Any && !options.empty()) return options;
            }
        }
        return options;
    }

    std::optional<Period> period(const Integer& limit) override {
        const Progress progress = show_progress();
        const auto found = table_.find_period(std::clamp<Integer>(limit, 0, Value::kMaxSmall).as_small());
        if (!found) return std::nullopt;
        return Period{found->period, 0, std::max(found->start, least_pile_)};
    }

    [[nodiscard]] std::optional<AnswerView> sg_view() const override {
        // Whoever reads a view takes each of its cells for a position within the bounds.
        DenseView view = table_.view();
        if (table_.size() < least_pile_) return std::nullopt;
        view.cells = static_cast<char*>(view.cells) + least_pile_ * view.cell_bytes;
        view.low[0] = least_pile_;
        view.extent[0] -= least_pile_;
        return AnswerView{view, 0};
    }

private:
    /// A pile that no table can reach gets a few seconds' search for a period; `period` can be asked to go further.
    static constexpr Pile kEffortForPeriod = 3'000'000'000;
    static constexpr std::size_t kBytesPerPile = 8;
    static constexpr std::size_t kBytesPerOption = 200;

    [[nodiscard]] Progress show_progress() const {
        return Progress(
            [this] { return fmt::format("solving {}: {} piles so far", game_.signature->name, table_.size()); });
    }

    /// Makes the table know this pile, if it can.
    bool reach(const Value& pile) {
        if (!pile.is_int()) return false;
        if (table_.period() || Integer(pile) < table_.size()) return true;
        const Progress progress = show_progress();
        if (Integer(pile) > static_cast<std::int64_t>(memory_limit() / kBytesPerPile)) {
            table_.seek_period(kEffortForPeriod);
            return table_.period().has_value();
        }
        // A little further, so that a loop of questions mostly reads the table.
        table_.grow_to(std::max(pile.as_small() + 1, table_.size() + table_.size() / 128 + 16));
        return true;
    }

    [[nodiscard]] Nimber value_of(const Integer& pile) const {
        const auto& period = table_.period();
        if (pile.is_small() || !period) return table_[pile.as_small()];
        return table_[period->start + ((pile - period->start) % period->period).as_small()];
    }

    void add_options(const Cut& cut, const Integer& rest, const Integer& sg, Wanted wanted, Options& options) {
        if (cut.parts == 0 && rest == 0 && sg == 0) options.push_back(option_of(cut, game_, {}));
        if (cut.parts == 1 && rest > 0 && sg == value_of(rest)) options.push_back(option_of(cut, game_, {rest}));
        if (cut.parts != 2) return;

        // Once the smaller part is past the start of a period, so is the larger, and their Nim-sum repeats.
        const auto& period = table_.period();
        const Integer half = (cut.unequal ? rest - 1 : rest) / 2;
        const Integer last = period ? std::min<Integer>(half, period->start + period->period) : half;
        for (Pile first = 1; first <= last; ++first) {
            poll_budget();
            if (sg != (table_[first] ^ value_of(rest - first))) continue;
            const bool repeats = wanted == Wanted::All && period && first > period->start;
            const Pile step = repeats ? period->period : 1;
            const Integer count = repeats ? (half - first) / step + 1 : 1;
            reserve_memory(size_to_allocate(count), kBytesPerOption);
            for (Pile turn = 0; turn < count; ++turn) {
                poll_budget();
                options.push_back(option_of(cut, game_, {first + turn * step, rest - (first + turn * step)}));
            }
            if (wanted == Wanted::Any) return;
        }
    }

    const Game& game_;
    Pile least_pile_;
    splitting::SplitTable table_;
};

}  // namespace

std::unique_ptr<Method> recognise_take_and_split(const Rulebook& rules) {
    return rules.splits ? std::make_unique<TakeAndSplitMethod>(rules.subject.game, *rules.splits) : nullptr;
}

}  // namespace grundy
