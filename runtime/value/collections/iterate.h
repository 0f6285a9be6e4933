#pragma once

#include <memory>
#include <string>
#include <type_traits>

#include "base/budget.h"
#include "runtime/value/collections/list.h"

namespace grundy {

/// Reads a collection once, in order. It keeps the collection alive.
class Cursor {
public:
    virtual ~Cursor() = default;
    /// False at the end.
    virtual bool next(Value& item) = 0;
};

/// Of a string, list, set, map (its keys), range, endless set or generator; else an error.
std::unique_ptr<Cursor> open_cursor(const Value& iterable);

/// True of endless sets and endless ranges.
bool is_endless(const Value& value);
/// An error if is_endless(value).
void require_finite(const Value& value);
/// How to get at the items of a value that has none, or not in the way that was tried; may be empty.
std::string collection_help(const Value& value);

/// The items of any finite iterable; a list is returned as it is.
Value to_list(const Value& iterable);

/// Is given items for as long as it returns true.
struct ItemVisitor {
    void* state;
    bool (*visit)(void* state, const Value& item);
};

void visit_generated_items(const Value& generator, ItemVisitor visitor);

class Integer;
/// A count as a size for reserve_memory: 0 if it is negative, and a size that no machine has if it is beyond a word.
std::size_t size_to_allocate(const Integer& count);

/// Calls `visit(const Value&)` on each item. One that gives a bool stops the walk by giving false.
template <class Visit>
void for_each_item(const Value& iterable, Visit visit) {
    if constexpr (std::is_void_v<std::invoke_result_t<Visit&, const Value&>>) {
        for_each_item(iterable, [&](const Value& item) {
            visit(item);
            return true;
        });
    } else if (iterable.is<List>()) {
        for (const Value& item : iterable.as<List>().items()) {
            poll_budget();
            if (!visit(item)) return;
        }
    } else if (iterable.kind() == Kind::Generator) {
        const auto call = [](void* state, const Value& item) -> bool { return (*static_cast<Visit*>(state))(item); };
        visit_generated_items(iterable, {&visit, call});
    } else {
        const auto cursor = open_cursor(iterable);
        for (Value item; cursor->next(item) && visit(item);) poll_budget();
    }
}

/// Whether some item passes. It stops at the first that does.
template <class Test>
bool any_item(const Value& iterable, Test passes) {
    bool found = false;
    for_each_item(iterable, [&](const Value& item) {
        found = passes(item);
        return !found;
    });
    return found;
}

}  // namespace grundy
