// Chooses what an arithmetic or bit operator means from the types of its operands.

#include "runtime/value/core/operators.h"

#include <fmt/core.h>

#include "base/fail.h"
#include "runtime/value/collections/iterate.h"
#include "runtime/value/collections/key_table.h"
#include "runtime/value/collections/range.h"
#include "runtime/value/collections/set_algebra.h"
#include "runtime/value/collections/string_object.h"
#include "runtime/value/core/operator_errors.h"
#include "runtime/value/forms/form_value.h"
#include "runtime/value/games/sides.h"
#include "runtime/value/games/sum.h"
#include "runtime/value/numbers/arithmetic.h"
#include "runtime/value/print/print.h"

namespace grundy {
namespace {

bool is_whole(const Value& value) { return value.is_int() || value.is_bool(); }

bool suit(Operation operation, const Value& left, const Value& right) {
    return operation >= Operation::And ? is_whole(left) && is_whole(right) : is_number(left) && is_number(right);
}

Value on_numbers(Operation operation, const Value& left, const Value& right) {
    if (!suit(operation, left, right)) fail_operands(operation, left, right);
    return calculate(operation, left, right);
}

void on_numbers_or_sets(Operation operation, Value& target, const Value& right) {
    if (can_combine(target, right)) return combine_sets(operation, target, Value(right));
    target = on_numbers(operation, target, right);
}

template <void (*kChange)(Value&, const Value&)>
Value changed(Value left, const Value& right) {
    kChange(left, right);
    return left;
}

Value repeat_list(Values items, const Integer& times) {
    const std::size_t size = size_to_allocate(times * static_cast<std::int64_t>(items.size()));
    Value list = make_empty_list(size);
    if (size > 0) append_all(list, items);
    // There is room already, so the list does not move while it copies itself.
    for (std::size_t done = items.size(); done < size; done *= 2) {
        append_all(list, list.as<List>().items().first(std::min(done, size - done)));
    }
    return list;
}

Value repeat_string(std::string_view text, const Integer& times) {
    const std::size_t size = size_to_allocate(times * static_cast<std::int64_t>(text.size()));
    Value string = make_empty_string(size);
    // A short text is first doubled into a block, so that there are few steps.
    constexpr std::size_t kBlockBytes = 4096;
    std::string block;
    while (text.size() < std::min(size, kBlockBytes)) text = block = std::string(text).append(text);
    for (std::size_t done = 0; done < size; done += text.size()) {
        poll_budget();
        append_to_string(string, text.substr(0, size - done));
    }
    return string;
}

bool can_repeat(const Value& value) {
    return value.is<List>() || value.is<String>() || is_position(value) || value.is<FormValue>();
}

Value repeat(const Value& repeated, const Value& count) {
    const Integer times(without_bool(count));
    if (repeated.is<List>()) return repeat_list(repeated.as<List>().items(), times);
    if (repeated.is<String>()) return repeat_string(string_text(repeated), times);
    if (repeated.is<FormValue>()) return multiply_form(repeated, times.value());
    return repeat_position(repeated, times);
}

void merge_maps(Value& target, const Value& source) {
    const auto& table = source.as<KeyTable>();
    for (std::size_t i = 0; i < table.size(); ++i) {
        poll_budget();
        map_place(target, table.keys()[i]) = table.values()[i];
    }
}

const Value& number_operand(std::string_view symbol, const Value& operand) {
    if (!is_number(operand)) fail(fmt::format("cannot apply unary `{}` to {}", symbol, type_phrase(operand)));
    return operand;
}

}  // namespace

// `right` may be `target`, or lie inside it, so each of these holds a copy while `target` changes.

void add_in_place(Value& target, const Value& right) {
    if (suit(Operation::Add, target, right)) {
        target = calculate(Operation::Add, target, right);
    } else if (target.is<List>() && (right.is<List>() || right.is<Range>())) {
        append_all(target, to_list(right).as<List>().items());
    } else if (target.is<String>() && right.is<String>()) {
        append_to_string(target, string_text(Value(right)));
    } else if (can_stand_in_sum(target) && can_stand_in_sum(right)) {
        add_positions(target, Value(right));
    } else if (are_form_operands(target, right)) {
        target = add_forms(target, right);
    } else {
        fail_operands(Operation::Add, target, right);
    }
}

void subtract_in_place(Value& target, const Value& right) {
    if ((is_position(target) || is_position(right)) && can_stand_in_sum(target) && can_stand_in_sum(right)) {
        add_positions(target, negate(right));
    } else if (are_form_operands(target, right)) {
        target = subtract_forms(target, right);
    } else {
        on_numbers_or_sets(Operation::Subtract, target, right);
    }
}

void bit_and_in_place(Value& target, const Value& right) { on_numbers_or_sets(Operation::And, target, right); }
void bit_xor_in_place(Value& target, const Value& right) { on_numbers_or_sets(Operation::Xor, target, right); }

void bit_or_in_place(Value& target, const Value& right) {
    if (target.kind() == Kind::Map && right.kind() == Kind::Map) return merge_maps(target, Value(right));
    on_numbers_or_sets(Operation::Or, target, right);
}

Value add(Value left, const Value& right) { return changed<add_in_place>(std::move(left), right); }

Value add_to_either(Value left, Value right) {
    if (left.is<List>() && right.is<List>() && right.as<List>().size > std::size_t{2} * left.as<List>().size &&
        has_sole_owner(right)) {
        prepend_all(right, left.as<List>().items());
        return right;
    }
    if (left.is<String>() && right.is<String>() && right.as<String>().size > 2 * left.as<String>().size) {
        prepend_to_string(right, string_text(left));
        return right;
    }
    return add(std::move(left), right);
}

Value subtract(Value left, const Value& right) { return changed<subtract_in_place>(std::move(left), right); }
Value bit_and(Value left, const Value& right) { return changed<bit_and_in_place>(std::move(left), right); }
Value bit_or(Value left, const Value& right) { return changed<bit_or_in_place>(std::move(left), right); }
Value bit_xor(Value left, const Value& right) { return changed<bit_xor_in_place>(std::move(left), right); }

Value multiply(const Value& left, const Value& right) {
    if (can_repeat(left) && is_whole(right)) return repeat(left, right);
    if (can_repeat(right) && is_whole(left)) return repeat(right, left);
    return on_numbers(Operation::Multiply, left, right);
}

Value divide(const Value& left, const Value& right) { return on_numbers(Operation::Divide, left, right); }
Value floor_divide(const Value& left, const Value& right) { return on_numbers(Operation::FloorDivide, left, right); }
Value modulo(const Value& left, const Value& right) { return on_numbers(Operation::Modulo, left, right); }
Value power(const Value& base, const Value& exponent) { return on_numbers(Operation::Power, base, exponent); }
Value shift_left(const Value& left, const Value& right) { return on_numbers(Operation::ShiftLeft, left, right); }
Value shift_right(const Value& left, const Value& right) { return on_numbers(Operation::ShiftRight, left, right); }

Value negate(const Value& operand) {
    if (is_position(operand)) return negate_position(operand);
    if (operand.is<FormValue>()) return multiply_form(operand, Value::small(-1));
    return calculate(Operation::Multiply, number_operand("-", operand), Value::small(-1));
}

Value unary_plus(const Value& operand) {
    return operand.is<FormValue>() ? operand : without_bool(number_operand("+", operand));
}

Value invert(const Value& operand) {
    if (!is_whole(operand))
        fail(fmt::format("cannot apply `~` to {}", type_phrase(operand)), whole_number_help(operand));
    return calculate(Operation::Subtract, Value::small(-1), operand);
}

bool is_true(const Value& value) {
    switch (value.kind()) {
        case Kind::Unset:
        case Kind::None: return false;
        case Kind::Bool: return value.as_bool();
        case Kind::Int: return value.as_small() != 0;
        case Kind::Float: return value.as<Float>().number != 0;
        case Kind::String: return value.as<String>().size != 0;
        case Kind::List: return value.as<List>().size != 0;
        case Kind::Set:
        case Kind::Map: return value.as<KeyTable>().size() != 0;
        case Kind::Range: return is_endless(value) || range_size(value.as<Range>()) != 0;
        default: return true;
    }
}

}  // namespace grundy
