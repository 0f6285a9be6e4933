#include "runtime/proof/certificate.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "base/text.h"
#include "runtime/proof/arithmetic/relaxation.h"
#include "runtime/proof/arithmetic/sentence.h"
#include "runtime/proof/arithmetic/smt_text.h"
#include "runtime/proof/automatic/oracle.h"
#include "runtime/proof/automatic/proof.h"
#include "runtime/schema/linear.h"
#include "runtime/value/print/print.h"
#include "runtime/vm/rules.h"

namespace grundy::proof {
namespace {

/// Whatever the text holds, it stays a comment.
std::string as_comment(std::string_view text) {
    std::string lines;
    for (std::size_t begin = 0; begin <= text.size();) {
        const std::size_t end = std::min(text.find('\n', begin), text.size());
        lines += end == begin ? ";\n" : "; " + printable(text.substr(begin, end - begin)) + "\n";
        begin = end + 1;
    }
    return lines;
}

Sentence all_hold(const Sentences& conditions) { return joined(Op::And, conditions); }

/// The conditions that a proof shows to be impossible.
class Obligations {
public:
    struct Obligation {
        std::string title;
        Sentence failure;
        bool is_sorted = false;  // It is only about the positions whose coordinates ascend.
    };

    Obligations(const Arena& arena, const Rules& rules, const Report& report, Oracle& oracle)
        : rules_(rules),
          grounds_(*report.grounds),
          position_(define("position", rules.domain, rules.dimension())),
          claim_(define(grounds_.induction ? "claim" : "periodic", grounds_.claim.formula, rules.dimension())) {
        if (grounds_.induction) pose_induction(*grounds_.induction, oracle);
        if (!grounds_.induction || report.term != grounds_.claim.formula) pose_comparison(arena, report.term);
    }

    std::string definitions;
    std::vector<Obligation> all;
    bool is_complete = true;

private:
    NamedFunction define(const std::string& name, const Term& body, std::size_t axes, std::size_t variables = 0) {
        NamedFunction function(name, body, axes, variables);
        definitions += function.definition();
        return function;
    }

    void forbid(std::string title, const Sentence& failure) {
        all.push_back({std::move(title), all_hold({position_(), failure})});
    }
    /// For the induction step, which symmetry may confine to ascending positions.
    void forbid_in_step(std::string title, const Sentence& failure) {
        all.push_back({std::move(title), all_hold({position_(), ascends_, failure}), !ascends_.term.is_true()});
    }

    void pose_induction(const Proof& proof, Oracle& oracle) {
        for (const Step& step : rules_.steps) {
            moves_.push_back(
                define(fmt::format("move{}", moves_.size() + 1), step.guard, rules_.dimension(), step.variables));
        }
        if (!rules_.hazard.is_false()) forbid("the rules raise no error", rules_.hazard);
        if (!rules_.draws.is_false()) forbid("play never ends in a draw", rules_.draws);
        pose_ending(proof.ranking.ranks());
        if (proof.is_by_symmetry) {
            is_complete = pose_symmetry(oracle);
            ascends_ = AscendingOrder(rules_).condition();
        }
        switch (grounds_.claim.question.kind) {
            case Question::Sg: return pose_sg(proof);
            case Question::Score: return pose_score(proof);
            default: return pose_outcome(proof);
        }
    }

    void pose_ending(const Terms& terms) {
        std::vector<NamedFunction> ranks;
        for (const Term& term : terms)
            ranks.push_back(define(fmt::format("rank{}", ranks.size() + 1), term, rules_.dimension()));
        for (std::size_t i = 0; i < moves_.size(); ++i) {
            for (const Terms& part : rules_.steps[i].parts) {
                Sentence falls = Term::truth(false);
                for (std::size_t rank = ranks.size(); rank-- > 0;) {
                    const Sentence after = ranks[rank](part), before = ranks[rank]();
                    falls = joined(Op::Or, {!joined(Op::LessEqual, {before, after}),
                                            falls.term.is_false() ? falls : all_hold({agree(before, after), falls})});
                }
                forbid(fmt::format("move {} lowers the rank", i + 1), all_hold({moves_[i](), !falls}));
                // The reader of the rules vouches for this, so it is asked only where that is easy.
                const Sentence strays = all_hold({moves_[i](), !position_(part)});
                if (strays.text) forbid(fmt::format("move {} leads to a position", i + 1), strays);
            }
        }
    }

