#include "runtime/vm/label_patterns.h"

#include "base/budget.h"
#include "runtime/value/collections/collections.h"
#include "runtime/value/collections/list.h"
#include "runtime/value/numbers/arithmetic.h"

namespace grundy::vm {
namespace {

using ir::Op;
using Candidates = std::optional<std::vector<Integer>>;

constexpr std::string_view kDecimalDigits = "0123456789";

bool is_pattern_of(const Value& pattern, Op op) {
    return pattern.is<List>() && pattern.as<List>().items()[0].as_small() == static_cast<int>(op);
}

Values parts_of_pattern(const Value& pattern) { return pattern.as<List>().items().subspan(1); }

/// Null unless it plainly does not depend on the variable.
const Value* steady_value(const Value& pattern) {
    if (is_pattern_of(pattern, Op::Copy)) return parts_of_pattern(pattern).data();
    if (!is_pattern_of(pattern, Op::Index)) return nullptr;
    const Value *list = steady_value(parts_of_pattern(pattern)[0]), *key = steady_value(parts_of_pattern(pattern)[1]);
    if (list == nullptr || key == nullptr || !list->is<List>() || !key->is_small()) return nullptr;
    const Values items = list->as<List>().items();
    return key->as_small() >= 0 && key->as_small() < std::ssize(items) ? &items[key->as_small()] : nullptr;
}

/// The int slope * variable + offset.
struct Affine {
    Integer slope, offset;
};

std::optional<Affine> as_affine(const Value& pattern) {
    if (is_pattern_of(pattern, Op::Next)) return Affine{1, 0};
    if (const Value* value = steady_value(pattern)) {
        return value->is_int() ? std::optional(Affine{0, Integer(*value)}) : std::nullopt;
    }
    const bool is_negation = is_pattern_of(pattern, Op::Negate), is_product = is_pattern_of(pattern, Op::Multiply);
    const bool is_sum = is_pattern_of(pattern, Op::Add);
    if (!is_negation && !is_product && !is_sum && !is_pattern_of(pattern, Op::Subtract)) return std::nullopt;
    const std::optional<Affine> a = is_negation ? Affine{0, 0} : as_affine(parts_of_pattern(pattern).front());
    const std::optional<Affine> b = as_affine(parts_of_pattern(pattern).back());
    if (!a || !b || (is_product && a->slope != 0 && b->slope != 0)) return std::nullopt;
    if (is_product) return Affine{a->slope * b->offset + b->slope * a->offset, a->offset * b->offset};
    return is_sum ? Affine{a->slope + b->slope, a->offset + b->offset}
                  : Affine{a->slope - b->slope, a->offset - b->offset};
}

void add_solution(std::vector<Integer>& variables, const Affine& form, const Integer& wanted) {
    if ((wanted - form.offset) % form.slope == 0) variables.push_back((wanted - form.offset) / form.slope);
}

/// Whether the piece of an f-string is plain text with no digit at that end.
bool keeps_digits_apart(const Value& piece, bool at_its_start) {
    const Value* text = steady_value(piece);
    if (text == nullptr || text->kind() != Kind::String || string_text(*text).empty()) return false;
    return kDecimalDigits.find(at_its_start ? string_text(*text).front() : string_text(*text).back()) ==
           std::string_view::npos;
}

/// A `{...}` with no format, and with no digit beside it, is one of the numerals of the text.
Candidates variables_in_text(Values pieces, std::string_view text) {
    for (std::size_t at = 0; at < pieces.size(); ++at) {
        if (!is_pattern_of(pieces[at], Op::Format)) continue;
        const std::optional<Affine> form = as_affine(parts_of_pattern(pieces[at])[0]);
        const Value* format = steady_value(parts_of_pattern(pieces[at])[1]);
        if (!form || form->slope == 0 || format == nullptr || is_true(*format)) continue;
        if (at > 0 && !keeps_digits_apart(pieces[at - 1], false)) continue;
        if (at + 1 < pieces.size() && !keeps_digits_apart(pieces[at + 1], true)) continue;
        std::vector<Integer> variables;
        for (std::size_t begin = text.find_first_of(kDecimalDigits); begin != std::string_view::npos; poll_budget()) {
            const std::size_t end = text.find_first_not_of(kDecimalDigits, begin);
            if (const std::optional<Value> number = parse_number(text.substr(begin, end - begin))) {
                add_solution(variables, *form, Integer(*number));
                add_solution(variables, *form, -Integer(*number));
            }
            begin = text.find_first_of(kDecimalDigits, end);
        }
        return variables;
    }
    return std::nullopt;
}

}  // namespace

bool is_label_op(Op op) {
    return op == Op::Add || op == Op::Subtract || op == Op::Multiply || op == Op::Negate || op == Op::Index ||
           op == Op::MakeList || op == Op::Format || op == Op::Join;
}

Candidates variables_giving(const Value& pattern, const Value& label) {
    std::vector<Integer> variables;
    if (const Value* value = steady_value(pattern)) return equal(*value, label) ? std::nullopt : Candidates(variables);
    if (is_pattern_of(pattern, Op::MakeList)) {
        const Values items = parts_of_pattern(pattern);
        if (!label.is<List>() || label.as<List>().size != items.size()) return variables;
        Candidates fewest;
        for (std::size_t at = 0; at < items.size(); ++at) {
            Candidates found = variables_giving(items[at], label.as<List>().items()[at]);
            if (found && (!fewest || found->size() < fewest->size())) fewest = std::move(found);
        }
        return fewest;
    }
    if (const bool is_joined = is_pattern_of(pattern, Op::Join); is_joined || is_pattern_of(pattern, Op::Format)) {
        if (label.kind() != Kind::String) return variables;
        return variables_in_text(is_joined ? parts_of_pattern(pattern) : Values(&pattern, 1), string_text(label));
    }
    const std::optional<Affine> form = as_affine(pattern);
    if (!form) return std::nullopt;
    const std::optional<Integer> wanted = equal_int(label);
    if (wanted && form->slope == 0 && form->offset == *wanted) return std::nullopt;
    if (wanted && form->slope != 0) add_solution(variables, *form, *wanted);
    return variables;
}

}  // namespace grundy::vm
