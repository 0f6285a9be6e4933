#include "lang/lower/assignments.h"

#include <fmt/core.h>

#include <algorithm>

#include "lang/advice.h"
#include "lang/lower/expressions.h"
#include "lang/lower/vacate.h"
#include "lang/lower/variables.h"
#include "lang/names/bindings.h"

namespace grundy::lower {
namespace {

// The variable that an assignment changes.
struct Storage {
    bool is_global;
    int index;
};

bool says_global(const FunctionContext& function, std::string_view name) {
    return std::any_of(function.scopes.begin(), function.scopes.end(), [&](const Scope& scope) {
        const auto found = scope.locals.find(name);
        return found != scope.locals.end() && found->second.role == Local::Role::Global;
    });
}

Storage global_storage(FunctionContext& function, const Node& name) {
    const names::TopName global = require_top_name(function, name);
    if (global.kind == names::TopName::Kind::Builtin || global.kind == names::TopName::Kind::Definition) {
        function.fail(name, fmt::format("`{}` is not a variable here, so it cannot be changed", name.text),
                      fmt::format("give it a first value: `{} = 0`", name.text));
    }
    if (!function.is_top_level() && !says_global(function, name.text)) {
        function.fail(name, fmt::format("changing the top-level variable `{}` needs `global {}`", name.text, name.text),
                      function.game != nullptr ? "games must be pure, so change a local copy instead"
                                               : fmt::format("start the function with `global {}`", name.text));
    }
    return {true, global.index};
}

Storage storage_of(FunctionContext& function, const Node& name) {
    const std::optional<Local> local = find_local(function, name);
    if (!local) return global_storage(function, name);
    switch (local->role) {
        case Local::Role::Variable: return {false, local->slot};
        case Local::Role::Coordinate:
            function.fail(name, fmt::format("the coordinate `{}` cannot be assigned", name.text),
                          "a move says where it goes: `move n - 1`, or `take t in S then limit = t`");
        case Local::Role::GameParameter:
            function.fail(name, fmt::format("the parameter `{}` cannot be assigned", name.text),
                          "parameters never change in play; make it a coordinate");
        default:
            function.fail(name,
                          fmt::format("a nested function cannot change `{}`, of which it has only a copy", name.text),
                          "return the new value, or keep it in a top-level variable and say `global`");
    }
}

void store(FunctionContext& function, const Node& root, std::vector<Operand> keys, Op combine, Operand value,
           Span span) {
    const auto [is_global, index] = storage_of(function, root);
    const bool replaces = keys.empty() && combine == Op::Copy;
    if (!is_global) {
        if (!replaces) require_value(function, root, index);
        return update_slot(function.code, index, std::move(keys), combine, value, span);
    }
    keys.push_back(value);
    function.code.emit(replaces ? Op::StoreGlobal : Op::UpdateGlobal, span, std::move(keys), ir::kNowhere, index)
        .combine = combine;
}

Operand in_temporary(CodeBuilder& code, Operand value, Span span) {
    const bool is_variable = value.kind == Operand::Kind::Slot && !CodeBuilder::is_temporary(value);
    return is_variable ? compute(code, Op::Copy, span, {value}) : value;
}

Operand spread(Operand items) {
    items.spread = true;
    return items;
}

void unpack(FunctionContext& function, std::span<const Node> targets, Operand items, Span span) {
    const int count = static_cast<int>(targets.size());
    int slot = function.code.add_temporaries(std::max(count, 1));
    function.code.emit(Op::Unpack, span, {items}, slot, count);
    for (const Node& target : targets) assign(function, target, slot_operand(slot++));
}

// `a, *rest, z = items`.
void unpack_around(FunctionContext& function, const Node& list, const Node& rest, Operand items) {
    CodeBuilder& code = function.code;
    const Span span = function.span(list);
    const auto slice = [&](Operand whole, Operand begin, Operand end) {
        return compute(code, Op::Slice, span, {whole, begin, end, kAbsent});
    };
    const std::span<const Node> before(list.children.data(), &rest);
    const std::span<const Node> after = list.children.subspan(before.size() + 1);
    const Operand all = compute(code, Op::MakeList, span, {spread(items)});
    const Operand start = code.integer(std::ssize(before));
    unpack(function, before, slice(all, kAbsent, start), span);
    const Operand remaining = slice(all, start, kAbsent);
    if (after.empty()) return assign(function, rest[0], remaining);
    const Operand stop = code.integer(-std::ssize(after));
    assign(function, rest[0], slice(remaining, kAbsent, stop));
    unpack(function, after, slice(remaining, stop, kAbsent), span);
}

// `xs[i:j] = items` keeps what stands before the slice, and what stands after it.
void assign_slice(FunctionContext& function, const Node& target, Operand items) {
    CodeBuilder& code = function.code;
    const Span span = function.span(target);
    const Node& bounds = target.back()[0];
    if (!bounds[2].is(Kind::Absent))
        function.fail(bounds, "a slice with a step cannot be assigned", "assign its elements in a loop");
    const Node list{Kind::Postfix, target.text, target.children.first(target.size() - 1)};
    const Node& root = root_of(function, list);
    const std::vector<Operand> keys = lower_keys(function, list);
    const Operand begin = bounds[0].is(Kind::Absent) ? code.integer(0) : lower_expression(function, bounds[0]);
    const Operand end = lower_expression(function, bounds[1]);
    const int start = code.here();
    const Operand old = load_element(code, load_name(function, root), keys, span);
    const Operand head = compute(code, Op::Slice, span, {old, kAbsent, begin, kAbsent});
    const Operand middle = compute(code, Op::Slice, span, {old, begin, end, kAbsent});
    const Operand tail_start = compute(
        code, Op::Add, span, {call_library(function, "len", head, span), call_library(function, "len", middle, span)});
    const Operand tail = compute(code, Op::Slice, span, {old, tail_start, kAbsent, kAbsent});
    const Operand joined =
        compute(code, Op::Add, span, {head, compute(code, Op::MakeList, span, {spread(items), spread(tail)})});
    const auto [is_global, index] = storage_of(function, root);
    vacate_early(function, {is_global, index, keys}, start, start);
    store(function, root, keys, Op::Copy, joined, span);
}

bool is_plain_list(const Node& node) {
    return (node.is(Kind::Tuple) || node.is(Kind::List)) && node.size() <= kMostItemsAtOnce &&
           node.find(Kind::Spread) == nullptr && node.find(Kind::Comprehension) == nullptr;
}

// `heap = push(heap, v)` and `v, heap = pop(heap)`, where the code of the value begins at `start`.
void vacate_globals(FunctionContext& function, const Node& target, int start) {
    const bool is_several = target.is(Kind::Tuple) || target.is(Kind::List);
    const std::span<const Node> names = is_several ? target.children : std::span(&target, 1);
    if (!std::all_of(names.begin(), names.end(), [](const Node& name) { return name.is(Kind::Name); })) return;
    for (const Node& name : names) {
        const auto [is_global, index] = storage_of(function, name);
        if (is_global) vacate_early(function, {true, index, {}}, start, start);
    }
}

// `a, b = b, a % b` needs no list.
void assign_pairwise(FunctionContext& function, const Node& targets, const Node& values) {
    if (targets.size() != values.size()) {
        function.fail(values, fmt::format("{} values cannot be assigned to {} targets", values.size(), targets.size()));
    }
    const int start = function.code.here();
    std::vector<Operand> operands;
    for (const Node& value : values.children) {
        operands.push_back(in_temporary(function.code, lower_expression(function, value), function.span(value)));
    }
    vacate_globals(function, targets, start);
    for (std::size_t at = 0; at < operands.size(); ++at) assign(function, targets[at], operands[at]);
}

void lower_update(FunctionContext& function, const Node& statement) {
    const Node& target = statement[0].ungrouped();
    const Node& root = root_of(function, target);
    const Span span = function.span(statement);
    const std::vector<Operand> keys = lower_keys(function, target);
    // Python reads `total` before it makes the call in `total += f()`, but extends a list as the call has left it.
    const bool extends = statement[2].is(Kind::List) || statement[2].is(Kind::Braces);
    const bool reads_first = !extends && may_change_global(function, statement[2], root);
    const Operand old = reads_first ? load_element(function.code, load_name(function, root), keys, span) : kAbsent;
    const Operand value = lower_expression(function, statement[2]);
    if (reads_first) store(function, root, keys, Op::Copy, old, span);
    store(function, root, keys, combining_op(statement[1]), value, span);
}

bool is_same_syntax(const Node& left, const Node& right) {
    return left.kind == right.kind && (left.size() > 0 || left.text == right.text) &&
           std::equal(left.children.begin(), left.children.end(), right.children.begin(), right.children.end(),
                      is_same_syntax);
}

// Whether `value` is `target[i:j:k]`.
bool is_slice_of(const Node& value, const Node& target) {
    if (!value.is(Kind::Postfix) || !is_slice(value.back())) return false;
    const auto whole = value.children.first(value.size() - 1);
    return is_same_syntax(whole.size() == 1 ? whole[0] : Node{Kind::Postfix, {}, whole}, target);
}

// Whether `value` is `target + more`, or the like with an operator of sets.
bool is_extension_of(const Node& value, const Node& target) {
    return value.is(Kind::Binary) && value.size() == 3 && is_among(value[1].text, "+ - | & ^") &&
           is_same_syntax(value[0], target);
}

// A global or an element would still own its collection while `xs = xs + [v]` or `xs = xs[:-1]` worked on it, and so
// force a copy. These become updates in place; false if the statement is not one of them.
bool lower_as_update(FunctionContext& function, const Node& target, const Node& value) {
    const bool is_cut = is_slice_of(value, target);
    if (!is_cut && !is_extension_of(value, target)) return false;
    // A call among the keys may give another value each time.
    const bool is_element = target.is(Kind::Postfix) && !is_slice(target.back()) && !target.holds(Kind::Call);
    if (!is_element && !target.is(Kind::Name)) return false;
    const Node& root = root_of(function, target);
    if (may_change_global(function, value, root)) return false;

    const Span span = function.span(value);
    const std::vector<Operand> keys = lower_keys(function, target);
    if (!is_cut) {
        store(function, root, keys, binary_op(value[1].text), lower_expression(function, value[2]), span);
        return true;
    }
    std::vector<Operand> bounds;
    for (const Node& bound : value.back()[0].children) {
        bounds.push_back(bound.is(Kind::Absent) ? function.code.constant({}) : lower_expression(function, bound));
    }
    store(function, root, keys, Op::Slice, compute(function.code, Op::MakeList, span, std::move(bounds)), span);
    return true;
}

// Whether the element `target` stands in `value`, as itself or as `get(container, key, ...)`.
bool reads_element(const Node& value, const Node& target) {
    return value.holds([&](const Node& node) {
        if (!node.is(Kind::Postfix)) return false;
        return node[0].text == "get" ||
               (node.size() >= target.size() &&
                std::equal(target.children.begin(), target.children.end(), node.children.begin(), is_same_syntax));
    });
}

// Whether the keys of a target come out the same before `value` as after it.
bool can_go_first(FunctionContext& function, const Node& keys, const Node& value) {
    if (keys.is(Kind::Call) || (keys.is(Kind::Name) && may_change_global(function, value, keys))) return false;
    return std::all_of(keys.children.begin(), keys.children.end(),
                       [&](const Node& child) { return can_go_first(function, child, value); });
}

// `groups[k] = get(groups, k, []) + [i]`, and any other assignment to an element of a value made from that element.
bool lower_vacating_element(FunctionContext& function, const Node& target, const Node& value) {
    if (!target.is(Kind::Postfix) || is_slice(target.back()) || !reads_element(value, target)) return false;
    const bool keys_go_first = can_go_first(function, target, value);
    const bool is_sum = value.is(Kind::Binary) && value.size() == 3 && is_among(value[1].text, "+ - | ^");
    if (!keys_go_first && !is_sum) return false;
    const Node& root = root_of(function, target);
    const auto [is_global, index] = storage_of(function, root);
    std::vector<Operand> keys = keys_go_first ? lower_keys(function, target) : std::vector<Operand>();
    const int start = function.code.here();
    Operand result = lower_expression(function, keys_go_first ? value : value[0]);
    int keys_known = start;
    if (!keys_go_first) {
        const Operand right = lower_expression(function, value[2]);
        keys = lower_keys(function, target);
        keys_known = function.code.here();
        result = compute(function.code, binary_op(value[1].text), function.span(value), {result, right});
    }
    vacate_early(function, {is_global, index, keys}, start, keys_known);
    store(function, root, std::move(keys), Op::Copy, result, function.span(target));
    return true;
}

}  // namespace

Op combining_op(const Node& sign) {
    return names::is_plain_assignment(sign) ? Op::Copy : binary_op(sign.text.substr(0, sign.text.size() - 1));
}

const Node& root_of(const FunctionContext& function, const Node& target) {
    if (target.is(Kind::Name)) return target;
    if (!target.is(Kind::Postfix) || !target[0].is(Kind::Name)) {
        function.fail(target, "only a variable or one of its elements can be assigned", "write `==` to compare");
    }
    for (const Node& suffix : target.children.subspan(1)) {
        if (suffix.is(Kind::Call))
            function.fail(target, "a call cannot be assigned", "define a function as `fn f(x) = ...`");
        if (is_slice(suffix)) function.fail(suffix, "a slice is a copy, so it cannot be changed in place");
    }
    return target[0];
}

std::vector<Operand> lower_keys(FunctionContext& function, const Node& target) {
    std::vector<Operand> keys;
    for (std::size_t at = 1; at < target.size(); ++at) keys.push_back(lower_key(function, target[at]));
    return keys;
}

Operand load_element(CodeBuilder& code, Operand container, const std::vector<Operand>& keys, Span span) {
    Computation element(code, ir::kNowhere);
    for (const Operand& key : keys) container = element.step(Op::Index, span, {container, key});
    return container;
}

void update_slot(CodeBuilder& code, int slot, std::vector<Operand> keys, Op combine, Operand value, Span span) {
    if (keys.empty()) {
        code.emit(combine, span, combine == Op::Copy ? std::vector{value} : std::vector{slot_operand(slot), value},
                  slot);
        return;
    }
    keys.push_back(value);
    // In `xs[0] = xs` the value must count as an owner before the list is changed, or the list would hold itself.
    for (Operand& operand : keys) {
        if (is_slot(operand, slot)) operand = compute(code, Op::Copy, span, {operand});
    }
    code.emit(Op::Update, span, std::move(keys), slot).combine = combine;
}

std::optional<int> assignable_slot(FunctionContext& function, const Node& target) {
    if (!target.is(Kind::Name)) return std::nullopt;
    const Storage storage = storage_of(function, target);
    return storage.is_global ? std::nullopt : std::optional(storage.index);
}

void assign(FunctionContext& function, const Node& target, Operand value) {
    const TemporaryScope temporaries(function.code);
    const Node& place = target.ungrouped();
    if (place.is(Kind::Tuple) || place.is(Kind::List)) {
        const Node* rest = place.find(Kind::Spread);
        if (rest != nullptr) return unpack_around(function, place, *rest, value);
        return unpack(function, place.children, value, function.span(place));
    }
    if (place.is(Kind::Postfix) && is_slice(place.back())) return assign_slice(function, place, value);
    const Node& root = root_of(function, place);
    store(function, root, lower_keys(function, place), Op::Copy, value, function.span(place));
}

void lower_assignment(FunctionContext& function, const Node& statement) {
    const Node& value = statement.back();
    if (statement.size() == 3) {
        if (!names::is_plain_assignment(statement[1])) return lower_update(function, statement);
        if (const std::optional<int> slot = assignable_slot(function, statement[0])) {
            lower_expression(function, value, *slot);
            return;
        }
        if (lower_as_update(function, statement[0], value) || lower_vacating_element(function, statement[0], value))
            return;
        if (is_plain_list(statement[0].ungrouped()) && is_plain_list(value.ungrouped())) {
            return assign_pairwise(function, statement[0].ungrouped(), value.ungrouped());
        }
        const int start = function.code.here();
        const Operand result = lower_expression(function, value);
        vacate_globals(function, statement[0].ungrouped(), start);
        return assign(function, statement[0], result);
    }
    const Operand shared = in_temporary(function.code, lower_expression(function, value), function.span(value));
    for (std::size_t at = 0; at + 1 < statement.size(); at += 2) {
        if (!names::is_plain_assignment(statement[at + 1])) function.fail(statement[at + 1], "only `=` can be chained");
        assign(function, statement[at], shared);
    }
}

}  // namespace grundy::lower