    /// False if Z3 does not find again which moves mirror each other.
    bool pose_symmetry(Oracle& oracle) {
        for (std::size_t axis = rules_.parameters + 1; axis < rules_.dimension(); ++axis) {
            Terms swapped = first_axes(rules_.dimension());
            std::swap(swapped[axis - 1], swapped[axis]);
            const std::string swap = fmt::format("swapping {} and {}", rules_.names[axis - 1], rules_.names[axis]);
            Sentences kept = {position_(swapped), agree(claim_(swapped), claim_())};
            for (const Term& verdict : {rules_.wins, rules_.loses}) {
                if (!verdict.is_false()) kept.emplace_back(iff(verdict, with_axes(verdict, swapped)));
            }
            forbid(swap + " keeps the bounds, the verdicts and the claim", !all_hold(kept));
            for (std::size_t i = 0; i < moves_.size(); ++i) {
                const std::optional<Twin> twin = find_twin(rules_, rules_.steps[i], swapped, oracle);
                if (!twin) return false;
                Sentences alike = {moves_[twin->step]()};
                for (std::size_t part = 0; part < rules_.steps[i].parts.size(); ++part) {
                    alike.push_back(are_same_coordinates(rules_.steps[twin->step].parts[part],
                                                         rules_.steps[i].parts[part], swapped, twin->variables));
                }
                forbid(fmt::format("after {}, move {} leaves the coordinates that move {} did before", swap, i + 1,
                                   twin->step + 1),
                       all_hold({moves_[i](swapped, twin->variables), !all_hold(alike)}));
            }
        }
        return true;
    }

    /// In some order, which is found by the terms' normal forms.
    static Sentence are_same_coordinates(Terms own, Terms other, const Terms& swapped, const Terms& variables) {
        for (Term& term : other) term = with_variables(with_axes(term, swapped), variables);
        for (Terms* terms : {&own, &other}) std::ranges::sort(*terms, {}, normalised);
        Sentences equations;
        for (std::size_t i = 0; i < own.size(); ++i) equations.push_back(agree(own[i], other[i]));
        return all_hold(equations);
    }

    /// What the claim says of all that a move leaves; of a score, what the move earns in all.
    [[nodiscard]] Sentence claim_after(std::size_t move, const Terms& variables = {}) const {
        const Step& step = rules_.steps[move];
        const auto [kind, play] = grounds_.claim.question;
        Sentences values;
        for (Terms part : step.parts) {
            for (Term& axis : part) axis = with_variables(axis, variables);
            values.push_back(claim_(part));
        }
        if (kind == Question::Score) return joined(Op::Subtract, {with_variables(step.gain, variables), values[0]});
        if (values.size() == 1) return values[0];
        return kind == Question::Sg ? joined(Op::BitXor, values) : Term::truth(play == Play::Normal);
    }

    /// That one of the moves is legal and passes the test.
    template <class Test>
    Sentence some_move(const std::vector<Witness>& witnesses, Test passes) const {
        Sentences ways;
        for (const auto& [move, values] : witnesses)
            ways.push_back(all_hold({moves_[move]({}, values), passes(move, values)}));
        return joined(Op::Or, ways);
    }

    [[nodiscard]] Sentence can_move() const {
        return joined(Op::Or, mapped(moves_, [](const NamedFunction& move) { return move(); }));
    }

