#include <fmt/core.h>

#include <algorithm>

#include "base/fail.h"
#include "base/shared_time.h"
#include "runtime/interpreter/discoveries.h"
#include "runtime/interpreter/host.h"
#include "runtime/proof/certificate.h"
#include "runtime/proof/guess.h"
#include "runtime/proof/lists/search.h"
#include "runtime/proof/periodicity.h"
#include "runtime/proof/prove.h"
#include "runtime/solve/refusals.h"
#include "runtime/solve/two_sides.h"
#include "runtime/value/collections/collections.h"
#include "runtime/value/collections/list.h"
#include "runtime/value/print/print.h"
#include "runtime/vm/machine.h"
#include "stdlib/bindings/arguments.h"
#include "stdlib/bindings/claims.h"
#include "stdlib/bindings/topics.h"
#include "stdlib/cpp/function.h"

namespace grundy {
namespace {

using proof::Arena;
using proof::Report;

constexpr std::int64_t kLargestUpTo = std::int64_t{1} << 60;
constexpr std::string_view kTypeNames[] = {"int", "list", "string", "sorted"};  // The first are the ArgumentTypes.

Value report_map(const Report& report) {
    constexpr std::string_view kStatusNames[] = {"proved", "checked", "refuted", "unknown"};
    Value map = make_map();
    map_assign(map, make_string("status"), make_string(kStatusNames[static_cast<std::size_t>(report.status)]));
    map_assign(map, make_string("counterexample"), as_written(report.counterexample));
    map_assign(map, make_string("formula"), report.formula ? make_string(*report.formula) : Value::none());
    map_assign(map, make_string("detail"), make_string(report.detail_text()));
    return map;
}

/// A long proof must not end in a complaint about this.
void check_certificate_argument(const Context& context, const Value& file, std::string_view function) {
    if (file.is_none()) return;
    if (!string_argument(file, {function, "certificate"}).ends_with(".smt2")) {
        reject_argument(file, {function, "certificate"}, "a name that ends in .smt2");
    }
    if (context.machine->is_pure())
        fail(fmt::format("{} cannot write a certificate here", function), vm::purity_help());
}

void write_certificate(Context& context, const Value& file, const Arena& arena, Report& report) {
    constexpr double kSecondsForCertificate = 60;
    if (file.is_none()) return;
    if (report.status != proof::Status::Proved) {
        report.detail.emplace_back("no certificate was written, as there is no proof for all positions");
        return;
    }
    std::optional<std::string> text;
    try_for(kSecondsForCertificate, [&] { text = certificate_of(arena, report); });
    if (text) return context.host->write_file(std::string(string_text(file)), *text);
    report.detail.emplace_back("no certificate was written, as Z3 could not restate the proof in time");
}

Value check_claim(Context& context, Arguments arguments) {
    const Value& positions = arguments[4];
    const GivenClaim given(context, arguments[0], {arguments[1], arguments[2], arguments[5]}, positions, "check");
    const std::int64_t up_to = small_argument(arguments[3], {"check", "up_to"}, 0, kLargestUpTo);
    Report report = given.check(up_to);
    if (report.status == proof::Status::Unknown) {
        fail("check: there is no position to test",
             positions.is_none()
                 ? fmt::format("none has all its coordinates at most {}; raise `up_to`, or give `positions`", up_to)
                 : "`positions` is empty");
    }
    report.formula = given.source();
    return report_map(report);
}

Value prove_claim(Context& context, Arguments arguments) {
    require_prover(context, "prove");
    const double seconds = seconds_argument(arguments[3], "prove");
    check_certificate_argument(context, arguments[6], "prove");
    const GivenClaim given(context, arguments[0], {arguments[1], arguments[2], arguments[4]}, arguments[5], "prove");
    Report report = given.prove(seconds);
    report.formula = given.source();
    write_certificate(context, arguments[6], given.arena, report);
    return report_map(report);
}

/// Whether the rules may speak of divisors, so that the answers may depend on prime factors.
bool may_turn_on_factors(const Arena& arena) {
    const std::optional<proof::Rules>& rules = arena.rules();
    const auto divides = [](const proof::Term& part) {
        return part.op() == proof::Op::Gcd || (part.op() == proof::Op::Modulo && part[1].uses(proof::Op::Variable));
    };
    return !rules || find_part(rules->can_move(), divides) != nullptr;
}

/// A formula for one side is proved by way of one for both.
Report guess_for_one_side(Context& context, const Arena& arena) {
    Report found = with_share(0.4, [&] { return proof::guess(arena); });
    if (found.status != proof::Status::Checked) return found;
    Report proved = proof::prove(arena, formula_compiler(context)(found.formula.value()));
    proved.formula = found.formula;
    return proved.status == proof::Status::Proved ? proved : found;
}

proof::MeasuredGuess guess_on_ints(Context& context, const Arena& arena) {
    const Report usual = asked_of_ints(arena, "guess", [&] {
        const SharedTime time((may_turn_on_factors(arena) ? 0.75 : 1) * SharedTime::seconds_left());
        return arena.game().has_turn() ? guess_for_one_side(context, arena) : proof::guess(arena);
    });
    if (usual.status != proof::Status::Unknown || SharedTime::has_run_out()) return {usual};
    const Arena starts = arena.with_coordinates(
        std::max<std::size_t>(arena.required_coordinates(), std::min<std::size_t>(1, arena.coordinate_count())));
    proof::MeasuredGuess other;
    try_within({}, OnError::GiveUp, [&] { other = guess_from_factors(starts, formula_compiler(context)); });
    return other.report.status == proof::Status::Unknown ? proof::MeasuredGuess{usual} : other;
}

/// For each argument of the formula, if there is one.
Value type_names(const Arena& whole, const proof::MeasuredGuess& found) {
    if (!found.report.formula) return Value::none();
    const std::string head = found.report.formula->substr(0, found.report.formula->find(" => "));
    proof::ArgumentTypes types = found.types;
    types.resize(head == "()" ? 0 : std::ranges::count(head, ',') + 1);
    Value names = make_empty_list();
    for (std::size_t i = 0; i < types.size(); ++i) {
        const bool is_sorted =
            i >= whole.parameter_count() &&
            definition_of(whole.game()).coordinates[i - whole.parameter_count()].kind == ir::Coordinate::Kind::Sorted;
        append(names, make_string(is_sorted ? "sorted" : kTypeNames[static_cast<std::size_t>(types[i])]));
    }
    return names;
}

Value guess_claim(Context& context, Arguments arguments) {
    require_prover(context, "guess");
    const SharedTime time(seconds_argument(arguments[2], "guess"));
    check_certificate_argument(context, arguments[4], "guess");
    const Value& game = arguments[0];
    const bool is_scored = game.is<Game>() && has_gain(game.as<Game>());
    const Question::Kind kind = !arguments[1].is_none() ? kind_argument(arguments[1], "guess")
                                : is_scored             ? Question::Score
                                                        : Question::Outcome;
    const Arena whole = arena_argument(context, game, kind, "guess");
    const proof::Compile compile = formula_compiler(context);
    proof::MeasuredGuess found;
    if (!arguments[3].is_none()) {
        const Value positions = list_argument(arguments[3], {"guess", "positions"});
        if (!is_true(positions)) fail("guess: there is no position to fit a formula to", "`positions` is empty");
        found = guess_on_positions(arena_for_positions(whole, positions), positions, compile);
        if (const auto& formula = found.report.formula)
            context.discoveries->positions[list_of({game, make_string(*formula)})] = positions;
    } else if (list_of_lists_in(with_lists_named(whole)) != nullptr) {
        found.report.detail = {"nothing was checked, as lists of lists must be given as `positions`"};
    } else if (!proof::declared_lists(with_lists_named(whole)).empty()) {
        found = guess_on_lists(with_lists_named(whole), compile);
    } else {
        found = guess_on_ints(context, whole);
    }
    write_certificate(context, arguments[4], whole, found.report);

    Value map = report_map(found.report);
    map_assign(map, make_string("of"), make_string(proof::claim_word(kind)));
    map_assign(map, make_string("types"), type_names(whole, found));
    return map;
}

Value formula_as_cpp(Context& /*context*/, Arguments arguments) {
    const Guessed guessed(arguments[0], "to_cpp");
    const Value* const given = map_find(arguments[0], make_string("types"));
    std::vector<std::string> types;
    const Value listed = list_argument(given != nullptr ? *given : Value::none(), {"to_cpp", "types"});
    for (const Value& type : listed.as<List>().items()) {
        types.emplace_back(string_argument(type, {"to_cpp", "types"}));
        if (std::ranges::count(kTypeNames, types.back()) == 0)
            reject_argument(type, {"to_cpp", "types"}, R"("int", "list", "sorted" or "string")");
    }
    return make_string(cpp::function_text(guessed.formula, proof::claim_word(guessed.kind), types, guessed.is_proved));
}

Arena one_pile_argument(Context& context, const Value& game, Question::Kind kind) {
    Arena arena = arena_argument(context, game, kind, "period");
    if (arena.game().is_family || arena.coordinate_count() == 0 || arena.required_coordinates() > 1) {
        fail(fmt::format("`period` needs one game with one pile, but {} takes `{}...`", brief(game),
                         proof::function_head(arena.names())),
             arena.game().is_family ? "choose a game of the family by its parameters, as in `Bash(3)`" : "");
    }
    return arena;
}

Value ask_period(Context& context, Arguments arguments) {
    const Value& game = arguments[0];
    const Integer limit = int_argument_from(arguments[1], {"period", "limit"}, 0);
    const bool has_only_outcomes = game.is<Game>() && game.as<Game>().is_wrapped();
    const Question::Kind kind = !arguments[2].is_none() ? kind_argument(arguments[2], "period")
                                : has_only_outcomes     ? Question::Outcome
                                                        : Question::Sg;
    if (kind == Question::Score) reject_argument(arguments[2], {"period", "of"}, R"("sg" or "outcome")");
    // Most periods are a shortcut's, and need no reading of the rules for a proof.
    proof::PeriodReport report{kind == Question::Sg ? context.solver->period(game, limit) : std::nullopt};
    if (!report.period)
        report = find_period(one_pile_argument(context, game, kind), limit, context.host->plug_in_prover != nullptr);
    if (!report.period) {
        const std::string why = fmt::format("{} has no period that is proved: {}", brief(game), report.why_none);
        context.discoveries->explains ? context.console->print_error(why + "\n")
                                      : void(context.discoveries->why_none = why);
        return Value::none();
    }
    Value map = make_map();
    map_assign(map, make_string("period"), report.period->period.value());
    map_assign(map, make_string("saltus"), report.period->saltus.value());
    map_assign(map, make_string("start"), report.period->start.value());
    return map;
}

constexpr Builtin kPatternBuiltins[] = {
    {.name = "period",
     .parameters = "G, limit = 10**7, of = none",
     .effect = Effect::Question,
     .summary =
         "The least period, its saltus and its start for the SG values of a one-pile game, if they can be proved "
         "from at most `limit` piles; else none. With of = \"outcome\", or in misere play, those of the P positions.",
     .example = "period(Subtraction({2, 4, 7}))",
     .example_output = R"({"period": 3, "saltus": 0, "start": 8})",
     .call = ask_period},
    {.name = "check",
     .parameters = "G, losing = none, sg = none, up_to = 100, positions = none, score = none",
     .effect = Effect::Question,
     .summary =
         "Tests a claim about the P positions, the SG values or the scores, on every position with coordinates up to "
         "`up_to`, on a sample of lists, or on `positions`. Gives a map of status, counterexample, formula and detail.",
     .example = "check(Subtraction({1, 3, 4}), losing = n => n % 7 == 0).counterexample",
     .example_output = "Subtraction({1, 3, 4})(2)",
     .call = check_claim},
    {.name = "prove",
     .parameters = "G, losing = none, sg = none, seconds = 10, score = none, positions = none, certificate = none",
     .effect = Effect::Question,
     .summary = "Proves or refutes such a claim for all positions. With no proof in time, its status is \"checked\". "
                "`certificate` names an .smt2 file to write the proof to.",
     .example = "prove(Bash, losing = (m, n) => n % (m + 1) == 0).status",
     .example_output = "proved",
     .call = prove_claim},
    {.name = "guess",
     .parameters = "G, of = none, seconds = 10, positions = none, certificate = none",
     .effect = Effect::Question,
     .summary =
         "Finds a formula for the P positions, or with of = \"sg\" or \"score\" for those values, and tries to prove "
         "it. For strings, and for lists without bounds, give it `positions`.",
     .example = "guess(Subtraction({1, 3, 4})).formula",
     .example_output = "n => n % 7 in {0, 2}",
     .call = guess_claim},
    {.name = "assume",
     .parameters = "G, losing = none, sg = none, score = none, positions = none, seconds = none",
     .effect = Effect::Impure,  // Whatever remembered its answers would give them later without the warning.
     .summary =
         "A game with the moves of G, whose questions are answered from a claim or an answer of `guess`. The claim is "
         "tested first, and unless it is proved, a line on standard error says so.",
     .example = "sg(assume(Bash(3), sg = n => n % 4)(10**30 + 2))",
     .example_output = "2",
     .call = assume_claim},
    {.name = "to_cpp",
     .parameters = "found",
     .summary = "An answer of `guess` as the text of a C++ function, which is right for all 64-bit arguments.",
     .example = "\"bool losing(long long\" in to_cpp(guess(Bash(3)))",
     .example_output = "true",
     .call = formula_as_cpp},
};

}  // namespace

Topic pattern_topic() { return {"Patterns", kPatternBuiltins}; }

}  // namespace grundy
