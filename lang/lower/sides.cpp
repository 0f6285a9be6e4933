#include "lang/lower/sides.h"

#include <algorithm>

#include "lang/advice.h"
#include "lang/lower/rules.h"

namespace grundy::lower {
namespace {

constexpr std::string_view kMover = "mover";

int mover_slot(FunctionContext& rules, const Node& use) {
    note_first(rules.rules->game.side, rules.span(use));
    int& slot = rules.rules->mover_slot;
    if (slot == ir::kNowhere) slot = rules.code.add_capture(kMover);
    return slot;
}

bool speaks_of_sides(const Node& node) {
    return node.is(Kind::Side) || (node.is(Kind::Name) && is_among(node.text, "mover value form star up down nimber"));
}

}  // namespace

Operand lower_side(FunctionContext& function, const Node& side, int into) {
    if (function.rules == nullptr) {
        function.fail(side, "`left` and `right` stand directly in their game, not in a function inside it",
                      "write `if mover == 1` for Left, and `if mover == -1` for Right");
    }
    const Operand mover = slot_operand(mover_slot(function, side));
    return Computation(function.code, into)
        .finish(Op::Equal, function.span(side), {mover, function.code.integer(side.text == "left" ? 1 : -1)});
}

void introduce_mover(FunctionContext& function, const Node& name) {
    if (name.text != kMover) return;
    const std::optional<names::TopName> own = function.module.top_level.find(kMover);
    FunctionContext* rules = &function;
    while (rules != nullptr && rules->rules == nullptr) rules = rules->parent;
    if (rules == nullptr || (own && own->kind != names::TopName::Kind::Awaited)) return;
    rules->scopes.front().locals[kMover] = {Local::Role::GameParameter, mover_slot(*rules, name)};
}

bool is_plainly_impartial(const ModuleContext& module) {
    if (names::is_interactive(module.mode)) return false;
    const auto game_named = [&](const Node& node) -> const Node* {
        const std::optional<names::TopName> name =
            node.is(Kind::Name) ? module.top_level.find(node.text) : std::nullopt;
        return name && name->is_game() ? name->definition.node : nullptr;
    };
    const auto script_holds = [&](const auto& is_wanted) {
        return std::ranges::any_of(module.files, [&](const names::ParsedFile& file) {
            return !file.source.is_library && file.tree.root.holds(is_wanted);
        });
    };
    return script_holds(game_named) && !script_holds([&](const Node& node) {
               const Node* const game = game_named(node);
               return speaks_of_sides(node) || (game != nullptr && game->holds(speaks_of_sides));
           });
}

}  // namespace grundy::lower
