// The rules of an octal game or its like, for the solver's misère theory. See guy_smith.h for the theorem.
#include "runtime/solve/cuts.h"

#include <algorithm>

#include "base/allowance.h"
#include "base/budget.h"
#include "runtime/schema/read.h"
#include "runtime/shortcuts/registry.h"
#include "runtime/shortcuts/rules/split_moves.h"
#include "runtime/shortcuts/splitting/guy_smith.h"
#include "runtime/value/collections/iterate.h"

namespace grundy {
namespace {

using splitting::Cut;

class CutsOfGame final : public Cuts {
public:
    CutsOfGame(const Game& game, splitting::SplitRule cuts) : game_(game), cuts_(std::move(cuts)) {}

    [[nodiscard]] bool splits() const override {
        return std::ranges::any_of(cuts_, [](const Cut& cut) { return cut.parts >= 2; });
    }

    [[nodiscard]] std::int64_t piles_needed(PileCycle cycle) const override {
        return splitting::piles_needed(cuts_, cycle.period, cycle.start);
    }

    [[nodiscard]] std::optional<Options> options_that(const Integer& pile, PileCycle cycle, Wanted wanted,
                                                      const std::function<bool(const Value&)>& passes) const override {
        Options options;
        std::vector<Integer> piles;
        for (const Cut& cut : cuts_) {
            const auto goes_on = [&] {
                Value option = option_of(cut, game_, piles);
                if (!passes(option)) return true;
                options.push_back(std::move(option));
                if (wanted == Wanted::Any) return false;
                if (piles.size() < 2 || piles[piles.size() - 2] < cycle.start) return true;
                // The last two piles can trade periods in so many ways, and the caller will have to list them all.
                const Integer trades = (piles.back() - piles[piles.size() - 2]) / (2 * cycle.period);
                reserve_memory(size_to_allocate(trades), sizeof(Move));
                return false;
            };
            for (splitting::Pile taken = cut.least; taken <= cut.most && taken <= pile; taken += cut.step) {
                if (share_out(cut, pile - taken, cycle.start + cycle.period, piles, goes_on)) continue;
                return wanted == Wanted::Any ? std::optional(options) : std::nullopt;
            }
        }
        return options;
    }

private:
    /// Adds ascending piles that hold `rest` in each way, for as long as `goes_on` returns true. All but the last stay
    /// below `bound`, since whole periods can be handed to the last.
    static bool share_out(const Cut& cut, const Integer& rest, std::int64_t bound, std::vector<Integer>& piles,
                          const std::function<bool()>& goes_on) {
        poll_budget();
        const std::int64_t missing = cut.parts - std::ssize(piles);
        if (missing == 0) return rest != 0 || goes_on();
        const Integer least = piles.empty() ? 1 : piles.back() + (cut.unequal ? 1 : 0);
        const Integer most = missing == 1 ? rest : std::min<Integer>(rest / missing, bound - 1);
        for (Integer next = missing == 1 ? std::max(least, rest) : least; next <= most; next += 1) {
            piles.push_back(next);
            if (!share_out(cut, rest - next, bound, piles, goes_on)) return false;
            piles.pop_back();
        }
        return true;
    }

    const Game& game_;
    const splitting::SplitRule cuts_;
};

}  // namespace

std::shared_ptr<const Cuts> read_cuts(const Subject& subject) {
    const std::optional<schema::Schema> schema = schema::read_schema(subject.machine, subject.game);
    std::optional<SplitRules> rules;
    if (schema) try_within({}, OnError::GiveUp, [&] { rules = read_split_rules(*schema); });
    if (!rules || !splitting::can_prove_period(rules->cuts)) return nullptr;
    return std::make_shared<CutsOfGame>(subject.game, std::move(rules->cuts));
}

}  // namespace grundy
