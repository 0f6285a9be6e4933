#include "runtime/solve/graph/rule_graph.h"

#include <algorithm>

#include "runtime/solve/graph/options.h"
#include "runtime/solve/refusals.h"
#include "runtime/value/forms/store.h"
#include "runtime/value/games/sum.h"

namespace grundy::solve {
namespace {

// The compiler is told of the work so far after some ten microseconds on the VM, and then at growing intervals.
constexpr std::int64_t kWorkBeforeFirstLook = 256 * kWorkOnVm, kMostWorkBetweenLooks = 8192 * kWorkOnVm;
constexpr std::int64_t kWorkOfPosition = 4;

/// A game without coordinates still needs a key.
std::size_t key_width(const Game& game) { return std::max<std::size_t>(game.signature->coordinates.size(), 1); }

/// How many words follow the key of a move. In a game with `again`, the last is 1 if the mover moves again, and else 0.
std::size_t notes_of_move(const Game& game) {
    return definition_of(game).again.file != nullptr ? 2 : has_gain(game) || is_compound(game) ? 1 : 0;
}

class WordSink final : public MoveSink {
public:
    WordSink(Shared& shared, const Game& game, RuleGraph& graph, Buffer<Word>& moves, std::size_t limit)
        : shared_(shared), game_(game), graph_(graph), moves_(moves), full_size_(moves.size() + limit * graph.stride) {}

    bool offer(Values coordinates, const Value& gain, const Value& /*label*/) override {
        Word* const move = moves_.extend(graph_.stride);
        graph_.encode(coordinates, move);
        if (graph_.stride > graph_.width) {
            move[graph_.width] = gain.is_small()   ? gain.bits()
                                 : has_gain(game_) ? graph_.codec().encode(checked_gain(gain))
                                                   : PartNote::last(0);
        }
        if (graph_.stride > graph_.width + 1) move[graph_.width + 1] = 0;
        return !is_full();
    }

    bool offer_again(Values coordinates, const Value& gain, const Value& label) override {
        const bool goes_on = offer(coordinates, gain, label);
        moves_.back() = 1;
        return goes_on;
    }

    bool offer_split(const Value& rest, const Value& counts, bool unequal, const Value& /*label*/) override {
        return for_each_split(shared_.machine, game_, rest, counts, unequal, [&](Values piles) {
            for (const Value& pile : piles) add_part({&pile, 1});
            return end_sum(!piles.empty(), 0);
        });
    }

    bool offer_leave(const Value& position, const Value& /*label*/) override {
        if (graph_.is_of_one_side()) return offer_for_value(position);
        const Values parts = entries_of(position);
        Integer foreign_sg = 0;
        for (const Value& part : parts) {
            if (!is_own(part)) foreign_sg ^= shared_.solver.sg(part);
        }
        // A value in a table never comes near so large a one, so this option cannot affect the mex.
        if (!foreign_sg.is_small()) return true;
        const std::size_t size_before = moves_.size();
        for (const Value& part : parts) {
            if (is_own(part)) add_part(part.as<Position>().coordinates());
        }
        return end_sum(moves_.size() > size_before, foreign_sg.as_small());
    }

    [[nodiscard]] bool is_full() const { return moves_.size() >= full_size_; }

private:
    [[nodiscard]] bool is_own(const Value& part) const { return &part.as<Position>().game() == &game_; }

    /// Equal parts do not cancel here, so every copy counts.
    bool offer_for_value(const Value& position) {
        const auto is_in_table = [&](const Value& part) { return is_own(part) && !has_counts(position); };
        const Values parts = entries_of(position);
        SumBuilder others;
        for (std::size_t i = 0; i < parts.size(); ++i) {
            if (!is_in_table(parts[i])) others.add_entries(position, i, i + 1);
        }
        forms::Form foreign = forms::Form::Zero;
        if (!std::ranges::all_of(parts, is_in_table)) foreign = shared_.solver.value(std::move(others).finish());
        // The table holds the values of the positive game.
        if (game_.is_negative()) foreign = shared_.solver.forms().negate(foreign);
        const std::size_t size_before = moves_.size();
        for (const Value& part : parts) {
            if (is_in_table(part)) add_part(part.as<Position>().coordinates());
        }
        return end_sum(moves_.size() > size_before, static_cast<std::uint64_t>(foreign));
    }

    void add_part(Values coordinates) {
        Word* const move = moves_.extend(graph_.stride);
        graph_.encode(coordinates, move);
        move[graph_.width] = PartNote::kMorePartsFollow;
    }

    bool end_sum(bool has_own_parts, std::uint64_t foreign_sg) {
        if (!has_own_parts) std::fill_n(moves_.extend(graph_.stride), graph_.stride, kNoWord);
        moves_.back() = PartNote::last(foreign_sg);
        return !is_full();
    }

