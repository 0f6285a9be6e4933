#pragma once

// Hot loops are compiled once for each of the common widths of a key, and once for any other.

#include <cstddef>
#include <type_traits>

namespace grundy {

constexpr std::size_t kAnyWidth = 0;

/// `width`, as a constant unless kWidth is kAnyWidth.
template <std::size_t kWidth>
constexpr std::size_t known_width(std::size_t width) {
    return kWidth == kAnyWidth ? width : kWidth;
}

/// Calls `work` with a constant that can stand for this width.
template <class Work>
auto with_width(std::size_t width, Work work) {
    if (width == 1) return work(std::integral_constant<std::size_t, 1>{});
    if (width == 2) return work(std::integral_constant<std::size_t, 2>{});
    if (width == 3) return work(std::integral_constant<std::size_t, 3>{});
    return work(std::integral_constant<std::size_t, kAnyWidth>{});
}

}  // namespace grundy
