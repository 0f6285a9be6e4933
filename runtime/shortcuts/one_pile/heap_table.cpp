#include "runtime/shortcuts/one_pile/heap_table.h"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>

#include "base/budget.h"

namespace grundy::one_pile {
namespace {

constexpr int kWidestMask = 64;

template <class Mask>
void gather_masks(FarOptions far_options, const std::uint8_t* block, std::span<const std::int64_t> amounts,
                  Mask* masks) {
    if constexpr (sizeof(Mask) == sizeof(std::uint16_t)) {
        far_options(block, amounts, 0, masks);
    } else {
        std::fill_n(masks, kBlock, 0);
        for (int group = 0; group < std::numeric_limits<Mask>::digits / 16; ++group) {
            std::array<std::uint16_t, kBlock> part;
            far_options(block, amounts, group, part.data());
            for (int i = 0; i < kBlock; ++i) masks[i] |= Mask{part[i]} << 16 * group;
        }
    }
}

}  // namespace

void HeapTable::grow(std::int64_t size, std::span<const std::int64_t> amounts) {
    if (const std::size_t bytes = size + 2 * kBlock; value_limit_ <= kWidestMask && bytes > bytes_.bytes()) {
        bytes_.extend(bytes);
        std::fill_n(narrow() - kBlock, kBlock, kNoHeap);
    }
    while (size_ < size) {
        switch (value_limit_) {
            case 16: fill_narrow<std::uint16_t>(size, amounts); break;
            case 32: fill_narrow<std::uint32_t>(size, amounts); break;
            case kWidestMask: fill_narrow<std::uint64_t>(size, amounts); break;
            default: fill_wide(size, amounts);
        }
        if (size_ < size) value_limit_ *= 2;
    }
}

template <class Mask>
void HeapTable::fill_narrow(std::int64_t size, std::span<const std::int64_t> amounts) {
    constexpr std::size_t kFewNear = 6;
    const auto near = std::count_if(amounts.begin(), std::lower_bound(amounts.begin(), amounts.end(), kBlock),
                                    [](std::int64_t amount) { return amount > 1; });
    if (near <= std::int64_t{kFewNear}) return fill_blocks<Mask, kFewNear>(size, amounts);
    fill_blocks<Mask, kBlock - 2>(size, amounts);
}

/// Stops early at a block with a value that a Mask has no bit for.
template <class Mask, std::size_t kNear>
void HeapTable::fill_blocks(std::int64_t size, std::span<const std::int64_t> amounts) {
    const auto far_begin = std::lower_bound(amounts.begin(), amounts.end(), kBlock);
    const bool has_one = !amounts.empty() && amounts[0] == 1;
    // The heap just before is kept in a register. An unused place here holds 0, which reads the heap's own far options.
    const Mask one_back = has_one ? std::numeric_limits<Mask>::max() : 0;
    std::array<std::ptrdiff_t, kNear> near{};
    std::transform(amounts.begin() + (has_one ? 1 : 0), far_begin, near.begin(), std::negate());

    std::int64_t first = size_ - size_ % kBlock;
    std::uint8_t* block = narrow() + first;
    std::array<Mask, 2 * kBlock> window;  // The bits of the values of the last block, and of this one.
    Mask* const masks = &window[kBlock];
    for (int i = -kBlock; i < 0; ++i) masks[i] = block[i] == kNoHeap ? 0 : Mask{1} << block[i];

    for (auto far_end = far_begin; first < size; first += kBlock, block += kBlock) {
        poll_budget();
        while (far_end != amounts.end() && *far_end < first + kBlock) ++far_end;
        gather_masks(far_options_, block, {far_begin, far_end}, masks);
        Mask bit = masks[-1];
#pragma GCC unroll 4
        for (int i = 0; i < kBlock; ++i) {
            Mask seen = masks[i];
#pragma GCC unroll 32
            for (const std::ptrdiff_t back : near) seen |= masks[i + back];
            seen |= bit & one_back;
            bit = ~seen & (seen + 1);
            if (bit == 0) return;
            masks[i] = bit;
            block[i] = std::countr_zero(bit);
        }
        std::copy_n(masks, kBlock, window.begin());
        size_ = std::min(first + kBlock, size);
    }
}

void HeapTable::fill_wide(std::int64_t size, std::span<const std::int64_t> amounts) {
    reserve_memory(size, sizeof(std::uint32_t));
    if (!is_wide()) wide_.assign(narrow(), narrow() + size_);
    bytes_ = {};
    wide_.reserve(size);
    std::vector<std::int64_t> last_seen(amounts.size() + 1, -1);  // No value exceeds the number of amounts.
    for (auto usable = amounts.begin(); size_ < size; ++size_) {
        poll_budget();
        const std::int64_t heap = size_;
        while (usable != amounts.end() && *usable <= heap) ++usable;
        const std::uint32_t* const here = wide_.data() + heap;
        for (const std::int64_t amount : std::span(amounts.begin(), usable)) last_seen[here[-amount]] = heap;
        std::uint32_t value = 0;
        while (last_seen[value] == heap) ++value;
        wide_.push_back(value);
    }
}

DenseView HeapTable::view() const {
    if (is_wide()) return {const_cast<std::uint32_t*>(wide_.data()), sizeof(std::uint32_t), {}, {size_}, {1}};
    return {narrow(), 1, {}, {size_}, {1}};
}

}  // namespace grundy::one_pile
