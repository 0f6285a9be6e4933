// Finds most options of a thousand consecutive piles at once, before any of their values is known.
//
// Each value v has a plane: a bit set of the recent piles with that value. Fix one part of a split, the anchor a, with
// value u. The piles that reach u ^ v by taking t and splitting off a are then the plane of v, moved up by a + t. One
// vector operation thus tries a split on hundreds of piles, provided that a is at least a block's length, so that the
// other parts all lie before the block.
//
// For common values, the filter tries every rare pile in its reach as an anchor. For rare values it learns anchors from
// the splits that its caller had to search for: one that served an awkward pile tends to serve the next.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "runtime/shortcuts/splitting/kernels.h"
#include "runtime/shortcuts/splitting/pile_values.h"
#include "runtime/shortcuts/splitting/shared_loop.h"
#include "runtime/shortcuts/splitting/sparse_space.h"

namespace grundy::splitting {

class BlockFilter {
public:
    static constexpr Pile kBlock = kBlockBits;

    /// Whether the table is long enough, and its values small enough, for a filter to be built and to pay.
    static bool suits(const PileValues& values, std::span<const Pile> amounts);

    /// A filter for the piles that follow `values`, in a game that takes one of `amounts`, ascending, then splits.
    BlockFilter(const PileValues& values, const SparseSpace& space, std::span<const Pile> amounts);

    /// Anchors lie from kBlock up to, but not including, reach(). None is ever half of what is split.
    Pile reach() const { return reach_; }
    /// The filter knows nothing of values from this one up.
    Nimber value_count() const { return value_count_; }
    /// Whether options_of_next_pile may be called; if not, a new filter is needed.
    bool serves(const PileValues& values) const { return values.size() < end_ && values.largest() < value_count_; }

    /// Flags, by value, options of the first pile without a value: among them, every common value that a split with a
    /// rare anchor gives.
    std::span<const std::uint8_t> options_of_next_pile(const PileValues& values);

    bool wants_anchor_for(Nimber option) const { return option < value_count_ && learned_[option] < most_learned_; }
    /// Requires wants_anchor_for(option).
    void learn(const PileValues& values, Nimber option, Pile anchor, Pile amount);

private:
    /// Places in planes_, for the filter's first block: their bytes, by the bit within the byte.
    using Places = std::array<std::vector<std::uint32_t>, 8>;

    std::uint32_t offset_of(Nimber plane, Pile distance) const { return plane * plane_bits_ + history_ - distance; }
    const std::uint8_t* planes_at_block() const { return &planes_[(block_ - history_ - origin_) / 8]; }
    void add_place(Nimber option, std::uint32_t offset);
    void start_block(const PileValues& values);
    void pair_with_rare_anchors(Nimber plane);
    void try_anchors();
    void spread_options_by_pile();

    Pile reach_;
    Nimber value_count_;
    Pile history_;  // How far before a block the other part of a split may lie.
    Pile origin_;   // The pile that bit 0 of each plane stands for.
    Pile end_;
    Pile plane_bits_;
    std::size_t most_learned_;

    std::vector<std::vector<Pile>> rare_distances_;  // Anchor plus amount, by the value of the anchor.
    std::vector<bool> may_be_common_;                // By value.
    std::vector<bool> is_unpaired_;                  // By plane; one needs no anchors while it is empty.
    std::vector<Places> places_;                     // By option.
    std::vector<std::size_t> learned_;               // How many of those were learned.
    std::size_t offset_count_ = 0;

    std::vector<std::uint8_t> planes_;
    Pile plotted_;  // The planes hold the piles below this.
    Pile block_;    // The first pile of the current block.
    std::vector<BitBlock> piles_by_option_;
    std::vector<std::uint8_t> options_by_pile_;
    Kernels kernels_ = kernels_for(widest_vector_unit());
    SharedLoop loop_;
};

}  // namespace grundy::splitting
