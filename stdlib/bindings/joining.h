#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "runtime/value/collections/iterate.h"
#include "runtime/value/print/print.h"

namespace grundy {

/// Appends the items of an iterable as `print` writes them, with `separator` between them.
inline void append_joined(std::string& text, const Value& items, std::string_view separator) {
    std::string_view before;
    for_each_item(items, [&](const Value& item) {
        if (text.size() + before.size() > text.capacity()) reserve_memory(2 * text.size() + before.size());
        append_text(text.append(std::exchange(before, separator)), item);
    });
}

}  // namespace grundy
