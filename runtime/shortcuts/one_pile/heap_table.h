#pragma once

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <span>
#include <vector>

#include "runtime/shortcuts/one_pile/far_options.h"
#include "runtime/tables/layout.h"

namespace grundy::one_pile {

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
    [[nodiscard]] std::span<const std::uint8_t> narrow_cells() const { return {narrow(), std::size_t(size_)}; }
    [[nodiscard]] std::span<const std::uint32_t> wide_cells() const { return wide_; }
    std::int64_t operator[](std::int64_t heap) const { return is_wide() ? wide_[heap] : narrow()[heap]; }
    [[nodiscard]] DenseView view() const;

private:
    struct Free {
        void operator()(std::uint8_t* bytes) const { std::free(bytes); }
    };

    [[nodiscard]] std::uint8_t* narrow() const { return bytes_ ? bytes_.get() + kBlock : nullptr; }
    void reserve_narrow(std::int64_t size);
    template <class Mask, std::size_t kNear>
    void fill_blocks(std::int64_t size, std::span<const std::int64_t> amounts);
    template <class Mask>
    void fill_narrow(std::int64_t size, std::span<const std::int64_t> amounts);
    void fill_wide(std::int64_t size, std::span<const std::int64_t> amounts);

    FarOptions far_options_;
    std::int64_t size_ = 0;
    int value_limit_ = 16;  // Every narrow value is less.

    /// A block of kNoHeap, then the cells. It comes from realloc, which moves large tables without copying them.
    std::unique_ptr<std::uint8_t, Free> bytes_;
    std::vector<std::uint32_t> wide_;
};

}  // namespace grundy::one_pile
