// Nim with splitting: a move may take any amount from the pile, and there are other moves that split it.
//
// Theorem. If every other move takes something too, a pile n has the value n, as in Nim: a Nim-sum is at most the sum,
// so no split reaches n. If instead the one other move splits the pile in two and takes nothing, the game is Lasker's
// Nim, where the piles 4k + 3 and 4k + 4 exchange their values and the others keep theirs. Both games are tame: each
// pile from 2 up has moves to 0 and to 1, which gives it one value of at least 2 in both kinds of play.
//
// Conditions: one pile that takes every size from 0 up, and those cuts at every size (split_moves.h).
#include <algorithm>

#include "base/budget.h"
#include "runtime/shortcuts/recognisers.h"

namespace grundy {
namespace {

using splitting::Cut;

/// What the value of a positive pile exceeds it by. Exchanging twice changes nothing, so this also leads back.
int lasker_shift(const Integer& pile) { return pile % 4 == 3 ? 1 : pile % 4 == 0 ? -1 : 0; }

/// The numbers x with x + (x ^ nim_sum) = sum: the bits that both have are fixed, and those of nim_sum are shared out.
std::vector<Integer> summands_with_nim_sum(const Integer& sum, const Integer& nim_sum, Wanted wanted) {
    const Integer both = (sum - nim_sum) / 2;
    if (both < 0 || (sum - nim_sum) % 2 != 0 || (both ^ nim_sum) != both + nim_sum) return {};
    std::vector<Integer> found{both};
    // If any one will do, four are enough, since only the first and the last can stand for an empty pile.
    for (Integer bit = 1; bit <= nim_sum && (wanted == Wanted::All || found.size() < 4); bit *= 2) {
        poll_budget();
        if ((nim_sum ^ bit) > nim_sum) continue;
        constexpr std::size_t kBytesPerSummand = 400;
        reserve_memory(found.size(), kBytesPerSummand);
        for (std::size_t i = 0, count = found.size(); i < count; ++i) found.push_back(found[i] + bit);
    }
    return found;
}

class LaskerMethod final : public Method {
public:
    LaskerMethod(const Game& game, splitting::SplitRule cuts, bool is_lasker)
        : game_(game), cuts_(std::move(cuts)), is_lasker_(is_lasker) {}

    [[nodiscard]] Evidence evidence() const override {
        if (is_lasker_) {
            return {"Lasker's Nim",
                    {"A move takes any amount or splits the pile in two."},
                    {"So a pile has its size as its value, except that 4k + 3 and 4k + 4 exchange theirs."}};
        }
        return {"Nim with splitting",
                {"A move may take any amount, and every split takes something too."},
                {"No Nim-sum exceeds the sum, so a pile has its size as its value."}};
    }

    std::optional<Integer> sg(Values coordinates) override {
        return coordinates[0].is_int() ? std::optional(exchanged(Integer(coordinates[0]))) : std::nullopt;
    }

    std::optional<Options> options_with_sg(Values coordinates, const Integer& sg, Wanted wanted) override {
        if (!coordinates[0].is_int()) return std::nullopt;
        const Integer pile(coordinates[0]), rest = exchanged(sg);
        const auto splits_after_taking = [](const Cut& cut) { return cut.parts >= 2 && cut.least > 0; };
        // There are then about as many options as the pile is large, so the solver may as well go through the moves.
        if (wanted == Wanted::All && rest < pile && std::ranges::any_of(cuts_, splits_after_taking)) {
            return std::nullopt;
        }
        Options options;
        for (const Cut& cut : cuts_) {
            const Integer taken = pile - rest;
            const bool may_take = taken >= cut.least && (cut.most == splitting::kEndless || taken <= cut.most) &&
                                  (taken - cut.least) % cut.step == 0;
            if (may_take && cut.parts == 0 && rest == 0) options.push_back(option_of(cut, game_, {}));
            if (may_take && cut.parts == 1 && rest > 0) options.push_back(option_of(cut, game_, {rest}));
            if (cut.least == 0) add_splits(cut, pile, sg, wanted, options);
        }
        return options;
    }

    std::optional<bool> is_fickle(Values coordinates) override {
        return coordinates[0].is_int() ? std::optional(Integer(coordinates[0]) <= 1) : std::nullopt;
    }

    std::optional<Period> period(const Integer& /*limit*/) override {
        return is_lasker_ ? Period{4, 4, 1} : Period{1, 1, 0};
    }

private:
    [[nodiscard]] Integer exchanged(const Integer& number) const {
        return is_lasker_ && number > 0 ? number + lasker_shift(number) : number;
    }

    /// The last two bits of the parts' values tell how their sum differs from the pile.
    void add_splits(const Cut& cut, const Integer& pile, const Integer& sg, Wanted wanted, Options& options) const {
        for (int low = 0; low < 4; ++low) {
            const Integer other_low = sg % 4 ^ low;
            const Integer high_sum = pile - lasker_shift(low) - lasker_shift(other_low) - low - other_low;
            if (high_sum % 4 != 0) continue;
            for (const Integer& high : summands_with_nim_sum(high_sum / 4, sg / 4, wanted)) {
                poll_budget();
                const Integer part = 4 * high + low + lasker_shift(low);
                if (part > 0 && part < pile) options.push_back(option_of(cut, game_, {part, pile - part}));
            }
        }
    }

    const Game& game_;
    splitting::SplitRule cuts_;
    bool is_lasker_;
};

}  // namespace

std::unique_ptr<Method> recognise_lasker(const Rulebook& rules) {
    if (!rules.splits || rules.splits->least_pile != 0) return nullptr;
    splitting::SplitRule cuts = rules.splits->cuts;
    for (Cut& cut : cuts) cut.empty_piles = 0;  // They make no difference to the values.
    const auto has_cut = [&](const auto& test) { return std::ranges::any_of(cuts, test); };
    for (const int parts : {0, 1}) {
        if (!has_cut([&](const Cut& cut) { return cut == Cut{1, splitting::kEndless, 1, parts}; })) return nullptr;
    }
    const bool is_lasker = has_cut([](const Cut& cut) { return cut.least == 0; });
    if (is_lasker && has_cut([](const Cut& cut) { return cut.parts >= 2 && cut != Cut{.parts = 2}; })) return nullptr;
    return std::make_unique<LaskerMethod>(rules.subject.game, rules.splits->cuts, is_lasker);
}

}  // namespace grundy
