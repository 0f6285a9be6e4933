#include "runtime/proof/last_resort.h"

#include <fmt/core.h>

#include <numeric>

#include "runtime/proof/guess.h"
#include "runtime/proof/proved_formula.h"

namespace grundy::proof {
namespace {

constexpr double kLastResortSeconds = 10;
/// With more, a table is too short in each direction to show a pattern.
constexpr int kMostAxes = 6;

}  // namespace

std::unique_ptr<Method> answer_by_proof(const Subject& subject, Values coordinates, bool needs_sg, Play play,
                                        std::vector<std::string>& notes) {
    std::optional<std::vector<schema::Shape>> shapes = schema::shapes_of(coordinates);
    const auto add_length = [](int sum, const schema::Shape& shape) { return sum + shape.length; };
    if (!shapes || std::accumulate(shapes->begin(), shapes->end(), 0, add_length) > kMostAxes) {
        notes.push_back(fmt::format("no proof was tried: formulas are for positions of at most {} ints", kMostAxes));
        return nullptr;
    }
    const Value game = Value::share(&subject.game);
    const Arena arena(subject.machine, subject.solver, play == Play::Misere ? make_misere(game) : game, needs_sg,
                      *std::move(shapes));
    const auto& schema = arena.schema();
    const auto& rules = arena.rules();
    if (!schema || !rules) {
        notes.push_back(fmt::format("no proof was tried: {}", kRulesBeyondProof));
        return nullptr;
    }
    Conjecture found = conjecture_if_possible(arena, Deadline(kLastResortSeconds, Deadline::Clock::Processor));
    const Report& report = found.report;
    const char* topic = needs_sg               ? "the SG values are"
                        : play == Play::Misere ? "the misere P positions are"
                                               : "the P positions are";
    const std::string statement = fmt::format("{} {}", topic, report.formula.value_or(""));
    if (found.theorem) {
        std::string reason = "a formula, found from small positions and proved by induction\n" + statement;
        for (const std::string& step : report.detail) reason += "\n" + step;
        return make_proved_formula({subject.game, *schema, *rules, *found.theorem, std::move(found.witnesses), reason});
    }
    if (report.status == Status::Checked) notes.push_back("a conjecture, which is not used: " + statement);
    const char* lead = report.status == Status::Checked ? "it is " : "tried to guess a formula: ";
    notes.push_back(lead + report.detail_text());
    return nullptr;
}

}  // namespace grundy::proof
