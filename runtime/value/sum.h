#pragma once

// `+` and `*` on positions.

#include "runtime/value/integer.h"

namespace grundy {

/// A Position, a Sum or a Misere.
inline bool is_position(const Value& value) { return value.kind() >= Kind::Position && value.kind() <= Kind::Misere; }
/// A position, or the int 0.
inline bool can_stand_in_sum(const Value& value) {
    return is_position(value) || value.bits() == Value::small(0).bits();
}

/// In place when `target` is a sum with no other owner.
void add_positions(Value& target, const Value& right);
Value repeat_position(const Value& position, const Integer& times);

}  // namespace grundy
