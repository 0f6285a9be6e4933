#include "stdlib/bindings/claims.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/fail.h"
#include "base/shared_time.h"
#include "runtime/interpreter/discoveries.h"
#include "runtime/interpreter/host.h"
#include "runtime/proof/check.h"
#include "runtime/proof/prove.h"
#include "runtime/solve/refusals.h"
#include "runtime/solve/two_sides.h"
#include "runtime/value/collections/collections.h"
#include "runtime/value/collections/list.h"
#include "runtime/value/core/callable.h"
#include "runtime/value/print/print.h"
#include "runtime/vm/closure.h"
#include "runtime/vm/games.h"
#include "stdlib/bindings/arguments.h"

namespace grundy {
namespace {

using proof::Arena;
using proof::Report;

constexpr const char* kHelpOnPositions =
    "declare a list as `xs: [0..]`, or give the positions to try: `positions = [G(xs) for xs in product(0..5, 0..5)]`";

bool rules_fail_at(const Arena& arena, const proof::Point& point) {
    return !try_within({}, OnError::GiveUp, [&] {
        const std::optional<Value> position = arena.position_at(point);
        if (position) arena.solver.for_each_move(*position, [](const Value&, const Value&) { return false; });
    });
}

/// Why the positions that a question chose may have made the rules fail. Empty if nothing is plain.
std::string advice_on_failed_rules(const Arena& arena, std::string_view function) {
    constexpr std::int64_t kOrdinarySize = 2;
    const proof::Point ordinary(arena.names().size(), kOrdinarySize);
    if (rules_fail_at(arena, ordinary)) {
        return arena.schema() ? ""
                              : fmt::format("`{}` tries only ints as coordinates and parameters; for other values, {}",
                                            function, kHelpOnPositions);
    }
    const std::vector<ir::Coordinate>& coordinates = definition_of(arena.game()).coordinates;
    for (std::size_t i = 0; i < arena.coordinate_count(); ++i) {
        proof::Point point = ordinary;
        point[arena.parameter_count() + i] = 0;
        if (!rules_fail_at(arena, point)) continue;
        return fmt::format(
            "`{0}` tries every small position, also with {1} = 0; if there is none such, declare `{1}: 1..`", function,
            coordinates[i].name);
    }
    return "";
}

const Value& the_one_claim(const GivenClaim::Keywords& claims, std::string_view function) {
    const Value* const all[] = {&claims.losing, &claims.sg, &claims.score};
    if (std::ranges::count_if(all, [](const Value* claim) { return !claim->is_none(); }) != 1) {
        fail(fmt::format("{} needs exactly one claim: `losing`, `sg` or `score`", function),
             fmt::format("write `{0}(G, losing = n => n % 4 == 0)`, `{0}(G, sg = n => n % 4)` or `{0}(G, guess(G))`",
                         function));
    }
    return **std::ranges::find_if_not(all, &Value::is_none);
}

Question::Kind kind_by_keyword(const GivenClaim::Keywords& claims) {
    return !claims.sg.is_none() ? Question::Sg : !claims.score.is_none() ? Question::Score : Question::Outcome;
}

std::optional<Guessed> guessed_in(const GivenClaim::Keywords& claims, std::string_view function) {
    const Value& claim = the_one_claim(claims, function);
    const char* const keyword = proof::claim_word(kind_by_keyword(claims));
    if (claim.is<Callable>()) return std::nullopt;
    if (claim.kind() != Kind::Map) {
        reject_argument(claim, {function, keyword}, "a function of the coordinates, or an answer of `guess`");
    }
    Guessed guessed(claim, function);
    // The second argument is `losing`, and takes any answer.
    if (claims.losing.is_none() && guessed.kind != kind_by_keyword(claims)) {
        fail(fmt::format("{}: `{}` is given a formula for \"{}\"", function, keyword, proof::claim_word(guessed.kind)),
             fmt::format("find one with `guess(G, of = \"{}\")`", keyword));
    }
    return guessed;
}

/// The claim's parameters say how many of the coordinates it is about.
Arena fitted_to(const Value& claim, const Arena& whole, std::string_view function) {
    const std::size_t least = whole.parameter_count() + whole.required_coordinates();
    const std::size_t most = whole.names().size();
    const std::optional<ClosureCode> code = closure_code(claim);
    if (!code) return with_lists_named(whole);
    const std::vector<ir::Parameter>& parameters = code->function->parameters;
    const auto required = static_cast<std::size_t>(std::ranges::count(parameters, false, &ir::Parameter::has_default));
    if (parameters.size() < least || required > most) {
        fail(fmt::format("{}: the claim takes {} argument{}, but a position of {} gives it {}", function,
                         parameters.size(), parameters.size() == 1 ? "" : "s", brief(Value::share(&whole.game())),
                         parameters.size() < least ? least : most),
             fmt::format("write `{}...`", proof::function_head(whole.names())));
    }
    return whole.with_coordinates(std::min(parameters.size(), most) - whole.parameter_count());
}

}  // namespace

Arena arena_argument(Context& context, const Value& game, Question::Kind kind, std::string_view function) {
    if (!game.is<Game>()) {
        const bool is_position = game.is<Position>() || game.is<Misere>() || game.is<ToMove>();
        reject_argument(game, {function, "G"}, "a game", is_position ? "name the game without its coordinates" : "");
    }
    const bool is_misere = game.as<Game>().is_misere();
    if (kind == Question::Sg && is_misere) refuse_sg_of_misere(game);
    if (kind == Question::Sg) require_no_sides(game.as<Game>());
    const Value ordinary = ordinary_game(game.as<Game>());
    const Game& played = ordinary.as<Game>().in_normal_play();
    const Value original = played.has_turn() ? Value::share(&played) : vm::original_of(played);
    const auto require = kind == Question::Sg ? require_sg : kind == Question::Score ? require_score : require_outcome;
    require(original.as<Game>());
    const Arena arena(*context.machine, *context.solver, context.discoveries->findings,
                      is_misere ? make_misere(original) : original, kind);
    // No claim names the turn.
    return played.has_turn() ? arena.with_coordinates(arena.coordinate_count() - 1) : arena;
}

Arena with_lists_named(const Arena& whole) {
    const std::vector<std::size_t> lists = proof::declared_lists(whole);
    const bool starts_from_lists = whole.required_coordinates() == 0 && !lists.empty();
    return whole.with_coordinates(starts_from_lists ? lists.back() + 1 - whole.parameter_count()
                                                    : whole.required_coordinates());
}

const ir::Coordinate* list_of_lists_in(const Arena& arena) {
    const std::vector<ir::Coordinate>& coordinates = definition_of(arena.game()).coordinates;
    for (const ir::Coordinate& coordinate :
         std::span(coordinates).first(std::min(arena.coordinate_count(), arena.required_coordinates()))) {
        if (coordinate.item_depth > 1) return &coordinate;
    }
    return nullptr;
}

Arena arena_for_positions(const Arena& whole, const Value& positions) {
    Arena starts = with_lists_named(whole);
    for (const Value& item : positions.as<List>().items()) {
        poll_budget();
        const Value position = given_position(whole, item);
        const std::optional<Value> start = starts.position_for(starts.arguments_at(position));
        if (!start || !equal(*start, position)) return whole;
    }
    return starts.names().empty() ? whole : starts;
}

Question::Kind kind_argument(const Value& value, std::string_view function) {
    const std::string_view word = string_argument(value, {function, "of"});
    if (word == "losing" || word == "outcome") return Question::Outcome;
    if (word != "sg" && word != "score") reject_argument(value, {function, "of"}, R"("losing", "sg" or "score")");
    return word == "sg" ? Question::Sg : Question::Score;
}

double seconds_argument(const Value& value, std::string_view function) {
    const ArgumentName name{function, "seconds"};
    const double seconds = to_double(number_argument(value, name));
    if (!(seconds >= 0)) reject_argument(value, name, "a number from 0 up");
    return seconds;
}

void require_prover(const Context& context, std::string_view function) {
    if (context.host->plug_in_prover != nullptr) return;
    fail(fmt::format("{}: there is no prover here", function), "`check` tests a claim on small positions");
}

proof::Compile formula_compiler(Context& context) {
    return
        [&context](const std::string& formula) { return context.discoveries->function_of(*context.machine, formula); };
}

Report asked_of_ints(const Arena& arena, std::string_view function, const std::function<Report()>& ask) {
    if (const ir::Coordinate* const coordinate = list_of_lists_in(arena)) {
        fail(fmt::format("{}: the coordinate `{}` is a list of lists, which it cannot choose by itself", function,
                         coordinate->name),
             "give the positions to try, as in `positions = [G([[1, 2], [0]]), G([[3]])]`");
    }
    try {
        return ask();
    } catch (Error& error) {
        std::string advice = error.failure == Failure::Runtime ? advice_on_failed_rules(arena, function) : "";
        if (!advice.empty()) error.diagnostic.notes.push_back(std::move(advice));
        throw;
    }
}

Guessed::Guessed(const Value& answer, std::string_view function) {
    const auto field = [&](const char* name) {
        const Value* const value = answer.kind() == Kind::Map ? map_find(answer, make_string(name)) : nullptr;
        return value != nullptr && value->kind() == Kind::String ? *value : Value::none();
    };
    if (field("of").is_none()) {
        fail(fmt::format("{}: this is no answer of `guess`: {}", function, brief(answer)),
             function == "to_cpp" ? "write `to_cpp(guess(G))`"
                                  : "give the claim itself, as in `losing = n => n % 4 == 0`");
    }
    if (field("formula").is_none()) {
        fail(fmt::format("{}: `guess` found no formula: {}", function, to_text(field("detail"))),
             "test its `status` first, or give it more `seconds`");
    }
    formula = string_text(field("formula"));
    kind = kind_argument(field("of"), function);
    is_proved = equal(field("status"), make_string("proved"));
}

GivenClaim::GivenClaim(Context& context, const Value& game, const Keywords& claims, const Value& positions,
                       std::string_view caller)
    : guessed(guessed_in(claims, caller)),
      function(guessed ? formula_compiler(context)(guessed->formula) : the_one_claim(claims, caller)),
      arena(fitted_to(
          function, arena_argument(context, game, guessed ? guessed->kind : kind_by_keyword(claims), caller), caller)),
      context_(context),
      positions_(positions.is_none() ? positions : finite_argument(positions, {caller, "positions"})),
      caller_(caller) {
    if (!guessed || !positions.is_none()) return;
    // A formula that was found from a script's positions is about such positions.
    const auto& known = context.discoveries->positions;
    const auto found = known.find(list_of({game, make_string(guessed->formula)}));
    if (found != known.end()) positions_ = found->second;
}

std::string GivenClaim::source() const {
    const std::optional<ClosureCode> code = closure_code(function);
    if (!code) return std::string(builtin_of(function)->name);
    const std::string_view text = text_of(code->function->span);
    const bool is_named = text.starts_with("fn ") || code->function->kind == ir::Function::Kind::Memo;
    return is_named ? code->function->name : std::string(text);
}

Report GivenClaim::check(std::int64_t up_to) const {
    const proof::ClaimTester tester(arena, function);
    if (!positions_.is_none()) return tester.test_positions(positions_);
    const SharedTime time(Allowance::kUnlimited);
    if (!proof::declared_lists(arena).empty()) return proof::check_on_lists(arena, function, up_to);
    return asked_of_ints(arena, caller_, [&] { return tester.test_box(arena.box_up_to(up_to)); });
}

Report GivenClaim::prove(double seconds) const {
    constexpr std::int64_t kAnyItem = 1000;
    const SharedTime time(seconds);
    std::optional<proof::ArgumentTypes> types = proof::declared_types(arena);
    const auto has_only_ints = [&] {
        return types && std::ranges::count(*types, proof::ArgumentType::Int) == std::ssize(*types);
    };
    Report tested;
    if (!positions_.is_none()) {
        tested = check(0);
        for_each_item(positions_, [&](const Value& item) {
            types = proof::types_of(arena.arguments_at(proof::given_position(arena, item)));
            return false;
        });
    } else if (!has_only_ints()) {
        tested = with_share(0.5, [&] { return proof::check_on_lists(arena, function, kAnyItem); });
    }
    if (tested.status == proof::Status::Refuted) return tested;
    if (positions_.is_none() && has_only_ints()) {
        return asked_of_ints(arena, caller_, [&] { return proof::prove(arena, function); });
    }
    if (tested.status == proof::Status::Unknown) return {tested.status, {"no small position could be tested"}};
    if (!types)
        return with_attempt(tested, {proof::Status::Checked, {"not proved: a proof is about ints and lists of ints"}});
    if (has_only_ints()) return with_attempt(tested, with_scope(arena, attempt_proof(arena, function)));
    return with_attempt(tested, prove_for_lengths(arena, *types, function, formula_compiler(context_)));
}

}  // namespace grundy
