// Calls: a script's functions and a game's constructor are inlined, and builtins are folded or modelled.

#include <algorithm>

#include "base/fail.h"
#include "runtime/schema/reader/frame.h"
#include "runtime/value/collections/list.h"
#include "runtime/value/core/callable.h"
#include "runtime/vm/closure.h"

namespace grundy::schema {
namespace {

/// One for each parameter; unset where the default is wanted.
Symbols by_parameter(const ir::Function& function, Symbols arguments, const std::vector<std::string>& keywords) {
    const auto& parameters = function.parameters;
    const std::size_t positional = arguments.size() - keywords.size();
    if (positional > parameters.size()) fail("there are too many arguments");
    Symbols slots(parameters.size());
    std::move(arguments.begin(), arguments.begin() + static_cast<std::ptrdiff_t>(positional), slots.begin());
    for (std::size_t i = 0; i < keywords.size(); ++i) {
        const auto is_named = [&](const ir::Parameter& parameter) { return parameter.name == keywords[i]; };
        const std::size_t slot = std::ranges::find_if(parameters, is_named) - parameters.begin();
        if (slot == slots.size() || !slots[slot].is_unset()) fail("a keyword is unknown or repeated");
        slots[slot] = std::move(arguments[positional + i]);
    }
    for (std::size_t slot = 0; slot < slots.size(); ++slot) {
        if (slots[slot].is_unset() && !parameters[slot].has_default) fail("an argument is missing");
        if (function.kind != ir::Function::Kind::Memo || slots[slot].is_unset()) continue;
        slots[slot] =
            slots[slot].is_constant() ? exact_key(slots[slot].constant(), "an argument") : Symbol(int_of(slots[slot]));
    }
    return slots;
}

const ir::Function& constructor_of(const Game& game) {
    return slot_of(game).module->functions[definition_of(game).construct];
}

std::vector<Value> constants_in(const Symbols& symbols) {
    if (!are_constant(symbols)) throw Unreadable();
    std::vector<Value> values;
    for (const Symbol& symbol : symbols) values.push_back(symbol.constant());
    return values;
}

Value as_real_function(Machine& machine, const Symbol& function) {
    const auto* closure = function.as<Closure>();
    if (closure == nullptr) return constants_in({function})[0];
    const auto index = static_cast<int>(closure->function - closure->module->functions.data());
    return machine.make_closure(*closure->module, index, constants_in(closure->captures));
}

std::optional<Closure> closure_of(const Symbol& symbol) {
    if (const auto* closure = symbol.as<Closure>()) return *closure;
    const std::optional<ClosureCode> code = closure_code(symbol.constant());
    if (!code) return std::nullopt;
    return Closure{code->module, code->function, {code->captures.begin(), code->captures.end()}};
}

bool is_extreme(std::string_view builtin) { return builtin == "min" || builtin == "max"; }

/// A min or a max may start from any item that is given, or else from its default.
std::vector<Yielded> with_sure_item(const Site& site, std::vector<Yielded> items, const Symbol& if_empty) {
    // The item to start from is an int here, where a label must keep a bool.
    const auto is_bool = [](const Symbol& item) { return !item.is_unset() && scalar_of(item).is_condition(); };
    if (site.trace.reading.labels && (is_bool(if_empty) || std::ranges::any_of(items, is_bool, &Yielded::item))) {
        throw Unreadable();
    }
    Term given = if_empty.is_unset() ? Term(0) : int_of(if_empty);
    Terms conditions;
    for (const auto& [condition, item] : items) {
        given = if_else(condition, int_of(item), given);
        conditions.push_back(condition);
    }
    if (if_empty.is_unset()) site.fails_if(!any_of(std::move(conditions)));
    items.insert(items.begin(), {Term::truth(true), given});
    return items;
}

bool only_rearranges(std::string_view builtin) {
    return builtin == "combinations" || builtin == "permutations" || builtin == "product" || builtin == "without";
}

Symbol items_at_places(Trace& trace, const Value& places, const Symbols& items) {
    trace.spend();
    if (places.is_small()) return items[places.as_small()];
    Symbols list;
    for (const Value& place : places.as<List>().items()) list.push_back(items_at_places(trace, place, items));
    return list_of(std::move(list));
}

/// Calls the real function on the places of the items, since it never looks at them.
Symbol rearranged(Trace& trace, const Value& function, Symbols arguments) {
    const std::size_t lists = builtin_of(function)->name == "product" ? arguments.size() : 1;
    Symbols items;
    for (Symbol& list : std::span(arguments).first(lists)) {
        if (!is_list(list) && list.constant().kind() != Kind::Range) throw Unreadable();
        Symbols places;
        for (Symbol& item : items_of(list)) {
            places.emplace_back(Value::small(std::ssize(items)));
            items.push_back(std::move(item));
        }
        list = list_of(std::move(places));
    }
    return items_at_places(trace, trace.machine.call(function, constants_in(arguments)), items);
}

}  // namespace

const Game& game_of(const Trace& trace, const Symbol& game) {
    return game.is_constant() ? game.constant().as<Game>() : *trace.game;
}

Frame::Ends Frame::call_function(Trace& trace, const Symbol& function, Symbols arguments,
                                 const std::vector<std::string>& keywords, Terms path) {
    const std::optional<Closure> closure = closure_of(function);
    if (!closure || closure->function->kind == ir::Function::Kind::Generator) throw Unreadable();
    return run(trace, *closure, function, by_parameter(*closure->function, std::move(arguments), keywords),
               std::move(path));
}

Frame::Ends Frame::construct(Trace& trace, const Symbol& game, Symbols coordinates,
                             const std::vector<std::string>& keywords, Terms path) {
    const Game& real = game_of(trace, game);
    trace.machine.read_global(slot_of(real).global);
    const Closure code{slot_of(real).module.get(), &constructor_of(real),
                       game.is_constant() ? Symbols(real.parameters.begin(), real.parameters.end()) : trace.parameters};
    return run(trace, code, game, by_parameter(*code.function, std::move(coordinates), keywords), std::move(path));
}

void Frame::call(const Instruction& instruction) {
    const Symbol callee = operand(instruction, 0);
    const Value& value = callee.constant();
    Symbols arguments = operands(instruction, 1);
    const auto& keywords = instruction.keywords;
    const bool is_family = value.is<Game>() && value.as<Game>().is_family;
    if (value.is<Game>() && value.as<Game>().is_wrapped()) throw Unreadable();
    if (is_family || builtin_of(value) != nullptr) {
        if (keywords.size() > (is_family ? 0 : 1)) throw Unreadable();
        Symbol result = is_family          ? call_family(value, arguments)
                        : keywords.empty() ? call_builtin(value, std::move(arguments))
                                           : call_with_keyword(value, std::move(arguments), keywords[0]);
        state_.slots[instruction.out] = std::move(result);
    } else if (value.is<Game>() || callee.as<Self>() != nullptr) {
        resume_after(construct(trace_, callee, std::move(arguments), keywords, state_.path), instruction);
    } else {
        resume_after(call_function(trace_, callee, std::move(arguments), keywords, state_.path), instruction);
    }
}

void Frame::resume_after(Ends ends, const Instruction& instruction) {
    if (ends.rejected && instruction.target == ir::kNowhere) trace_.add_hazard(ends.rejected->path, Term::truth(true));
    if (ends.rejected && instruction.target != ir::kNowhere) {
        waiting_.push_back({static_cast<std::size_t>(instruction.target), {ends.rejected->path, state_.slots}});
    }
    is_live_ = ends.returned.has_value();
    if (!ends.returned) return;
    state_.path = std::move(ends.returned->path);
    state_.slots[instruction.out] = std::move(ends.returned->slots.back());
}

Symbol Frame::call_family(const Value& family, const Symbols& arguments) const {
    const auto are_same = [](const Symbol& a, const Symbol& b) { return a.is_same(b); };
    const bool is_self =
        &family.as<Game>() == trace_.game &&
        std::equal(arguments.begin(), arguments.end(), trace_.parameters.begin(), trace_.parameters.end(), are_same);
    return is_self ? trace_.self : trace_.machine.call(family, constants_in(arguments));
}

Symbol Frame::call_with_keyword(const Value& function, Symbols arguments, std::string_view keyword) {
    constexpr std::int64_t kMostRepeats = 8;
    const std::string_view name = builtin_of(function)->name;
    const Symbol option = std::move(arguments.back());
    arguments.pop_back();
    if (arguments.empty()) throw Unreadable();
    if (is_extreme(name) && keyword == "default" && arguments.size() == 1) {
        return call_builtin(function, std::move(arguments), option);
    }
    const Value setting = constants_in({option})[0];
    if (name == "sorted" && keyword == "reverse" && arguments.size() == 1) {
        Symbols items = items_of(call_builtin(function, std::move(arguments)));
        // Equal items would keep their order, and only ints are alike when equal.
        for (Symbol& item : items) {
            if (item.is_constant() && !item.constant().is_int()) throw Unreadable();
        }
        if (is_true(setting)) std::reverse(items.begin(), items.end());
        return list_of(std::move(items));
    }
    const std::int64_t repeats = setting.is_small() ? setting.as_small() : 0;
    if (name != "product" || keyword != "repeat" || repeats < 1 || repeats > kMostRepeats) throw Unreadable();
    Symbols factors;
    for (std::int64_t i = 0; i < repeats; ++i) factors.insert(factors.end(), arguments.begin(), arguments.end());
    return call_builtin(function, std::move(factors));
}

Symbol Frame::call_builtin(const Value& function, Symbols arguments, const Symbol& if_empty) {
    const Builtin& builtin = *builtin_of(function);
    if (builtin.effect != Effect::Pure) throw Unreadable();
    if (builtin.name == "sequence" && arguments.size() == 1) {
        return trace_.machine.call(function, std::vector{as_real_function(trace_.machine, arguments[0])});
    }
    for (Symbol& argument : arguments) {
        const std::optional<Closure> closure = closure_of(argument);
        if (!closure) continue;
        if (closure->function->kind != ir::Function::Kind::Generator || arguments.size() != 1) throw Unreadable();
        const std::vector<Yielded> yielded = run(trace_, *closure, argument, {}, state_.path).yielded;
        Symbols items;
        for (const auto& [condition, item] : yielded) {
            if (!condition.is_true()) {
                return apply_reduction(builtin.name,
                                       is_extreme(builtin.name) ? with_sure_item(site(), yielded, if_empty) : yielded);
            }
            items.push_back(item);
        }
        argument = list_of(std::move(items));
    }
    if (!if_empty.is_unset() && items_of(arguments[0]).empty()) return if_empty;
    if (are_constant(arguments)) return trace_.machine.call(function, constants_in(arguments));
    if (only_rearranges(builtin.name)) return rearranged(trace_, function, arguments);
    return apply_builtin(site(), builtin.name, arguments);
}

void Frame::yield(const Symbol& item) {
    if (trace_.loops_in_any_order != entry_loops_) throw Unreadable();
    const Terms& path = state_.path;
    yielded_.push_back({all_of({path.begin() + static_cast<std::ptrdiff_t>(entry_path_size_), path.end()}), item});
}

}  // namespace grundy::schema
