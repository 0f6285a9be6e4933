#pragma once

// The specialised translations of instructions, a file for each topic. Each says whether it translated the operation;
// if none does, it is handed over to the VM's implementation.

#include <optional>

#include "runtime/native/translate/operation.h"
#include "runtime/vm/functions.h"

namespace grundy::native {

class Translator;

bool fold_constants(Operation& operation);
/// Copies, globals, jumps and coordinates.
bool translate_variable(Operation& operation);
/// Operators on ints and bools.
bool translate_arithmetic(Operation& operation);
bool translate_product(Operation& operation);
bool translate_chain(Operation& operation);
/// Lists on the heap, ranges and membership.
bool translate_collection(Operation& operation);
/// Lists and Texts that are not on the heap.
bool translate_sequence(Operation& operation);
/// Changes in place to lists on the heap.
bool translate_update(Operation& operation);
bool translate_tuple(Operation& operation);
/// `x in {a, b}` as comparisons.
bool translate_short_membership(Operation& operation);
bool translate_bit_set(Operation& operation);
bool add_sums(Operation& operation);
bool translate_iteration(Operation& operation);
bool translate_call(Translator& translator, Operation& operation);
bool translate_intrinsic(Operation& operation, vm::Intrinsic intrinsic);
bool translate_sequence_intrinsic(Operation& operation, vm::Intrinsic intrinsic);
bool make_pairs(Operation& operation, vm::Intrinsic intrinsic);
/// In a kernel, a call of the game itself.
bool make_own_position(Translator& translator, Operation& operation);
/// The result of a MakePosition, in a constructor that make_own_position() has inlined.
Symbol constructed_position(Operation& operation);
bool bound_items(Operation& operation);
bool check_piles(Operation& operation);
bool begin_amounts(Operation& operation);
// Each is a Next, of the loop with this state.
bool next_amount(Operation& operation, Symbol* state);
bool next_pair(Operation& operation, Symbol* state);
/// A second try, by a plain call, where the above did not apply or their checks failed.
bool look_up(Operation& operation);
/// Reads a table for `sg(G(a, b))` and its kin, ahead of the call to G, which follows if that fails.
void try_table(Operation& operation);

// What the topics share.

/// Of a comparison.
Test test_of(ir::Op op);
/// `left op right` for an operator that gives an int, or nothing if it is not compiled.
std::optional<Reg> compute(Operation& operation, ir::Op op, Reg left, Reg right);

/// The address of the value of the global that the operation changes, once it is known that nothing depends on it.
Reg unwatched_global(Operation& operation);

/// An Update or UpdateGlobal. `find_place(container, key)` gives the address of the item that an operand names.
bool update_through(Operation& operation, const std::function<Reg(Reg, std::size_t)>& find_place);

struct RangeView {
    Reg first, last, step;
    bool is_endless;
};
/// Its step is a literal, or else positive.
std::optional<RangeView> range_view(const Symbol& symbol);
Symbol make_range_symbol(Operation& operation, Reg first, std::optional<Reg> end, Reg step, bool excludes_end);

/// Writes the test of whether an int is in a set.
using MemberTest = std::function<Reg(Reg)>;
/// Empty unless the set is a range, a bit mask or a few constants.
MemberTest member_test(Assembly& code, const Symbol& set);

struct ListView {
    Reg items, size;
    bool holds_ints;
    Hold hold;  // Of its items.
};
/// Checks that a Word is a list.
std::optional<ListView> list_view(Operation& operation, Symbol& symbol);
/// Of a List or a Text.
ListView sequence_view(const Symbol& sequence);
Symbol list_item(Operation& operation, const Symbol& list, const ListView& view, Reg index);
/// The place from 0 up that a key means, which may count from the end.
Reg checked_index(Operation& operation, Reg key, Reg size);

/// A List or a Text in the arena, whose items are yet to be written.
Symbol new_sequence(Operation& operation, Form form, Reg size);

/// A copy of these Lists or Texts, end to end.
Symbol joined(Operation& operation, const std::vector<Symbol>& pieces);

/// The parts of a Chain, or one List or Text; nothing for any other symbol.
std::vector<Symbol> pieces_of(Flow& flow, const Symbol& symbol);
Reg total_size(Assembly& code, const std::vector<Symbol>& pieces);
/// Whether the operation's result may be a Chain.
bool feeds_a_move(Operation& operation);
/// Makes the result a Chain of these pieces. False, and nothing is done, unless it feeds_a_move().
bool give_chain(Operation& operation, std::vector<Symbol> pieces);

Reg is_in_mask(Assembly& code, Reg mask, Reg number);
/// As a List, ascending.
Symbol members_of_mask(Operation& operation, Reg mask);

void begin_progression(Operation& operation, Reg first, Reg last, Reg step);
/// How many turns are left, if that is known, of the loop whose state a Next reads.
std::optional<std::int64_t> known_turns(Flow& flow, const ir::Instruction& next);
/// A loop such as that of `take 1..3` has all its turns unless the pile is nearly empty. If it has at most `most`, this
/// goes on with the case where it has them all, so that they are known, and leaves the other case in `rest`.
void assume_all_turns(Flow& flow, const ir::Instruction& next, std::int64_t most, Junction& rest);
/// Whether those turns are over soon enough to need no poll, if each is short.
bool ends_soon(Flow& flow, const ir::Instruction& next);
/// Bounds the item of a loop that counts, at its head, by what it was on entry.
void bound_counter(Flow& flow, const ir::Instruction& next, Interval on_entry);

}  // namespace grundy::native
