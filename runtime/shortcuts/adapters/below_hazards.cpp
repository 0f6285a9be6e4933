// Rules that are only understood up to some size, as `floor(sqrt(n))` is, or that fail beyond it, as `limits[n]` does.
//
// Conditions: no hazard arises while some coordinates stay within constant bounds, and no move leaves those bounds.
// Theorem: within the bounds, the game is the one that declares them, and any theorem about that one applies.
#include <algorithm>

#include "runtime/schema/entail.h"
#include "runtime/shortcuts/recognisers.h"
#include "runtime/shortcuts/rules/delegate.h"

namespace grundy {
namespace {

using schema::Term;

class BelowHazards final : public Delegate {
public:
    BelowHazards(schema::Schema schema, Term bounds, Methods methods)
        : schema_(std::move(schema)),
          bounds_(std::move(bounds)),
          methods_(std::make_shared<Methods>(std::move(methods))) {}

    [[nodiscard]] Evidence evidence() const override {
        Evidence found = asker.evidence();
        found.hypotheses.push_back(to_source(bounds_, names_of(schema_)));
        return found;
    }

private:
    SharedMethods methods_for(Values coordinates) override {
        return axes_of(schema_, coordinates) ? methods_ : nullptr;
    }

    const schema::Schema schema_;
    const Term bounds_;
    const SharedMethods methods_;
};

/// The upper bound `axis <= c` that denies the hazard's comparison with the greatest constant.
std::optional<Term> bound_against(const Term& hazard) {
    std::optional<Term> best;
    find_part(hazard, [&](const Term& part) {
        if (part.op() != schema::Op::LessEqual) return false;
        const schema::Linear slack = tightened(linear(part[1] - part[0]));
        if (slack.summands.size() != 1 || slack.summands[0].coefficient < 0) return false;
        const Term& axis = slack.summands[0].unknown;
        if (axis.op() == schema::Op::Axis && (!best || -slack.constant > Integer((*best)[1].value())))
            best = at_most(axis, -slack.constant - 1);
        return false;
    });
    return best;
}

}  // namespace

std::unique_ptr<Method> recognise_below_hazards(const Subject& subject, schema::Schema schema) {
    // A lesser constant is likelier to come from a guard, such as n > 0, than from the end of what is understood.
    constexpr std::int64_t kLeastUsefulBound = 100;
    schema::Terms bounds;
    for (const Term& hazard : std::exchange(schema.hazards, {})) {
        if (is_impossible(schema, {hazard})) continue;
        const std::optional<Term> bound = bound_against(hazard);
        if (!bound || Integer((*bound)[1].value()) < kLeastUsefulBound) return nullptr;
        schema.axes[(*bound)[0].index()].bounds.push_back(*bound);
        if (!is_impossible(schema, {hazard})) return nullptr;
        bounds.push_back(*bound);
    }
    const Term within = all_of(bounds);
    const auto stays_within = [&](const schema::MoveSchema& move) {
        if (move.kind != schema::MoveSchema::Kind::Step) return false;
        const Term after = substitute(within, [&](const Term& axis) {
            const auto change = std::ranges::find(move.changes, axis.index(), &schema::Change::axis);
            return change != move.changes.end() ? change->value : axis;
        });
        return entails(schema, move.guard, after);
    };
    if (schema.has_sorted_list() || !std::ranges::all_of(schema.moves, stays_within)) return nullptr;
    Methods methods = recognise({subject, schema, linear_moves(schema)}).methods;
    return methods.empty() ? nullptr : std::make_unique<BelowHazards>(std::move(schema), within, std::move(methods));
}

}  // namespace grundy
