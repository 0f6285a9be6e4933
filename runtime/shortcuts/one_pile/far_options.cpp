// The vector code with which a HeapTable gathers the options that lie a block or more back.
#include "base/vector_dispatch.h"
#include "runtime/shortcuts/one_pile/heap_table.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/shortcuts/one_pile/far_options.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace grundy::one_pile::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128

void gather_far_options(const std::uint8_t* block, std::span<const std::int64_t> amounts, int group,
                        std::uint16_t* masks) {
    for (int i = 0; i < kBlock; ++i) {
        unsigned mask = 0;
        for (const std::int64_t amount : amounts) {
            const unsigned value = block[i - amount];
            mask |= static_cast<unsigned>(value / 16 == static_cast<unsigned>(group)) << value % 16;
        }
        masks[i] = mask;
    }
}

#else

/// Two byte shuffles turn a vector of values into the low and the high bytes of their bits.
void gather_far_options(const std::uint8_t* block, std::span<const std::int64_t> amounts, int group,
                        std::uint16_t* masks) {
    alignas(16) static constexpr std::uint8_t kLowBits[16] = {1, 2, 4, 8, 16, 32, 64, 128};
    alignas(16) static constexpr std::uint8_t kHighBits[16] = {0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128};
    const hn::CappedTag<std::uint8_t, kBlock> tag;
    const auto low_bits = hn::LoadDup128(tag, kLowBits), high_bits = hn::LoadDup128(tag, kHighBits);
    const auto first_value = hn::Set(tag, 16 * group);
    // On x86 a shuffle gives 0 for an index with its top bit set and ignores bits 4 to 6; elsewhere, for one above 15.
    const auto overflow = hn::Set(tag, HWY_ARCH_X86 ? 0x70 : 0);
    for (std::size_t at = 0; at < kBlock; at += hn::Lanes(tag)) {
        auto low = hn::Zero(tag), high = hn::Zero(tag);
        for (const std::int64_t amount : amounts) {
            const auto index = hn::SaturatedAdd(hn::Xor(hn::LoadU(tag, block + at - amount), first_value), overflow);
            low = hn::Or(low, hn::TableLookupBytesOr0(low_bits, index));
            high = hn::Or(high, hn::TableLookupBytesOr0(high_bits, index));
        }
        hn::StoreInterleaved2(low, high, tag, reinterpret_cast<std::uint8_t*>(masks + at));
    }
}

#endif

}  // namespace
}  // namespace grundy::one_pile::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace grundy::one_pile {

FarOptions far_options_kernel(VectorUnit unit) { return GRUNDY_KERNEL(unit, gather_far_options); }

}  // namespace grundy::one_pile
#endif
