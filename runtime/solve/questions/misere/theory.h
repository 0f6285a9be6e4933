#pragma once

#include <map>
#include <memory>
#include <optional>

#include "runtime/misere/genus.h"
#include "runtime/solve/questions/misere/pile_row.h"
#include "runtime/solve/questions/part_solver.h"

namespace grundy::solve {

using TameValue = misere::Tame<Integer>;

/// What a method's theorem says of a Position: see Method::is_fickle.
std::optional<bool> fickleness_by_theorem(PartSolver& parts, const Value& part);

misere::Element power_in(const misere::Monoid& monoid, misere::Element element, const Integer& exponent);

/// What is known of the misère sums of some games: which positions are tame, and a quotient for the others. Its work
/// may never end, so the solver gives it turns. Use it through a Visit.
class MisereTheory {
public:
    explicit MisereTheory(PartSolver& parts) : parts_(parts), catalog_(parts.shared) { restart_quotient(); }

    class Visit {
    public:
        explicit Visit(MisereTheory& theory)
            : in_use_(theory.is_in_use, true), scope_(theory.parts_.shared.machine, theory.reads) {}

    private:
        Setting<bool> in_use_;
        PureScope scope_;
    };

    /// Of each part, unless one is wild.
    std::optional<std::vector<TameValue>> tame_values(Values parts);
    bool are_tame(Values parts);

    /// Makes the quotient hold these parts, and with `options` those of their options too.
    void cover(Values parts, bool options = false);
    /// Of a Position or a Sum whose parts it covers.
    misere::Element element_of(const Value& position);
    [[nodiscard]] const misere::Quotient& quotient() const { return *quotient_; }
    void restart_quotient();

    // Two ways to the exponents of the genus of a Position or a Sum.
    misere::Exponents exponents_by_search(const Value& position);
    misere::Exponents exponents_by_quotient(const Value& position);

    /// Makes the quotient that of the piles up to `last` and nothing else, and gives their elements.
    std::vector<misere::Element> cover_only_piles(const Game& game, std::int64_t last);

    PileRow& row_of(const Game& game);
    /// The row in which a part is looked up. Null for a small pile, and for any part that the periodicity theorem does
    /// not speak of.
    PileRow* row_for(const Value& part);
    /// A part that is looked up in the row of a splitting game, and has at least this size; or null. It needs no Visit.
    const Value* long_pile(Values parts, double size);

    Reads reads;
    bool is_in_use = false;

    // For the contest with search. Neither clock has a limit.
    std::optional<bool> is_leading;  // Whether it has beaten search at the last question.
    Allowance lead_clock;            // What the questions have taken since the loser last opened one.
    Allowance quotient_clock;        // What the present quotient has taken.

private:
    std::optional<AtomCatalog::Tame> listed_tame_value(const Value& part);
    misere::SumId stand_in(const Value& part);

    PartSolver& parts_;
    AtomCatalog catalog_;
    std::map<const Game*, PileRow> rows_;
    std::unique_ptr<misere::Quotient> quotient_;
    bool holds_only_row_ = true;  // Whether the quotient has taken in nothing but the first piles of rows.
    misere::GenusSearch genus_search_{catalog_.atoms};
};

}  // namespace grundy::solve