    void pose_outcome(const Proof& proof) {
        const Sentence is_playing = both(!rules_.wins, !rules_.loses);
        if (!is_playing.term.is_true()) {
            forbid_in_step("the claim agrees with each verdict",
                           joined(Op::Or, {all_hold({claim_(), rules_.wins}), all_hold({!claim_(), rules_.loses})}));
        }
        for (std::size_t i = 0; i < moves_.size(); ++i) {
            forbid_in_step(fmt::format("move {} joins no two claimed positions", i + 1),
                           all_hold({claim_(), moves_[i](), claim_after(i)}));
        }
        const Sentence wins =
            some_move(proof.witnesses, [&](auto move, auto& values) { return claim_after(move, values); });
        if (grounds_.claim.question.play == Play::Normal) {
            return forbid_in_step("from every other position, one of the cases leads to a claimed one",
                                  all_hold({is_playing, !claim_(), !wins}));
        }
        forbid_in_step("from every other position that has a move, one of the cases leads to a claimed one",
                       all_hold({is_playing, !claim_(), can_move(), !wins}));
        const Sentence goes_on = some_move(proof.legal_moves, [](auto, auto&) { return Term::truth(true); });
        forbid_in_step("every claimed position has a move", all_hold({is_playing, claim_(), !goes_on}));
    }

    void pose_sg(const Proof& proof) {
        const Term smaller = Term::axis(static_cast<int>(rules_.dimension()));
        forbid_in_step("no value is negative", !joined(Op::LessEqual, {Term(0), claim_()}));
        for (std::size_t i = 0; i < moves_.size(); ++i) {
            forbid_in_step(fmt::format("move {} changes the value", i + 1),
                           all_hold({moves_[i](), agree(claim_after(i), claim_())}));
        }
        const auto reaches = [&](auto move, auto& values) { return agree(claim_after(move, values), smaller); };
        forbid_in_step(fmt::format("one of the cases leads to any smaller value {}", smt_name(smaller)),
                       all_hold({at_least(smaller, 0), !joined(Op::LessEqual, {claim_(), smaller}),
                                 !some_move(proof.witnesses, reaches)}));
    }

    void pose_score(const Proof& proof) {
        for (std::size_t i = 0; i < moves_.size(); ++i) {
            forbid_in_step(fmt::format("move {} earns no more than the claimed score", i + 1),
                           all_hold({moves_[i](), !joined(Op::LessEqual, {claim_after(i), claim_()})}));
        }
        const auto earns = [&](auto move, auto& values) { return agree(claim_after(move, values), claim_()); };
        forbid_in_step(
            "one of the cases earns the claimed score, unless that is 0 and there is no move",
            all_hold({joined(Op::Or, {!agree(claim_(), Term(0)), can_move()}), !some_move(proof.witnesses, earns)}));
    }

    /// The formula that was asked about is not the one that was established.
    void pose_comparison(const Arena& arena, const Term& formula) {
        const std::size_t named = grounds_.induction ? arena.names().size() : 1;
        const Terms axes = arena.sentinels().with_defaults(named, rules_.dimension());
        const NamedFunction stated = define(grounds_.induction ? "stated" : "claim", formula, named);
        const bool is_from_sg = formula.is_condition() && !grounds_.claim.formula.is_condition();
        const Sentence truth = is_from_sg ? agree(claim_(axes), Term(0)) : claim_(axes);
        all.push_back({"the formula that was asked about agrees with the one that is established",
                       all_hold({position_(axes), !agree(stated(), truth)})});
    }

    const Rules& rules_;
    const Grounds& grounds_;
    NamedFunction position_, claim_;
    std::vector<NamedFunction> moves_;
    Sentence ascends_ = Term::truth(true);
};

/// The part that a person reads.
class Preamble {
public:
    Preamble(const Arena& arena, const Rules& rules, const Report& report)
        : arena_(arena), rules_(rules), report_(report), names_{.axes = rules.names} {
        names_.axes.emplace_back("value");
    }

