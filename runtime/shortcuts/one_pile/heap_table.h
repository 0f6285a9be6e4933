#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/vector_unit.h"
#include "base/zeroed_memory.h"
#include "runtime/shortcuts/one_pile/repetition.h"
#include "runtime/tables/layout.h"

namespace grundy::one_pile {

/// How many heaps are filled together. An amount of at least this leads from any of them to a heap already filled.
constexpr int kBlock = 32;
/// A value that no option counts.
constexpr std::uint8_t kNoHeap = 0xff;

/// Sets bit v of masks[i], for i < kBlock, if block[i - amount] is 16 * group + v for one of the amounts.
using FarOptions = void (*)(const std::uint8_t* block, std::span<const std::int64_t> amounts, int group,
                            std::uint16_t* masks);

FarOptions far_options_kernel(VectorUnit unit);

/// The SG values of the heaps 0, 1, 2, ... of a subtraction game. While they stay below 64 they take a byte each and
/// are filled a block at a time: vector code gathers the options that lie a block or more back, and only the few small
/// amounts are followed heap by heap.
class HeapTable {
public:
    explicit HeapTable(VectorUnit unit = widest_vector_unit()) : far_options_(far_options_kernel(unit)) {}

    /// `amounts` is ascending, and holds all those below `size`.
    void grow(std::int64_t size, std::span<const std::int64_t> amounts);

    [[nodiscard]] std::int64_t size() const { return size_; }
    [[nodiscard]] bool is_wide() const { return !wide_.empty(); }
    std::int64_t operator[](std::int64_t heap) const { return is_wide() ? wide_[heap] : narrow()[heap]; }
    [[nodiscard]] DenseView view() const;
    /// As in repetition.h, among the first `count` heaps.
    [[nodiscard]] std::optional<std::int64_t> distance_to_repeat(std::size_t count, std::int64_t window,
                                                                 std::int64_t stride) const {
        return is_wide() ? one_pile::distance_to_repeat<std::uint32_t>({wide_.data(), count}, window, 0, stride)
                         : one_pile::distance_to_repeat<std::uint8_t>({narrow(), count}, window, 0, stride);
    }

private:
    [[nodiscard]] std::uint8_t* narrow() const {
        return bytes_.bytes() > 0 ? static_cast<std::uint8_t*>(bytes_.data()) + kBlock : nullptr;
    }
    template <class Mask, std::size_t kNear>
    void fill_blocks(std::int64_t size, std::span<const std::int64_t> amounts);
    template <class Mask>
    void fill_narrow(std::int64_t size, std::span<const std::int64_t> amounts);
    void fill_wide(std::int64_t size, std::span<const std::int64_t> amounts);

    FarOptions far_options_;
    std::int64_t size_ = 0;
    int value_limit_ = 16;  // Every narrow value is less.

    ZeroedMemory bytes_;  // A block of kNoHeap, then the cells, then room for a block more.
    std::vector<std::uint32_t> wide_;
};

}  // namespace grundy::one_pile
