#include "runtime/proof/last_resort.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "base/shared_time.h"
#include "runtime/proof/findings.h"
#include "runtime/proof/guess.h"
#include "runtime/proof/proved_formula.h"
#include "runtime/vm/machine.h"
#include "runtime/vm/rules.h"

namespace grundy::proof {
namespace {

constexpr double kLastResortSeconds = 10;
/// With more, a table is too short in each direction to show a pattern.
constexpr int kMostAxes = 6;
constexpr std::int64_t kLargeParameter = 20;

/// With such a parameter, the pattern may not show in the game's own small positions.
bool has_large_parameter(const Game& game) {
    return std::ranges::any_of(game.parameters, [](const Value& value) { return Integer(value) >= kLargeParameter; });
}

/// The game's family, if a proof about that would cover this position.
std::optional<Value> family_to_study(const Subject& subject, Values coordinates) {
    const std::vector<Value>& parameters = subject.game.parameters;
    const auto is_int = [](const Value& value) { return value.is_int(); };
    const auto is_natural = [](const Value& value) { return value.is_int() && Integer(value) >= 1; };
    if (parameters.size() + coordinates.size() > kMostAxes || !std::ranges::all_of(coordinates, is_int) ||
        !std::ranges::all_of(parameters, is_natural) || parameters.empty()) {
        return std::nullopt;
    }
    Value named = subject.machine.read_global(slot_of(subject.game).global);
    const bool is_family = named.is<Game>() && named.as<Game>().is_family && !named.as<Game>().is_misere() &&
                           named.as<Game>().signature == subject.game.signature;
    return is_family ? std::optional(std::move(named)) : std::nullopt;
}

/// A coordinate that is neither an int nor a list may be a sentinel, which stands in for an int.
std::optional<std::vector<schema::Shape>> shapes_with_sentinels(Values coordinates) {
    const auto is_list = [](const Value& value) { return value.kind() == Kind::List; };
    if (std::ranges::any_of(coordinates, is_list)) return schema::shapes_of(coordinates);
    return std::vector<schema::Shape>(coordinates.size());
}

std::string statement_of(Question question, const Report& report) {
    // A formula for SG values may have been taken to answer about outcomes.
    if (report.grounds && !report.term.is_condition()) question = {Question::Sg};
    const char* subject = question.kind == Question::Sg   ? "SG values"
                          : question.play == Play::Normal ? "P positions"
                                                          : "misere P positions";
    return fmt::format("the {} are {}", subject, report.formula.value_or(""));
}

Evidence evidence_of(const Arena& arena, const Report& report) {
    Evidence evidence{"a formula, found from small positions and proved by induction", {}, report.detail};
    evidence.conclusions.insert(evidence.conclusions.begin(), statement_of(arena.question(), report));
    if (!arena.hypotheses().empty()) evidence.conclusions.push_back(arena.scope());
    return evidence;
}

void note_failure(Question question, const Report& report, std::vector<std::string>& notes) {
    if (report.status != Status::Checked) return notes.push_back("tried to guess a formula: " + report.detail_text());
    notes.push_back("a conjecture, which is not used: " + statement_of(question, report));
    notes.push_back("the evidence: " + report.detail_text());
}

/// An induction that is known already and answers the arena's question, if need be by way of SG values.
const Report* known_for(const Arena& arena) {
    const Report* const known = arena.findings.proved(arena);
    if (known != nullptr || arena.question() != Question{Question::Outcome}) return known;
    return arena.findings.proved(arena.about_sg());
}

/// A failure is not tried again.
Report finding_for(const Arena& arena) {
    const Report* known = known_for(arena);
    if (known == nullptr) known = arena.findings.find(arena, Findings::Origin::LastResort);
    if (known != nullptr) return *known;
    Report found = conjecture_if_possible(arena, Persistence::AnyProof);
    arena.findings.add(arena, Findings::Origin::LastResort, found);
    return found;
}

}  // namespace

std::unique_ptr<Method> AnswerByProof::operator()(const Subject& subject, Values coordinates, Question question,
                                                  std::vector<std::string>& notes) const {
    const std::optional<std::vector<schema::Shape>> shapes = shapes_with_sentinels(coordinates);
    const auto add_length = [](int sum, const schema::Shape& shape) { return sum + shape.length; };
    if (!shapes || std::accumulate(shapes->begin(), shapes->end(), 0, add_length) > kMostAxes) {
        notes.push_back(fmt::format("no proof was tried: formulas are for positions of at most {} ints", kMostAxes));
        return nullptr;
    }
    const auto arena_of = [&](const Value& game) {
        return Arena(subject.machine, subject.solver, *findings_,
                     question.play == Play::Misere ? make_misere(game) : game, question.kind, *shapes);
    };
    const Arena own = arena_of(Value::share(&subject.game));
    const auto& schema = own.schema();
    const bool is_described = schema::shapes_of(coordinates) || (own.rules() && own.sentinels().point_of(coordinates));
    if (!schema || !own.without_sentinels().rules() || !is_described) {
        notes.push_back(fmt::format("no proof was tried: {}", kRulesBeyondProof));
        return nullptr;
    }
    if (!has_room_for_z3()) {
        notes.emplace_back("no proof was tried: the system allows too little memory for Z3");
        return nullptr;
    }
    const SharedTime time(kLastResortSeconds);
    Report best;
    const auto method_in = [&](const Arena& arena, double share) -> std::unique_ptr<Method> {
        const auto& rules = arena.rules();
        if (!rules) return nullptr;
        const Report found = with_share(share, [&] { return finding_for(arena); });
        if (best.status != Status::Checked) best = found;
        const Grounds* const grounds = found.grounds.get();
        if (grounds == nullptr || !grounds->induction) return nullptr;
        Point parameters;
        for (std::size_t i = 0; i < rules->parameters; ++i) parameters.emplace_back(subject.game.parameters[i]);
        return make_proved_formula({subject.game, *schema, *rules, arena.sentinels(), parameters, grounds->claim,
                                    grounds->induction->witnesses, evidence_of(arena, found),
                                    grounds->induction->automata});
    };
    // A formula that leaves out the defaults may be easier to find. It says so, and never answers for them.
    const auto method_from = [&](const Arena& arena, double share) {
        if (arena.sentinels().all().empty() && !arena.sentinels().uncovered()) return method_in(arena, share);
        std::unique_ptr<Method> method = method_in(arena, share / 2);
        return method ? std::move(method) : method_in(arena.without_sentinels(), share);
    };
    if (const std::optional<Value> family = family_to_study(subject, coordinates)) {
        const Arena whole = arena_of(*family);
        const bool is_promising = has_large_parameter(subject.game) || known_for(whole) != nullptr;
        if (auto method = is_promising ? method_from(whole, 0.5) : nullptr) return method;
    }
    if (auto method = method_from(own, 1)) return method;
    note_failure(own.question(), best, notes);
    return nullptr;
}

}  // namespace grundy::proof