    [[nodiscard]] std::string text() const {
        const auto [kind, play] = arena_.question();
        const Grounds& grounds = *report_.grounds;
        std::string text =
            fmt::format("A proof about {}{}.\n\nThe rules:\n{}\n", brief(Value::share(&arena_.game())),
                        play == Play::Misere ? " in misere play" : "", text_of(definition_of(arena_.game()).span));
        text += fmt::format("\nThe claim:\n  {} = {}\n\nThe proof, with its hypotheses:\n", claim_word(kind),
                            report_.formula.value_or(""));
        for (const std::string& clause : report_.detail) text += "  " + clause + "\n";
        text += "\nThe positions:\n  " + source(rules_.domain) + "\n";
        for (std::size_t i = 0; i < rules_.dimension(); ++i)
            text += fmt::format("  x{} below is {}\n", i, rules_.names[i]);
        for (const Sentinel& sentinel : arena_.sentinels().all()) {
            text += fmt::format("  {} = {} stands for {}\n", rules_.names[sentinel.axis], sentinel.code,
                                brief(sentinel.value));
        }
        if (!grounds.induction) {
            return text +
                   "\nThe period itself is taken on trust here. It rests on a table of small piles, and on "
                   "the\ntheorem that `explain` names for a large pile.";
        }
        return text + induction(grounds.claim, *grounds.induction);
    }

private:
    [[nodiscard]] std::string source(const Term& term) const {
        constexpr std::size_t kLongestShown = 600;
        return term.size() <= kLongestShown ? to_source(term, names_) : "(too long to show; see below)";
    }

    [[nodiscard]] std::string result_of(const Step& step, const Terms& variables) const {
        std::string text;
        for (const Terms& part : step.parts) {
            text += text.empty() ? "(" : " + (";
            for (std::size_t i = rules_.parameters; i < part.size(); ++i) {
                text += (i == rules_.parameters ? "" : ", ") + source(normalised(with_variables(part[i], variables)));
            }
            text += ")";
        }
        return text.empty() ? "zero" : text;
    }

    [[nodiscard]] std::string induction(const Claim& claim, const Proof& proof) const {
        std::string text = "\nThe moves as they were read, for any ints t0, t1, ... (below, v0, v1, ...):\n";
        for (std::size_t i = 0; i < rules_.steps.size(); ++i) {
            const Step& step = rules_.steps[i];
            text += fmt::format("  move {}: to {}{} if {}\n", i + 1, result_of(step, {}),
                                step.gain == Term(0) ? "" : " gaining " + source(step.gain), source(step.guard));
        }
        text += fmt::format("\nThe induction shows:\n  {} = {}\n\nThe rank, in dictionary order:\n",
                            claim_word(claim.question.kind), source(claim.formula));
        for (const Term& rank : proof.ranking.ranks()) text += "  " + source(rank) + "\n";
        if (proof.automata) return text + automaton(*proof.automata);
        const std::vector<Goal> goals = winning_goals(rules_, claim);
        text += claim.question.kind == Question::Sg ? "\nThe cases, each with its move to a smaller value:"
                                                    : "\nThe cases, each with its winning move:";
        for (const auto& [move, values] : proof.witnesses) {
            text += fmt::format("\n  move {} to {}\n    if {}", move + 1, result_of(rules_.steps[move], values),
                                source(with_variables(goals[move].condition, values)));
        }
        return text;
    }

    [[nodiscard]] std::string automaton(const AutomaticProof& proof) const {
        Numbers floors = proof.floors;
        floors.resize(proof.claim.tracks.size());
        const bool has_value = floors.size() > proof.floors.size();
        return fmt::format(
            "\nThe automaton, in {}, which accepts {}:\n  {}\n\n"
            "It starts in state 0, and reads the numbers' digits side by side, the most significant first.\n"
            "Each row of the table is a state, with the next one for each column of digits, in which the first\n"
            "number's digit is the highest.\n"
            "Automata decided the induction step, so there are no obligations for an SMT solver.",
            proof.claim.system.name(), has_value ? "each position with its SG value" : "the P positions",
            to_source(formula_of(proof.claim, floors, false), names_));
    }

