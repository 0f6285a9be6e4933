#pragma once

#include <array>
#include <memory>
#include <vector>

#include "runtime/solve/graph/graph.h"
#include "runtime/solve/graph/shared.h"
#include "runtime/tables/box.h"

namespace grundy::solve {

/// The graph of one game, from its rules: on the VM at first, and as native code once they have run for a while.
/// Use it inside the game's PureScope.
class RuleGraph final : public Graph {
public:
    /// With another graph's `codec`, it is one side of a partizan game. Its PartNotes then hold forms, not SG values.
    RuleGraph(Shared& shared, const Game& game, KeyCodec* codec = nullptr);

    Expansion expand(const Word* key, Buffer<Word>& moves, std::size_t limit) override;
    bool try_expand(const Word* key, Buffer<Word>& moves, std::size_t limit) override;
    [[nodiscard]] Value position_at(const Word* key) const override;

    void encode(Values coordinates, Word* key);
    [[nodiscard]] KeyCodec& codec() { return codec_; }
    /// For a key of ints that no move has vouched for.
    [[nodiscard]] bool is_within_bounds(const Word* key) const;
    /// Whether that is plainly so for every key in the box.
    [[nodiscard]] bool admits_all(const Box& box) const;

    [[nodiscard]] bool is_of_one_side() const { return &codec_ != &own_codec_; }
    [[nodiscard]] bool has_met_draw() const { return has_met_draw_; }
    [[nodiscard]] bool has_native_code() const { return kernels_ != nullptr; }
    /// Null until it is compiled.
    [[nodiscard]] FillKernel fill_kernel(const FillPlan& plan) { return kernels_ ? kernels_->fill(plan) : nullptr; }

private:
    Expansion expand_natively(const Word* key, Buffer<Word>& moves, std::size_t limit);
    Expansion expand_on_vm(const Word* key, Buffer<Word>& moves, std::size_t limit);
    void count_position(std::size_t words);
    void seek_native_code(const Word* key);

    Shared& shared_;
    const Game& game_;
    std::size_t arity_;
    KeyCodec own_codec_;
    KeyCodec& codec_;
    std::int64_t work_ = 0;  // Since the compiler last looked.
    std::int64_t next_look_;
    std::unique_ptr<RuleKernels> kernels_;
    ExpandKernel expand_kernel_ = nullptr;
    bool has_met_draw_ = false;
};

/// An array of one item for each coordinate, which needs no allocation for all but the rarest games.
template <class T>
class PerCoordinate {
public:
    explicit PerCoordinate(std::size_t size) {
        if (size > few_.size()) many_.resize(size);
    }
    [[nodiscard]] T* data() { return many_.empty() ? few_.data() : many_.data(); }

private:
    std::array<T, 4> few_{};
    std::vector<T> many_;
};

/// The key of a Position of the graph's game.
class PositionKey {
public:
    PositionKey(RuleGraph& graph, const Value& position) : words_(graph.width) {
        graph.encode(position.as<Position>().coordinates(), words_.data());
    }
    const Word* words() { return words_.data(); }

private:
    PerCoordinate<Word> words_;
};

}  // namespace grundy::solve
