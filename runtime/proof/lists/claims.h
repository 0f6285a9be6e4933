#pragma once

// `check`, `prove` and `guess` where a position holds lists or strings of any length. No one induction covers all
// lengths, so a claim is at best Checked.

#include <functional>
#include <string>
#include <vector>

#include "runtime/proof/lists/grammar.h"
#include "runtime/proof/lists/sampler.h"
#include "runtime/proof/report.h"

namespace grundy::proof {

/// The function that the text of a lambda stands for.
using Compile = std::function<Value(const std::string&)>;
using ArgumentTypes = std::vector<ArgumentType>;

/// By the declarations alone: what is not declared as a list counts as an int.
ArgumentTypes declared_types(const Arena& arena);
/// Of these arguments; nothing if one is no int, list, set or string.
std::optional<ArgumentTypes> types_of(Values arguments);

bool has_empty_list(Values arguments);

/// Tests a claim on the positions that a ListSampler chooses. Unknown if there are none.
Report check_on_lists(const Arena& arena, const Value& function, std::int64_t up_to);

/// Tries an induction for lists of one item, then of two, and so on. It gives Refuted, or else Checked with a clause
/// that says how far it came.
Report prove_for_lengths(const Arena& arena, const ArgumentTypes& types, const Value& function, const Compile& compile);

}  // namespace grundy::proof