    const Arena& arena_;
    const Rules& rules_;
    const Report& report_;
    schema::Names names_;
};

/// These are true of any ints. Without them, a solver may hunt among fractions without end.
std::string cases_by_residue(const Rules& rules, const Term& claim) {
    constexpr std::int64_t kMostCases = 12;
    std::int64_t modulus = 1;
    for_each_part(claim, [&](const Term& part) {
        const std::int64_t divisor = part.op() == Op::Modulo ? small_constant(part[1]).value_or(1) : 1;
        if (divisor > 1 && divisor <= kMostCases && std::lcm(modulus, divisor) <= kMostCases)
            modulus = std::lcm(modulus, divisor);
    });
    if (modulus == 1) return "";
    Terms unknowns = first_axes(rules.dimension());
    std::ranges::copy(first_variables(rules.most_variables()), std::back_inserter(unknowns));
    std::string text = "\n; True of any ints; they only suggest a split into cases.\n";
    for (const Term& unknown : unknowns) {
        text += "(assert (or";
        for (std::int64_t rest = 0; rest < modulus; ++rest)
            text += fmt::format(" (= (mod {} {}) {})", smt_name(unknown), modulus, rest);
        text += "))\n";
    }
    return text;
}

constexpr const char* kNoteOnStandIns =
    "Each operation beyond linear arithmetic is a further unknown here, with facts that are true of it.\n";

}  // namespace

std::optional<std::string> certificate_of(const Arena& arena, const Report& report) {
    if (!arena.rules() || !report.grounds) return std::nullopt;
    const Rules& rules = *arena.rules();
    const std::optional<Proof>& induction = report.grounds->induction;
    if (induction && induction->automata) return as_comment(Preamble(arena, rules, report).text());
    Oracle oracle;
    const Obligations obligations(arena, rules, report, oracle);
    if (!obligations.is_complete) return std::nullopt;
    std::string checks;
    std::size_t variables = rules.most_variables(), number = 0;
    bool is_linear = true;
    for (const auto& [title, failure, is_sorted] : obligations.all) {
        checks += "\n" + as_comment(fmt::format("{}. {}", ++number, title));
        Term asserted = failure.term;
        if (!failure.text) {
            const Solution solution =
                oracle.solve(is_sorted ? AscendingOrder(rules).simplified(asserted) : asserted, 0);
            if (!solution.is_impossible()) {
                if (!AutomaticOracle().solve(asserted, 0).is_impossible()) return std::nullopt;
                checks += as_comment("Automata decided this one, so it is not stated here.");
                continue;
            }
            asserted = solution.refuted;
            is_linear = is_linear && Relaxation::exactly(asserted);
            checks += std::string("; ") + kNoteOnStandIns;
        }
        variables = std::max(variables, leaf_count(asserted, Op::Variable));
        checks += fmt::format("(push 1)\n(assert {})\n(check-sat)\n(pop 1)\n",
                              failure.text ? *failure.text : smt_expression(asserted));
    }
    std::string text = as_comment(Preamble(arena, rules, report).text());
    text += as_comment("\nEach obligation below asserts its own failure, so a solver must answer unsat to every one.");
    text += fmt::format("\n(set-option :incremental true)\n(set-logic {})\n{}{}", is_linear ? "QF_LIA" : "QF_NIA",
                        kSmtPrelude, obligations.definitions);
    for (const Term& axis : first_axes(rules.dimension() + 1))
        text += fmt::format("(declare-const {} Int)\n", smt_name(axis));
    for (std::size_t i = 0; i < variables; ++i) text += fmt::format("(declare-const v{} Int)\n", i);
    return text + cases_by_residue(rules, report.grounds->claim.formula) + checks;
}

}  // namespace grundy::proof
