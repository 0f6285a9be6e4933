// Short lists of small ints, and short strings, in a kernel. They live in an arena on the stack, and are never changed
// once written, so a slice is a view. A list that ends at the arena's top can grow there without a copy.

#include "runtime/native/emit/words.h"
#include "runtime/native/translate/helpers.h"
#include "runtime/native/translate/topics.h"

namespace grundy::native {
namespace {

using ir::Op;

Reg load_item(Assembly& code, Reg items, Reg index) { return code.load(Memory::Item, code.word_address(items, index)); }

void store_item(Assembly& code, Reg items, Reg index, Reg word) {
    code.store(Memory::Item, code.word_address(items, index), word);
}

void copy_items(Assembly& code, Reg from, Reg to, Reg count) {
    code.repeat(count, [&](Reg index) { store_item(code, to, index, load_item(code, from, index)); });
}

/// Claims the arena as far as `size` items from `items`.
void claim(Operation& operation, Reg items, Reg size) {
    const Reg end = operation.code.word_address(items, size);
    operation.expect(operation.code.test(Test::LessEqual, end, operation.flow.arena_end));
    operation.flow.arena_top() = Symbol::integer(end);
}

/// The address of a copy of `view`, with room for `more` items after it.
Reg extend(Operation& operation, const ListView& view, Reg more) {
    Assembly& code = operation.code;
    const Reg top = operation.flow.arena_top().number();
    const Reg must_move = code.test(Test::NotEqual, code.word_address(view.items, view.size), top);
    const Assembly::Variable place = code.variable(view.items);
    code.when(
        must_move,
        [&] {
            operation.expect(code.test(Test::LessEqual, code.word_address(top, view.size), operation.flow.arena_end));
            copy_items(code, view.items, top, view.size);
            code.set(place, top);
        },
        Odds::Unlikely);
    const Reg items = code.get(place);
    claim(operation, items, code.add(view.size, more));
    return items;
}

bool reverse_items(Operation& operation, const Symbol& sequence) {
    Assembly& code = operation.code;
    const ListView view = sequence_view(sequence);
    const Symbol copy = new_sequence(operation, sequence.form, view.size);
    code.repeat(view.size, [&](Reg index) {
        const Reg mirrored = code.subtract(code.subtract(view.size, 1), index);
        store_item(code, sequence_view(copy).items, index, load_item(code, view.items, mirrored));
    });
    operation.give(copy);
    return true;
}

bool make_short_list(Operation& operation) {
    if (!vm::is_plain_call(operation.instruction) || !operation.may_be_ints_from(0)) return false;
    std::vector<Reg> item_words;
    for (std::size_t index = 0; index < operation.operand_count(); ++index)
        item_words.push_back(operation.small_word(operation.integer(index)));
    const Reg items = operation.flow.arena_top().number();
    claim(operation, items, std::ssize(item_words));
    for (int index = 0; index < std::ssize(item_words); ++index)
        store_item(operation.code, items, index, item_words[index]);
    operation.give(Symbol::sequence(Form::List, items, std::ssize(item_words)));
    return true;
}

bool collect_item(Operation& operation, const Symbol& list) {
    if (list.form != Form::List || operation.operand_count() != 1 || !operation.may_be_int(0)) return false;
    const ListView view = sequence_view(list);
    const Reg word = operation.small_word(operation.integer(0));
    const Reg items = extend(operation, view, 1);
    store_item(operation.code, items, view.size, word);
    operation.give(Symbol::sequence(Form::List, items, operation.code.add(view.size, 1)));
    return true;
}

/// The code of a Text that is known to be one letter long.
std::optional<Reg> letter_of(Operation& operation, std::size_t index) {
    const std::optional<Symbol> text = operation.flow.sequence(operation.operand(index));
    if (!text || text->form != Form::Text || !sequence_view(*text).size.is(1)) return std::nullopt;
    return words::small_in(operation.code, load_item(operation.code, sequence_view(*text).items, 0));
}

/// The items before and after the one at `index`.
std::pair<Symbol, Symbol> around(Assembly& code, const Symbol& sequence, Reg index) {
    const ListView view = sequence_view(sequence);
    const Reg next = code.add(index, 1);
    return {Symbol::sequence(sequence.form, view.items, index),
            Symbol::sequence(sequence.form, code.word_address(view.items, next), code.subtract(view.size, next))};
}

/// `list` with the item at operand `key` replaced by the next operand, or combined with it.
bool replace_item(Operation& operation, const Symbol& list, std::size_t key, Op combine) {
    if (combine == Op::Slice || combine == Op::Vacate) return false;
    Assembly& code = operation.code;
    const std::optional<Reg> letter = list.form == Form::Text ? letter_of(operation, key + 1) : std::nullopt;
    if (!(letter || (list.form == Form::List && operation.may_be_int(key + 1))) || !operation.may_be_int(key))
        return false;
    const ListView view = sequence_view(list);
    const Reg index = checked_index(operation, operation.integer(key), view.size);
    std::optional<Reg> number = letter ? *letter : operation.integer(key + 1);
    if (combine != Op::Copy)
        number = compute(operation, combine, words::small_in(code, load_item(code, view.items, index)), *number);
    if (!number) return false;
    const Reg word = operation.small_word(*number);
    if (feeds_a_move(operation)) {
        const Symbol item = new_sequence(operation, list.form, 1);
        store_item(code, sequence_view(item).items, 0, word);
        const auto [before, after] = around(code, list, index);
        return give_chain(operation, {before, item, after});
    }
    Symbol copy = joined(operation, {list});
    store_item(code, copy.parts[0].number(), index, word);
    operation.give(std::move(copy));
    return true;
}

bool slice_view(Operation& operation, const Symbol& sequence) {
    Assembly& code = operation.code;
    const auto is_plain = [&](std::size_t index) {
        return operation.operand(index).is_unset() || operation.may_be_int(index);
    };
    const Symbol& step = operation.operand(3);
    if (operation.operand(1).is_unset() && operation.operand(2).is_unset() && step.is_int() && step.number().is(-1)) {
        return reverse_items(operation, sequence);
    }
    if (!is_plain(1) || !is_plain(2) || !operation.operand(3).is_unset()) return false;
    const ListView view = sequence_view(sequence);
    const auto bound = [&](std::size_t index, Reg otherwise) {
        if (operation.operand(index).is_unset()) return otherwise;
        const Reg given = operation.integer(index);
        return code.select(code.test(Test::Less, given, 0), code.maximum(code.op(Opcode::Add, given, view.size), 0),
                           code.minimum(given, view.size));
    };
    const Reg begin = bound(1, 0), end = bound(2, view.size);
    operation.give(Symbol::sequence(sequence.form, code.word_address(view.items, begin),
                                    code.maximum(code.subtract(end, begin), 0)));
    return true;
}

void concatenate(Operation& operation, const Symbol& left, const ListView& right) {
    Assembly& code = operation.code;
    const ListView view = sequence_view(left);
    const Reg items = extend(operation, view, right.size);
    copy_items(code, right.items, code.word_address(items, view.size), right.size);
    operation.give(Symbol::sequence(left.form, items, code.add(view.size, right.size)));
}

/// Folds `step(total, number)` over the items.
Reg reduce(Assembly& code, const ListView& view, Reg start, const std::function<Reg(Reg, Reg)>& step) {
    const Assembly::Variable total = code.variable(start);
    code.repeat(view.size, [&](Reg index) {
        code.set(total, step(code.get(total), words::small_in(code, load_item(code, view.items, index))));
    });
    return code.get(total);
}

Reg are_equal(Assembly& code, const ListView& left, const ListView& right) {
    const Assembly::Variable difference = code.variable(code.op(Opcode::Xor, left.size, right.size));
    code.when(code.test(Test::Equal, left.size, right.size), [&] {
        code.repeat(left.size.is_literal ? left.size : right.size, [&](Reg index) {
            const Reg differs =
                code.op(Opcode::Xor, load_item(code, left.items, index), load_item(code, right.items, index));
            code.set(difference, code.op(Opcode::Or, code.get(difference), differs));
        });
    });
    return code.test(Test::Equal, code.get(difference), 0);
}

Reg count_equal(Assembly& code, const ListView& view, Reg wanted) {
    return reduce(code, view, 0, [&](Reg count, Reg item) {
        return code.add(count, code.widen(code.test(Test::Equal, item, wanted)));
    });
}

bool combine_two(Operation& operation, const Symbol& left) {
    const std::optional<Symbol> right = operation.flow.sequence(operation.operand(1));
    if (!right || right->form != left.form) return false;
    const Op op = operation.instruction.op;
    if (op == Op::Add) {
        concatenate(operation, left, sequence_view(*right));
    } else {
        const Reg same = are_equal(operation.code, sequence_view(left), sequence_view(*right));
        operation.give_truth(op == Op::Equal ? same : operation.code.negation(same));
    }
    return true;
}

/// `sequence * count`, in either order.
bool repeat_items(Operation& operation, std::size_t side) {
    const std::optional<Symbol> sequence = operation.flow.sequence(operation.operand(side));
    if (!sequence || !operation.may_be_int(1 - side)) return false;
    Assembly& code = operation.code;
    const ListView view = sequence_view(*sequence);
    const Reg count = code.maximum(operation.integer(1 - side), 0);
    operation.expect(code.test(Test::LessEqual, count, Flow::kArenaWords));
    const Symbol whole = new_sequence(operation, sequence->form, code.multiply(count, view.size));
    code.repeat(count, [&](Reg turn) {
        copy_items(code, view.items, code.word_address(sequence_view(whole).items, code.multiply(turn, view.size)),
                   view.size);
    });
    operation.give(whole);
    return true;
}

Symbol sorted_copy(Operation& operation, const Symbol& list) {
    Symbol copy = joined(operation, {list});
    operation.code.call(helpers::sort_items, {sequence_view(copy).items, sequence_view(copy).size});
    return copy;
}

/// `sorted(list, reverse = true)`.
bool sort_downwards(Operation& operation) {
    const ir::Instruction& call = operation.instruction;
    const vm::BuiltinFunction* callee = vm::as_builtin(operation.operand(0).constant);
    if (callee == nullptr || callee->intrinsic != vm::Intrinsic::Sorted || call.in.size() != 3 || call.in[1].spread ||
        call.out == ir::kNowhere || call.keywords != std::vector<std::string>{"reverse"}) {
        return false;
    }
    const bool reverses = operation.operand(2).constant.bits() == Value::kTrueBits;
    return reverses && operation.operand(1).form == Form::List &&
           reverse_items(operation, sorted_copy(operation, operation.operand(1)));
}

/// How often the operand stands in the sequence.
std::optional<Reg> count_of(Operation& operation, const Symbol& sequence, std::size_t index) {
    std::optional<Reg> wanted;
    if (sequence.form == Form::Text) wanted = letter_of(operation, index);
    if (sequence.form == Form::List && operation.may_be_int(index)) wanted = operation.integer(index);
    return wanted ? std::optional(count_equal(operation.code, sequence_view(sequence), *wanted)) : std::nullopt;
}

bool find_item(Operation& operation, const Symbol& sequence) {
    // A constant list has quicker tests.
    const std::optional<Reg> count =
        operation.operand(1).constant.is<List>() ? std::nullopt : count_of(operation, sequence, 0);
    const Test test = operation.instruction.op == Op::In ? Test::NotEqual : Test::Equal;
    if (count) operation.give_truth(operation.code.test(test, *count, 0));
    return count.has_value();
}

bool admit_collection(Operation& operation, Symbol collection) {
    using Bounds = ir::Coordinate::Kind;
    const Bounds bounds = operation.flow.frame().routine->game->coordinates[operation.instruction.detail].kind;
    if (bounds == Bounds::Int || (bounds == Bounds::Sorted && collection.form != Form::List)) return false;
    if (bounds == Bounds::Sorted) collection = sorted_copy(operation, collection);
    operation.give(std::move(collection));
    return true;
}

bool sum_items(Operation& operation, const ListView& view) {
    // With so few bits in each item, no list that fits in memory has a sum that overflows.
    constexpr std::int64_t kItemLimit = std::int64_t{1} << 30;
    Assembly& code = operation.code;
    const Reg bits =
        reduce(code, view, 0, [&](Reg all, Reg item) { return code.op(Opcode::Or, all, code.add(item, kItemLimit)); });
    operation.expect(code.test(Test::Below, bits, 2 * kItemLimit));
    operation.give(Symbol::integer(reduce(code, view, 0, [&](Reg total, Reg item) { return code.add(total, item); })));
    return true;
}

bool remove_item(Operation& operation, const Symbol& sequence) {
    Assembly& code = operation.code;
    const auto [before, after] =
        around(code, sequence, checked_index(operation, operation.integer(2), sequence_view(sequence).size));
    if (!give_chain(operation, {before, after})) concatenate(operation, before, sequence_view(after));
    return true;
}

bool spell_number(Operation& operation) {
    constexpr std::int64_t kLongestInt = 20;
    const Reg codes = sequence_view(new_sequence(operation, Form::Text, kLongestInt)).items;
    const Reg size = operation.code.call(helpers::write_digits, {operation.integer(1), codes});
    operation.give(Symbol::sequence(Form::Text, codes, operation.code.narrowed(size, {1, kLongestInt})));
    return true;
}

Reg number_spelled(Operation& operation, const Symbol& text) {
    Assembly& code = operation.code;
    const ListView view = sequence_view(text);
    const std::optional<Reg> letter = letter_of(operation, 1);
    const Reg number = letter ? code.subtract(*letter, '0') : code.call(helpers::read_digits, {view.items, view.size});
    const std::int64_t most = letter ? 9 : Value::kMaxSmall;
    operation.expect(code.test(Test::Below, number, most + 1));
    return code.narrowed(number, {0, most});
}

/// Whether the operation may use the arena. It then exits rather than take the general path, whose results would
/// turn every List that they meet into a Word.
bool uses_arena(Operation& operation, const std::function<bool()>& translate) {
    if (!operation.flow.unit.is_kernel() || operation.was_surprised()) return false;
    const bool was_careful = std::exchange(operation.is_careful, false);
    if (translate()) return true;
    operation.is_careful = was_careful;
    return false;
}

bool translate_in_arena(Operation& operation) {
    const ir::Instruction& instruction = operation.instruction;
    const auto on = [&](const Symbol& symbol, const auto& translate) {
        const std::optional<Symbol> sequence = operation.flow.sequence(symbol);
        return sequence && translate(operation, *sequence);
    };
    if (translate_bit_set(operation) || translate_chain(operation)) return true;
    switch (instruction.op) {
        case Op::MakeList: return make_short_list(operation);
        case Op::Collect: return on(operation.flow.slot(instruction.out), collect_item);
        case Op::Update:
            return operation.operand_count() == 2 &&
                   on(operation.flow.slot(instruction.out), [&](Operation&, const Symbol& list) {
                       return list.form == Form::List && replace_item(operation, list, 0, instruction.combine);
                   });
        case Op::Multiply: return repeat_items(operation, 0) || repeat_items(operation, 1);
        case Op::Call: return sort_downwards(operation);
        case Op::Slice: return on(operation.operand(0), slice_view);
        case Op::Add:
        case Op::Equal:
        case Op::NotEqual: return on(operation.operand(0), combine_two);
        case Op::In:
        case Op::NotIn: return on(operation.operand(1), find_item);
        case Op::BoundItems: return bound_items(operation);
        case Op::CheckPiles: return check_piles(operation);
        case Op::Admit:
            return operation.operand(0).form == Form::Set || operation.operand(0).form == Form::Chain
                       ? admit_collection(operation, operation.operand(0))
                       : on(operation.operand(0), admit_collection);
        default: return false;
    }
}

bool call_in_arena(Operation& operation, vm::Intrinsic intrinsic) {
    using vm::Intrinsic;
    Assembly& code = operation.code;
    const std::size_t count = operation.operand_count() - 1;
    if (intrinsic == Intrinsic::Str && count == 1) return operation.operand(1).is_int() && spell_number(operation);
    std::optional<Symbol> sequence = operation.flow.sequence(operation.operand(1));
    if (operation.operand(1).form == Form::Set && count == 1) {
        const Reg mask = *mask_of(operation.operand(1));
        if (intrinsic == Intrinsic::Len) {
            operation.give(Symbol::integer(code.count_bits("ctpop", mask)));
            return true;
        }
        sequence = members_of_mask(operation, mask);
    }
    if (!sequence) return false;
    if (intrinsic == Intrinsic::Replaced && count == 3) return replace_item(operation, *sequence, 2, Op::Copy);
    if (intrinsic == Intrinsic::Without && count == 2)
        return operation.may_be_int(2) && remove_item(operation, *sequence);
    std::optional<Reg> number;
    if (intrinsic == Intrinsic::Count && count == 2) number = count_of(operation, *sequence, 2);
    if (intrinsic == Intrinsic::Ord && count == 1) number = letter_of(operation, 1);
    if (intrinsic == Intrinsic::Int && count == 1 && sequence->form == Form::Text)
        number = number_spelled(operation, *sequence);
    if (number) operation.give(Symbol::integer(*number));
    if (number || count != 1 || sequence->form != Form::List) return number.has_value();
    const ListView view = sequence_view(*sequence);
    if (intrinsic == Intrinsic::Reversed) return reverse_items(operation, *sequence);
    if (intrinsic == Intrinsic::Sum) return sum_items(operation, view);
    if (intrinsic == Intrinsic::Sorted) {
        operation.give(sorted_copy(operation, *sequence));
        return true;
    }
    if (intrinsic != Intrinsic::Min && intrinsic != Intrinsic::Max) return false;
    operation.require_valid(code.test(Test::Greater, view.size, 0));
    const bool is_min = intrinsic == Intrinsic::Min;
    operation.give(
        Symbol::integer(reduce(code, view, is_min ? Value::kMaxSmall : Value::kMinSmall, [&](Reg best, Reg item) {
            return is_min ? code.minimum(best, item) : code.maximum(best, item);
        })));
    return true;
}

}  // namespace

Symbol new_sequence(Operation& operation, Form form, Reg size) {
    const Reg items = operation.flow.arena_top().number();
    claim(operation, items, size);
    return Symbol::sequence(form, items, size);
}

Symbol joined(Operation& operation, const std::vector<Symbol>& pieces) {
    Symbol whole = new_sequence(operation, pieces[0].form, total_size(operation.code, pieces));
    Reg next = sequence_view(whole).items;
    for (const Symbol& piece : pieces) {
        const ListView view = sequence_view(piece);
        copy_items(operation.code, view.items, next, view.size);
        next = operation.code.word_address(next, view.size);
    }
    return whole;
}

bool translate_sequence(Operation& operation) {
    return uses_arena(operation, [&] { return translate_in_arena(operation); });
}

bool translate_sequence_intrinsic(Operation& operation, vm::Intrinsic intrinsic) {
    return uses_arena(operation, [&] { return call_in_arena(operation, intrinsic); });
}

}  // namespace grundy::native
