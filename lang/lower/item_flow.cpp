#include "lang/lower/item_flow.h"

#include <utility>

#include "lang/advice.h"
#include "lang/lower/games.h"

namespace grundy::lower {
namespace {

constexpr unsigned kItem = 1;          // An item of a coordinate.
constexpr unsigned kHoldsItems = 2;    // A coordinate, or a collection of its items.
constexpr unsigned kLowered = 4;       // An item, less something or divided.
constexpr unsigned kHoldsLowered = 8;  // A collection of those.

/// Each pass carries an origin at least one assignment or call further.
constexpr int kMostFlowPasses = 8;

unsigned collection_of(unsigned item) {
    return ((item & (kItem | kHoldsItems)) != 0 ? kHoldsItems : 0) |
           ((item & (kLowered | kHoldsLowered)) != 0 ? kHoldsLowered : 0);
}

unsigned item_of(unsigned collection) {
    return ((collection & (kItem | kHoldsItems)) != 0 ? kItem : 0) |
           ((collection & kHoldsLowered) != 0 ? kLowered | kHoldsLowered : 0);
}

/// Whether adding it may subtract, as in `p[0] + dx`.
bool may_be_negative(const Node& node, unsigned origin) {
    const bool is_slice = node.is(Kind::Postfix) && node.back().is(Kind::Index) && node.back()[0].is(Kind::Slice);
    return origin == 0 && !is_slice && !node.is(Kind::Number) && !node.is(Kind::List);
}

unsigned combined(unsigned left, std::string_view sign, const Node& right_node, unsigned right) {
    const bool subtracts = sign.starts_with('-') || (sign.starts_with('+') && may_be_negative(right_node, right));
    const bool is_decimal_fraction = right_node.is(Kind::Number) && right_node.text.find('.') != std::string_view::npos;
    const bool divides = is_among(sign, "/ /=") || is_decimal_fraction;
    return left | right | ((subtracts || divides) && (left & kItem) != 0 ? kLowered : 0);
}

}  // namespace

ItemFlow::ItemFlow(const names::TopLevel& top_level, const Node& game) : top_level_(top_level) {
    for (const Node& coordinate : coordinates_of(game)) bind(coordinate[0], kHoldsItems);
    for (int pass = 0; pass < kMostFlowPasses && std::exchange(has_changed_, false); ++pass) {
        visit(game.back());
        // Each function may name more.
        for (std::size_t done = 0; done < functions_.size();) visit(*functions_[done++]);
    }
}

bool ItemFlow::lowers_an_item(const Node& expression) { return (visit(expression) & kHoldsLowered) != 0; }

void ItemFlow::bind(const Node& target, Origin origin) {
    if (target.is(Kind::Name)) {
        Origin& known = origins_[target.text];
        has_changed_ |= (origin & ~known) != 0;
        known |= origin;
    } else if (target.is(Kind::Postfix)) {
        bind(target[0], collection_of(origin));
    } else {
        for (const Node& part : target.children) bind(part, target.is(Kind::Group) ? origin : item_of(origin));
    }
}

ItemFlow::Origin ItemFlow::visit(const Node& node) {
    Origin all = 0;
    switch (node.kind) {
        case Kind::Name: return visit_name(node);
        case Kind::Binary: return visit_arithmetic(node);
        case Kind::Postfix: return visit_postfix(node);
        case Kind::Lambda:
        case Kind::Function:
        case Kind::MemoFunction: return visit_function(node);
        case Kind::Assignment: visit_assignment(node); return 0;
        case Kind::Then:  // Its changes are checked one by one, and must not color the coordinates in other rules.
        case Kind::Comparison:
        case Kind::IfClause:
        case Kind::Not: return 0;
        case Kind::Return: returned_ |= node.size() > 0 ? visit(node[0]) : 0; return 0;
        case Kind::ForClause: bind(node[0], item_of(visit(node[1]))); return 0;
        case Kind::For: bind(node[0], item_of(visit(node[1]))); break;
        case Kind::Comprehension:
            for (const Node& clause : node.children.subspan(1)) visit(clause);
            return collection_of(visit(node[0]));
        default: break;
    }
    for (const Node& child : node.children) all |= visit(child);
    // The ints up to a pile, as in `1..n`, are no items.
    if (node.is(Kind::Range)) return collection_of(all & ~kHoldsItems);
    return node.is(Kind::List) || node.is(Kind::Tuple) || node.is(Kind::Braces) ? collection_of(all) : all;
}

ItemFlow::Origin ItemFlow::visit_name(const Node& name) {
    const auto [entry, is_new] = origins_.try_emplace(name.text);
    const std::optional<names::TopName> top = is_new ? top_level_.find(name.text) : std::nullopt;
    if (top && top->is_function()) functions_.push_back(top->definition.node);
    return entry->second;
}

ItemFlow::Origin ItemFlow::visit_arithmetic(const Node& chain) {
    Origin origin = visit(chain[0]);
    for (std::size_t at = 1; at < chain.size(); at += 2) {
        origin = combined(origin, chain[at].text, chain[at + 1], visit(chain[at + 1]));
    }
    return origin;
}

ItemFlow::Origin ItemFlow::visit_postfix(const Node& chain) {
    Origin origin = visit(chain[0]);
    for (const Node& step : chain.children.subspan(1)) {
        if (step.is(Kind::Call)) origin |= visit_call(chain[0], step);
        if (step.is(Kind::Index)) origin = step[0].is(Kind::Slice) ? collection_of(origin) : item_of(origin);
    }
    return origin;
}

ItemFlow::Origin ItemFlow::visit_call(const Node& callee, const Node& call) {
    if (is_among(callee.text, "len count any all")) return 0;
    Origin all = 0;
    for (std::size_t at = 0; at < call.size(); ++at) {
        const bool is_index = at == 1 && is_among(callee.text, "replaced without");
        if (!is_index) all |= visit(call[at]);
    }
    if (is_among(callee.text, "min max sum")) return call.size() == 1 ? item_of(all) : all;
    const std::optional<names::TopName> top = top_level_.find(callee.text);
    if (top && top->kind == names::TopName::Kind::Builtin) return collection_of(all);
    // A function of the script may put a lowered item into a list that it is given.
    const bool is_game = callee.is(Kind::Self) || (top && top->is_game());
    return is_game || (all & kHoldsItems) == 0 ? all : all | collection_of(all);
}

ItemFlow::Origin ItemFlow::visit_function(const Node& function) {
    for (const Node& parameter : function[function.size() - 2].children) {
        // A parameter may share its name with a coordinate, which it must not make an item.
        if ((origins_[parameter[0].text] & kHoldsItems) == 0) bind(parameter[0], kItem | kHoldsItems);
    }
    const Origin outer = std::exchange(returned_, 0);
    const Origin value = visit(function.back());
    const Origin result = function.back().is(Kind::Block) ? returned_ : value;
    returned_ = outer;
    if (!function.is(Kind::Lambda)) bind(function[0], result);
    return result;
}

void ItemFlow::visit_assignment(const Node& assignment) {
    const Origin value = visit(assignment.back());
    for (std::size_t at = 0; at + 1 < assignment.size(); at += 2) {
        const std::string_view sign = assignment[at + 1].text;
        bind(assignment[at], sign == "=" ? value : combined(visit(assignment[at]), sign, assignment.back(), value));
    }
}

}  // namespace grundy::lower
