#include "runtime/native/unit.h"

#include "runtime/value/collections.h"
#include "runtime/value/list.h"
#include "runtime/vm/functions.h"
#include "runtime/vm/operands.h"

namespace grundy::native {
namespace {

Value rebuild_compound(vm::Engine& engine, const Symbol& symbol, const std::uint64_t*& words) {
    vm::Operands parts(symbol.parts.size());
    for (std::size_t index = 0; index < symbol.parts.size(); ++index) {
        parts[index] = rebuild(engine, symbol.parts[index], words);
    }
    if (symbol.form == Form::Range) return make_range(parts[0], parts[1], parts[2]);
    if (symbol.form == Form::Closure) return vm::make_closure(engine, *symbol.routine, parts.all());
    const Values items(reinterpret_cast<const Value*>(parts[0].as_small()), parts[1].as_small());
    return symbol.form == Form::List ? make_list(items) : text_of_codes(items);
}

}  // namespace

Value text_of_codes(Values codes) {
    std::string text;
    for (const Value& code : codes) text += static_cast<char>(code.as_small());
    return make_string(text);
}

Value rebuild(vm::Engine& engine, const Symbol& symbol, const std::uint64_t*& words) {
    switch (symbol.form) {
        case Form::Dead: return Value::unset();
        case Form::Constant: return symbol.constant;
        case Form::Int: return Value::integer(static_cast<std::int64_t>(*words++));
        case Form::Bool: return Value::boolean(*words++ != 0);
        case Form::Outcome: return make_string(std::string_view("PND").substr(*words++, 1));
        case Form::Word: {
            Value value = Value::adopt_bits(*words++);
            if (symbol.hold != Hold::Owned && value.is_object()) value.object()->retain();
            return value;
        }
        default: return rebuild_compound(engine, symbol, words);
    }
}

}  // namespace grundy::native
