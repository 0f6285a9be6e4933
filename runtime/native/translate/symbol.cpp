#include "runtime/native/translate/symbol.h"

#include <algorithm>

#include "runtime/value/collections/collections.h"
#include "runtime/value/collections/list.h"
#include "runtime/value/collections/string_object.h"

namespace grundy::native {
namespace {

/// How the symbol is held once it is a Word.
Hold hold_as_word(const Symbol& symbol) { return symbol.is_compound() ? Hold::Owned : symbol.hold; }

bool takes_form(const Symbol& symbol, Form form) {
    return symbol.form == form || (symbol.is_constant() && sequence_form(symbol.constant) == form);
}

bool ascends(const Symbol& range) { return !range.parts[2].is_constant() || range.parts[2].constant.as_small() > 0; }

bool have_same_parts(const Symbol& left, const Symbol& right) {
    if (!left.is_compound() || left.form != right.form || left.routine != right.routine) return false;
    if (left.form == Form::Pairs) return left.parts[0].is_unset() == right.parts[0].is_unset();
    if (left.form != Form::Range) return left.parts.size() == right.parts.size();
    // A step in a register is taken to be positive.
    return left.parts[1].is_unset() == right.parts[1].is_unset() &&
           (left.parts[2] == right.parts[2] || (ascends(left) && ascends(right)));
}

}  // namespace

Symbol Symbol::known(Value value) {
    Symbol symbol;
    symbol.form = Form::Constant;
    symbol.constant = std::move(value);
    return symbol;
}

Symbol Symbol::integer(Reg reg) {
    return reg.is_literal && Value::fits_small(reg.number) ? known(Value::small(reg.number))
                                                           : in_register(Form::Int, reg);
}

Symbol Symbol::boolean(Reg zero_or_one) {
    return zero_or_one.is_literal ? known(Value::boolean(zero_or_one.is(1))) : in_register(Form::Bool, zero_or_one);
}

Symbol Symbol::in_register(Form form, Reg reg, Hold hold) {
    Symbol symbol;
    symbol.form = form;
    symbol.reg = reg;
    symbol.hold = hold;
    return symbol;
}

Symbol Symbol::compound(Form form, std::vector<Symbol> parts, vm::Routine* routine) {
    Symbol symbol;
    symbol.form = form;
    symbol.parts = std::move(parts);
    symbol.routine = routine;
    return symbol;
}

Reg Symbol::number() const {
    if (!is_constant()) return reg;
    return constant.is_small() ? constant.as_small() : static_cast<std::int64_t>(constant.as_bool());
}

Symbol Symbol::borrowed() const {
    Symbol copy = *this;
    for_each_register(copy, [](Symbol& part) { part.hold = std::min(part.hold, Hold::Fleeting); });
    return copy;
}

bool Symbol::holds(Hold wanted) const {
    bool found = false;
    for_each_register(*this, [&](const Symbol& part) { found |= part.hold == wanted; });
    return found;
}

bool Symbol::operator==(const Symbol& other) const {
    return form == other.form && hold == other.hold && reg == other.reg && constant.bits() == other.constant.bits() &&
           routine == other.routine && parts == other.parts;
}

Symbol join(const Symbol& left, const Symbol& right) {
    if (left == right) return left;
    if (left.form == Form::Dead || right.form == Form::Dead) return {};
    if (left.is_int() && right.is_int()) return Symbol::in_register(Form::Int, kVaries);
    if (left.is_bool() && right.is_bool()) return Symbol::in_register(Form::Bool, kVaries);
    if (left.form == Form::Outcome && right.form == Form::Outcome) return Symbol::in_register(Form::Outcome, kVaries);
    if (have_same_parts(left, right)) {
        Symbol joined = left;
        std::transform(left.parts.begin(), left.parts.end(), right.parts.begin(), joined.parts.begin(), join);
        return joined;
    }
    if (const Form form = std::max(left.form, right.form);
        form >= Form::List && takes_form(left, form) && takes_form(right, form)) {
        return Symbol::compound(form, {2, Symbol::in_register(Form::Int, kVaries)});
    }
    if (mask_of(left) && mask_of(right) && (left.is_compound() || right.is_compound())) return Symbol::bit_set(kVaries);
    const bool same_word = left.form == Form::Word && right.form == Form::Word && left.reg == right.reg;
    return Symbol::word(same_word ? left.reg : kVaries, std::max(hold_as_word(left), hold_as_word(right)));
}

Form sequence_form(const Value& value) {
    if (value.is<List>() && std::ranges::all_of(value.as<List>().items(), &Value::is_small)) return Form::List;
    const auto is_ascii = [](unsigned char byte) { return byte < kAsciiCodes; };
    return value.kind() == Kind::String && std::ranges::all_of(string_text(value), is_ascii) ? Form::Text : Form::Dead;
}

Value codes_of_text(const Value& string) {
    Value codes = make_empty_list(string_text(string).size());
    for (const char letter : string_text(string)) append(codes, Value::small(letter));
    return codes;
}

std::optional<Reg> mask_of(const Symbol& symbol) {
    if (symbol.form == Form::Set) return symbol.parts[0].number();
    if (symbol.constant.kind() != Kind::Set) return std::nullopt;
    std::int64_t mask = 0;
    for (const Value& member : set_members(symbol.constant)) {
        if (!member.is_small() || member.as_small() < 0 || member.as_small() >= kSetMembers) return std::nullopt;
        mask |= std::int64_t{1} << member.as_small();
    }
    return mask;
}

std::int64_t outcome_number(const Value& value) {
    if (!value.is<String>() || value.as<String>().size != 1) return -1;
    const auto letter = std::ranges::find(kOutcomeLetters, value.as<String>().text().front());
    return letter == kOutcomeLetters.end() ? -1 : letter - kOutcomeLetters.begin();
}

}  // namespace grundy::native