    Shared& shared_;
    const Game& game_;
    RuleGraph& graph_;
    Buffer<Word>& moves_;
    std::size_t full_size_;
};

class DecodedKey {
public:
    DecodedKey(const KeyCodec& codec, const Word* key, std::size_t arity) : values_(arity), arity_(arity) {
        for (std::size_t i = 0; i < arity; ++i) values_.data()[i] = codec.decode(key[i]);
    }
    Values coordinates() { return {values_.data(), arity_}; }

private:
    PerCoordinate<Value> values_;
    std::size_t arity_;
};

}  // namespace

RuleGraph::RuleGraph(Shared& shared, const Game& game, KeyCodec* codec)
    : Graph(key_width(game), key_width(game) + notes_of_move(game)),
      shared_(shared),
      game_(game),
      arity_(game.signature->coordinates.size()),
      codec_(codec != nullptr ? *codec : own_codec_),
      next_look_(shared.options.eager ? 0 : kWorkBeforeFirstLook) {
    cells.base = reinterpret_cast<Word>(this);  // To prefetch what is not mapped is slow.
    if (shared.options.compiler == nullptr || shared.options.plain || arity_ == 0) {
        next_look_ = Effort::kAnyMoves;
    }
}

void RuleGraph::encode(Values coordinates, Word* key) {
    key[0] = int_word(0);
    for (std::size_t i = 0; i < coordinates.size(); ++i) key[i] = codec_.encode(coordinates[i]);
}

Value RuleGraph::position_at(const Word* key) const {
    return make_position(game_, DecodedKey(codec_, key, arity_).coordinates());
}

bool RuleGraph::is_within_bounds(const Word* key) const {
    const auto& coordinates = definition_of(game_).coordinates;
    for (std::size_t i = 0; i < arity_; ++i) {
        const ir::Coordinate::Kind kind = coordinates[i].kind;
        if (kind == ir::Coordinate::Kind::Member || (kind == ir::Coordinate::Kind::Pile && int_in(key[i]) < 0)) {
            return shared_.machine.try_position(game_, DecodedKey(codec_, key, arity_).coordinates()).has_value();
        }
    }
    return true;
}

bool RuleGraph::admits_all(const Box& box) const {
    const auto& coordinates = definition_of(game_).coordinates;
    for (std::size_t i = 0; i < arity_; ++i) {
        if (coordinates[i].kind == ir::Coordinate::Kind::Member || box.low[i] < 0) return false;
    }
    return true;
}

Expansion RuleGraph::expand(const Word* key, Buffer<Word>& moves, std::size_t limit) {
    if (work_ >= next_look_) seek_native_code(key);
    const std::size_t size_before = moves.size();
    Expansion expansion = expand_kernel_ != nullptr ? expand_natively(key, moves, limit) : Expansion::Declined;
    if (expansion == Expansion::Declined) expansion = expand_on_vm(key, moves, limit);
    has_met_draw_ |= expansion == Expansion::Draw;
    count_position(moves.size() - size_before);
    return expansion;
}

bool RuleGraph::try_expand(const Word* key, Buffer<Word>& moves, std::size_t limit) {
    const std::size_t size_before = moves.size();
    if (expand_kernel_ == nullptr || expand_natively(key, moves, limit) != Expansion::Moves) return false;
    count_position(moves.size() - size_before);
    return true;
}

inline void RuleGraph::count_position(std::size_t words) {
    shared_.effort.count(1, static_cast<std::int64_t>(words));
    work_ += kWorkOfPosition + static_cast<std::int64_t>(words);
}

inline Expansion RuleGraph::expand_natively(const Word* key, Buffer<Word>& moves, std::size_t limit) {
    for (moves.make_room(64 * stride);; moves.make_room(4 * moves.room())) {
        const bool has_room_for_limit = moves.room() >= limit * stride;
        MoveBuffer room{moves.end(), moves.end() + (has_room_for_limit ? limit * stride : moves.room()), &cells};
        const Expansion expansion = expand_kernel_(key, &room);
        if (expansion == Expansion::Full && !has_room_for_limit) continue;
        has_prefetched = room.cells != nullptr;
        if (expansion != Expansion::Declined) moves.set_size(room.next - moves.begin());
        return expansion;
    }
}

Expansion RuleGraph::expand_on_vm(const Word* key, Buffer<Word>& moves, std::size_t limit) {
    const std::uint64_t items_before = codec_.items_handled();
    DecodedKey decoded(codec_, key, arity_);

    const std::size_t size_before = moves.size();
    WordSink sink(shared_, game_, *this, moves, limit);
    const ir::Verdict verdict = run_rules_at(shared_.machine, game_, decoded.coordinates(), sink);
    work_ += kWorkOnVm * (kWorkOfPosition + static_cast<std::int64_t>(moves.size() - size_before));
    // The VM copies a long list to change an end of it, which native code does not.
    work_ += static_cast<std::int64_t>(codec_.items_handled() - items_before);
    return sink.is_full() ? Expansion::Full : expansion_for(verdict);
}

void RuleGraph::seek_native_code(const Word* key) {
    if (!kernels_) kernels_ = shared_.options.compiler->kernels_for(game_, codec_);
    expand_kernel_ = kernels_->expand(DecodedKey(codec_, key, arity_).coordinates(), std::exchange(work_, 0));
    next_look_ = std::min(2 * next_look_ + 1, kMostWorkBetweenLooks);
}

}  // namespace grundy::solve
