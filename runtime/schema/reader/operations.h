#pragma once

// The language's operators and builtins, on symbols. Where the real operation would always fail, they throw its Error.

#include <string_view>

#include "runtime/schema/reader/trace.h"

namespace grundy::schema {

Symbol apply_unary(ir::Op op, const Symbol& operand);
Symbol apply_binary(const Site& site, ir::Op op, const Symbol& left, const Symbol& right);
Symbol apply_square_root(const Site& site, const Symbol& number);
Symbol apply_index(const Site& site, const Symbol& container, const Symbol& key);
/// Bounds that were left out are unset.
Symbol apply_slice(const Symbol& container, const Symbol& begin, const Symbol& end, const Symbol& step);
Symbol apply_range(const Site& site, const Symbol& first, const Symbol& end, const Symbol& step, bool excludes_end);
/// container[keys[0]][keys[1]]... `combine`= value.
Symbol apply_update(const Site& site, const Symbol& container, std::span<const Symbol> keys, ir::Op combine,
                    const Symbol& value);

/// What `{value:format}` gives.
Symbol formatted(const Symbol& value, const Symbol& format);
Symbol joined_text(const Symbols& strings);

// The elements of an indexed list: see long_list.cpp.
Term element_of(const Site& site, const LongList& list, const Term& index);
Symbol with_element(const Site& site, LongList list, const Term& index, const Term& value);
/// Whether the term looks at an element whose index uses a Variable from this one on. Such a term changes from turn to
/// turn of the loop, although it does not show the Variable.
bool has_moving_element(const Schema& schema, const Term& term, std::size_t first_variable);

/// An item that a generator gives only where a condition holds.
struct Yielded {
    Term condition;
    Symbol item;
};

/// sum, any and the like. Throws Unreadable for a builtin that is no such thing.
Symbol apply_reduction(std::string_view builtin, const std::vector<Yielded>& items);
/// With positional arguments, not all of them constant.
Symbol apply_builtin(const Site& site, std::string_view builtin, const Symbols& arguments);

}  // namespace grundy::schema
