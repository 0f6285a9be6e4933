#include "runtime/proof/formulas/search.h"

#include <algorithm>

#include "base/shared_time.h"
#include "runtime/proof/arithmetic/split_text.h"
#include "runtime/proof/formulas/lines.h"
#include "runtime/proof/formulas/periods.h"
#include "runtime/proof/formulas/training.h"

namespace grundy::proof {
namespace {

constexpr double kMostCost = 320;
/// A formula this cheap ends the search.
constexpr double kPlainEnough = 24;
/// A linear formula can be proved, so it is preferred to one that is a little shorter.
constexpr double kNonlinearPenalty = 12;
/// Odd coefficients and moduli can fit by coincidence, in a way that is hard to read and to prove.
constexpr double kRichPenalty = 1.4;
/// Once there is a formula, the rest of the time is kept for its test and its proof.
constexpr double kShareForBetterFormula = 0.9;
constexpr std::int64_t kMostCases = 16;
constexpr std::size_t kCellsOfLargeTable = 1 << 16;

/// The value from which on the axis no longer matters, or the last that it has, if there are only a few before.
std::optional<std::int64_t> last_case(const Table& table, int axis) {
    const Side& side = table.box[axis];
    if (side.is_parameter) return std::nullopt;
    if (side.is_whole && side.length() <= kMostCases) return side.high;
    const Numbers final_cells = table.slice(axis, side.high).cells;
    std::int64_t last = side.high;
    while (last > side.low && table.slice(axis, last - 1).cells == final_cells) --last;
    return last - side.low < std::min(kMostCases, side.length() / 2) ? std::optional(last) : std::nullopt;
}

class FormulaSearch {
public:
    FormulaSearch(const Table& table, const Examples& extra)
        : table_(table), extra_(extra), training_(table, extra), ingredients_(table) {}

    std::optional<Fit> run() {
        keep(fit_period(table_));
        keep(fit_lines(table_, ingredients_));
        if (ingredients_.coordinates.size() > 2) keep(fit_slices(table_));
        if (best_) period_ = common_modulus(best_->formula);
        if (table_.holds_sg) in_time([&] { keep(fit_xor_of_axes()); });
        in_time([&] { keep(fit_with(plain_vocabulary(ingredients_), cost_to_beat())); });
        if (!is_done()) in_time([&] { keep(fit_cases()); });
        // Extra examples come from a linear formula that failed far out. Only a coincidence would bend it there.
        if (!is_done() && extra_.labels.empty()) in_time([&] { keep(fit_nonlinear()); });
        if (!is_done()) in_time([&] { fit_rich(); });
        return best_;
    }

private:
    void in_time(const std::function<void()>& search) {
        is_late_ = is_late_ || !try_with_share(best_ ? kShareForBetterFormula : 1, search);
    }

    [[nodiscard]] bool is_done() const { return best_ && best_->cost <= kPlainEnough; }
    [[nodiscard]] double cost_to_beat() const { return best_ ? std::min(best_->cost, kMostCost) : kMostCost; }

    void keep(const std::optional<Fit>& fit) {
        if (!fit || (best_ && best_->cost <= fit->cost)) return;
        if (training_.all().mistakes(fit->formula).empty() && extra_.mistakes(fit->formula).empty()) best_ = fit;
    }

    [[nodiscard]] std::optional<Fit> fit_part(const Table& part) const {
        return find_formula(part, {Columns(part.box.size())});
    }

    /// Once the period is known, a foreign modulus can only fit by coincidence. That of a sum may be twice as long.
    std::optional<Fit> fit_with(Vocabulary vocabulary, double most_cost, bool is_last_chance = false) {
        if (period_)
            std::erase_if(vocabulary.moduli, [&](std::int64_t modulus) { return 2 * *period_ % modulus != 0; });
        return training_.fit(vocabulary, most_cost, is_last_chance);
    }

    std::optional<Fit> fit_nonlinear() {
        // Such formulas are short, and a long one built from these features is an accident.
        const double most_cost = std::min(cost_to_beat() - kNonlinearPenalty, kMostCost / 5);
        std::optional<Fit> fit = fit_with(nonlinear_vocabulary(ingredients_, training_.all()), most_cost);
        if (fit) fit->cost += kNonlinearPenalty;
        return fit;
    }

    /// A modulus that no line of the table shows can patch any small region, so such moduli come last.
    void fit_rich() {
        const auto most_cost = [&] { return best_ ? cost_to_beat() / kRichPenalty : kMostCost; };
        const bool is_last_table = table_.cells.size() >= kCellsOfLargeTable;
        const Vocabulary all = rich_vocabulary(ingredients_);
        Vocabulary likely = all;
        std::erase_if(likely.moduli, [&](std::int64_t modulus) {
            const auto is_multiple = [&](std::int64_t period) { return 2 * period % modulus == 0; };
            return modulus > 4 && std::ranges::none_of(ingredients_.periods, is_multiple);
        });
        const bool has_others = likely.moduli != all.moduli;
        const std::optional<Fit> fit = fit_with(likely, most_cost(), is_last_table);
        keep(fit);
        if (!fit && has_others) keep(fit_with(all, most_cost(), is_last_table));
    }

    /// The values of a sum of independent games: the xor of what each axis gives alone.
    [[nodiscard]] std::optional<Fit> fit_xor_of_axes() const {
        const Numbers corner = low_corner(table_.box);
        if (ingredients_.coordinates.size() < 2 || table_.at(corner) != 0) return std::nullopt;
        Fit sum;
        Terms operands;
        for (const Term& axis : ingredients_.coordinates) {
            Box edge = table_.box;
            for (const Term& other : ingredients_.coordinates) {
                if (other != axis) edge[other.index()].high = edge[other.index()].low;
            }
            const std::optional<Fit> fit = fit_part(table_.part(edge));
            if (!fit) return std::nullopt;
            operands.push_back(fit->formula);
            sum.cost += fit->cost + 1;
        }
        sum.formula = xor_of(operands);
        return sum;
    }

    /// A formula for each value of a coordinate that has few, or of which only the first few differ.
    [[nodiscard]] std::optional<Fit> fit_cases() const {
        for (const Term& axis : table_.varying_axes().size() > 1 ? ingredients_.coordinates : Terms()) {
            if (const std::optional<std::int64_t> last = last_case(table_, axis.index())) return fit_cases(axis, *last);
        }
        return std::nullopt;
    }

    [[nodiscard]] std::optional<Fit> fit_cases(const Term& axis, std::int64_t last) const {
        const Side& side = table_.box[axis.index()];
        std::optional<Fit> joined;
        for (std::int64_t value = last; value >= side.low; --value) {
            const std::optional<Fit> fit = fit_part(table_.slice(axis.index(), value));
            if (!fit) return std::nullopt;
            const Term is_case = value == last && last < side.high ? at_least(axis, value) : equals(axis, value);
            joined = with_case(joined, {is_case, 3}, *fit, table_.holds_sg);
        }
        return joined;
    }

    const Table& table_;
    const Examples& extra_;
    Training training_;
    Ingredients ingredients_;
    std::optional<Fit> best_;
    std::optional<std::int64_t> period_;
    bool is_late_ = false;
};

}  // namespace

std::optional<Fit> find_formula(const Table& table, const Examples& extra) { return FormulaSearch(table, extra).run(); }

}  // namespace grundy::proof
