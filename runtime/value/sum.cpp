#include "runtime/value/sum.h"

#include <fmt/core.h>

#include "runtime/value/fail.h"
#include "runtime/value/iterate.h"
#include "runtime/value/position.h"
#include "runtime/value/print.h"

namespace grundy {
namespace {

bool is_empty_sum(const Value& value) { return value.is_small() || (value.is<Sum>() && value.as<Sum>().parts.empty()); }

Values summands(const Value& position) {
    if (position.is<Misere>()) {
        fail(fmt::format("{} cannot be part of a sum: misère play is a rule for the whole game", brief(position)),
             "add the positions first, as in `misere(p + q)`");
    }
    return parts_of(position);
}

void append_parts(std::vector<Value>& parts, Values more) {
    const std::size_t needed = parts.size() + more.size();
    if (needed > parts.capacity()) {
        const std::size_t capacity = std::max(needed, 2 * parts.size());
        reserve_memory(capacity, sizeof(Value));
        parts.reserve(capacity);
    }
    parts.insert(parts.end(), more.begin(), more.end());
}

}  // namespace

void add_positions(Value& target, const Value& right) {
    if (is_position(target) && is_empty_sum(right)) return;
    if (is_empty_sum(target)) {
        target = right;
        return;
    }
    const Values first = summands(target);
    const Values second = summands(right);
    if (target.is<Sum>() && !target.object()->is_shared()) {
        return append_parts(const_cast<Sum&>(target.as<Sum>()).parts, second);
    }
    std::vector<Value> parts;
    reserve_memory(first.size() + second.size(), sizeof(Value));
    parts.reserve(first.size() + second.size());
    append_parts(parts, first);
    append_parts(parts, second);
    target = make_sum(std::move(parts));
}

Value repeat_position(const Value& position, const Integer& times) {
    if (times < 0) fail(fmt::format("cannot take {} copies of a position", brief(times.value())));
    if (times == 1) return position;
    if (times == 0) return make_sum({});
    const Values once = summands(position);
    const std::size_t size = size_to_allocate(times * static_cast<std::int64_t>(once.size()));
    reserve_memory(size, sizeof(Value));
    std::vector<Value> parts;
    parts.reserve(size);
    while (parts.size() < size) {
        poll_budget();
        append_parts(parts, once);
    }
    return make_sum(std::move(parts));
}

}  // namespace grundy
