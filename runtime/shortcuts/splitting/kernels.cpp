#include "runtime/shortcuts/splitting/kernels.h"

#include <bit>

#include "runtime/tables/vector_dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/shortcuts/splitting/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace grundy::splitting::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Zero in each lane that holds a pair.
template <typename Tag, typename T>
HWY_INLINE auto misses(Tag tag, const T* xs, const T* ys, T target) {
    return hn::Xor(hn::Xor(hn::LoadU(tag, xs), hn::LoadU(tag, ys)), hn::Set(tag, target));
}

template <typename T>
std::size_t find_pair(const T* xs, const T* ys, std::size_t count, T target) {
    const hn::CappedTag<T, kOverreadBytes / sizeof(T)> tag;
    const std::size_t lanes = hn::Lanes(tag);
    const auto head = hn::FindFirstTrue(tag, hn::Eq(misses(tag, xs, ys, target), hn::Zero(tag)));
    if (head >= 0) return head;
    // A first step of odd length aligns all later loads from xs.
    std::size_t at = lanes - reinterpret_cast<std::uintptr_t>(xs) / sizeof(T) % lanes;
    for (; at + 4 * lanes <= count; at += 4 * lanes) {
        const T* const x = xs + at;
        const T* const y = ys + at;
        const auto low = hn::Min(misses(tag, x, y, target), misses(tag, x + lanes, y + lanes, target));
        const auto high = hn::Min(misses(tag, x + 2 * lanes, y + 2 * lanes, target),
                                  misses(tag, x + 3 * lanes, y + 3 * lanes, target));
        if (!hn::AllFalse(tag, hn::Eq(hn::Min(low, high), hn::Zero(tag)))) break;
    }
    for (; at < count; at += lanes) {
        const auto hit = hn::FindFirstTrue(tag, hn::Eq(misses(tag, xs + at, ys + at, target), hn::Zero(tag)));
        if (hit >= 0) return at + hit;
    }
    return count;
}

/// The bits that start `shift` < 8 bits into `bytes`. Where the two loads overlap, they agree.
template <typename Tag>
HWY_INLINE auto load_bits(Tag tag, const std::uint8_t* bytes, unsigned shift) {
    static_assert(std::endian::native == std::endian::little);
    const auto low = hn::LoadU(tag, reinterpret_cast<const std::uint64_t*>(bytes));
    const auto high = hn::LoadU(tag, reinterpret_cast<const std::uint64_t*>(bytes + 1));
    const auto shifts = hn::Set(tag, shift);
    return hn::Or(low >> shifts, high << hn::Sub(hn::Set(tag, 8), shifts));
}

void or_blocks(const std::uint8_t* bits, std::span<const std::uint32_t> offsets, BitBlock& sum) {
    const hn::CappedTag<std::uint64_t, kBlockBits / 128> tag;
    const std::size_t lanes = hn::Lanes(tag);
    for (std::size_t at = 0; at < sum.words.size(); at += 2 * lanes) {
        auto first = hn::Load(tag, &sum.words[at]);
        auto second = hn::Load(tag, &sum.words[at + lanes]);
        for (const std::uint32_t offset : offsets) {
            const std::uint8_t* const bytes = bits + 8 * at + offset / 8;
            first = hn::Or(first, load_bits(tag, bytes, offset % 8));
            second = hn::Or(second, load_bits(tag, bytes + 8 * lanes, offset % 8));
        }
        hn::Store(first, tag, &sum.words[at]);
        hn::Store(second, tag, &sum.words[at + lanes]);
    }
}

constexpr Kernels kKernels{find_pair<std::uint8_t>, find_pair<std::uint16_t>, find_pair<std::uint32_t>, or_blocks};

}  // namespace grundy::splitting::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace grundy::splitting {

const Kernels& kernels_for(VectorUnit unit) { return *GRUNDY_KERNEL(unit, kKernels); }

}  // namespace grundy::splitting
#endif
