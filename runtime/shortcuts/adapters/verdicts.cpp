// Verdicts that only say how play ends, as in `lose if n == 0`.
//
// Condition: all verdicts are `lose`, or all are `win`. Without them, their positions simply have no move.
// Theorem: normal play with `lose` is normal play without it, and misère play with `win` is misère play without it. If
// every position without a move has the verdict, the same holds whichever play is asked for.
#include <algorithm>

#include "runtime/schema/entail.h"
#include "runtime/shortcuts/recognisers.h"
#include "runtime/shortcuts/rules/delegate.h"

namespace grundy {
namespace {

class PlainVerdicts final : public Method {
public:
    PlainVerdicts(Methods methods, Play play, bool covers_all_ends)
        : methods_(std::make_shared<Methods>(std::move(methods))), play_(play), covers_all_ends_(covers_all_ends) {}

    [[nodiscard]] Evidence evidence() const override {
        Evidence found = asker_.evidence();
        found.conditions.emplace_back(play_ == Play::Normal ? "The verdict only ends the game as normal play does."
                                                            : "The verdict only ends the game as misère play does.");
        return found;
    }

    std::optional<Outcome> outcome(Values coordinates, Play play) override {
        const auto direct = ask(play, [&](Method& method) { return method.outcome(coordinates, play_); });
        if (direct || play_ == Play::Misere) return direct;
        const auto value = ask(play, [&](Method& method) { return method.sg(coordinates); });
        return value ? std::optional(*value == 0 ? Outcome::P : Outcome::N) : std::nullopt;
    }

    std::optional<Options> losing_options(Values coordinates, Play play, Wanted wanted) override {
        auto direct = ask(play, [&](Method& method) { return method.losing_options(coordinates, play_, wanted); });
        if (direct || play_ == Play::Misere) return direct;
        return ask(play, [&](Method& method) { return method.options_with_sg(coordinates, 0, wanted); });
    }

    std::optional<Options> losing_in_box(Values corner, Play play) override {
        return ask(play, [&](Method& method) { return method.losing_in_box(corner, play_); });
    }

private:
    template <class Question>
    std::invoke_result_t<Question, Method&> ask(Play play, Question question) {
        return play == play_ || covers_all_ends_ ? asker_.ask(methods_, question) : std::nullopt;
    }

    const SharedMethods methods_;
    const Play play_;  // Of the game without verdicts.
    const bool covers_all_ends_;
    Asker asker_;
};

/// Whether every position has a move unless `is_over` holds. Each move is tried with an amount at one end of its range.
bool has_move_unless(const schema::Schema& schema, const std::vector<schema::LinearMove>& steps,
                     const schema::Term& is_over) {
    schema::Terms ways;
    for (const schema::LinearMove& step : steps) {
        const schema::Term guard = all_of(step.guard());
        if (!step.has_amount) ways.push_back(guard);
        const auto is_constant = std::mem_fn(&schema::Linear::is_constant);
        const bool starts_at_constant = std::ranges::all_of(step.at_least, is_constant);
        for (const schema::Linear& bound : starts_at_constant ? step.at_least : step.at_most) {
            const schema::Term way = substitute(guard, schema::amount(), bound.term());
            ways.push_back(all_of(without_roundings(schema, conjuncts(way))));
        }
    }
    return entails(schema, {!is_over}, any_of(std::move(ways)));
}

}  // namespace

std::unique_ptr<Method> recognise_plain_verdicts(const Rulebook& rules) {
    const std::vector<schema::Ending>& endings = rules.schema.verdicts;
    schema::Terms ends;
    for (const auto& [condition, verdict] : endings) {
        if (verdict == ir::Verdict::Draw || verdict != endings[0].verdict) return nullptr;
        ends.push_back(condition);
    }
    if (ends.empty()) return nullptr;
    schema::Schema bare = rules.schema;
    bare.verdicts.clear();
    const auto steps = linear_moves(bare);
    if (!steps) return nullptr;
    Methods methods = recognise({rules.subject, bare, steps}).methods;
    if (methods.empty()) return nullptr;
    const Play play = endings[0].verdict == ir::Verdict::Lose ? Play::Normal : Play::Misere;
    return std::make_unique<PlainVerdicts>(std::move(methods), play, has_move_unless(bare, *steps, any_of(ends)));
}

}  // namespace grundy
