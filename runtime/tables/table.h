#pragma once

#include <bit>

#include "runtime/tables/dense_table.h"
#include "runtime/tables/hash_table.h"

namespace grundy {

/// A cell for every key. Keys of ints go into a dense box, which grows geometrically for as long as enough of it is
/// used; all other keys are hashed. A change that throws loses nothing.
class Table {
public:
    explicit Table(std::size_t width) : width_(width), dense_(width), hashed_(width) {}

    template <std::size_t kWidth = kAnyWidth>
    [[nodiscard]] Cell get(const Word* key) const {
        const std::int64_t index = dense_.index_of<kWidth>(key);
        return index == DenseTable::kOutside ? hashed_.get<kWidth>(key) : dense_.view().at(index);
    }

    /// Calls visit(key, cell) for each of some keys that lie end to end.
    template <std::size_t kWidth, class Visit>
    [[gnu::always_inline]] void get_each(const Word* key, const Word* end, Visit visit) const {
        if (kWidth == 1 && view().cell_bytes == 1 && is_mostly_dense()) {
            // Rotating puts a word that is no int far outside.
            const auto* const cells = static_cast<const std::uint8_t*>(view().cells);
            const Word first = int_word(view().low[0]), count = view().extent[0];
            for (; key != end && std::rotr(*key - first, 1) < count; ++key)
                visit(key, cells[std::rotr(*key - first, 1)]);
        }
        for (; key != end; key += known_width<kWidth>(width_)) visit(key, get<kWidth>(key));
    }

    template <std::size_t kWidth = kAnyWidth>
    void prefetch(const Word* key) const {
        const std::int64_t index = dense_.index_of<kWidth>(key);
        if (index == DenseTable::kOutside) return hashed_.prefetch<kWidth>(key);
        grundy::prefetch(static_cast<const char*>(view().cells) + index * view().cell_bytes);
    }

    /// Never throws if the key has a cell that is not unknown, and the new one is no wider.
    template <std::size_t kWidth = kAnyWidth>
    [[gnu::always_inline]] void set(const Word* key, Cell cell) {
        const std::int64_t index = dense_.index_of<kWidth>(key);
        if (index == DenseTable::kOutside) {
            largest_hashed_ = std::max(largest_hashed_, cell);
            Cell* const known = hashed_.find<kWidth>(key);
            if (known == nullptr) return add_outside_box(key, cell);
            *known = cell;
            return;
        }
        boxed_cells_ += dense_.view().at(index) == kUnknownCell ? 1 : 0;
        dense_.set(index, cell);
    }

    /// Makes the dense box hold this one, however little of it is used yet. False if memory does not allow that.
    bool cover(const Box& box);
    /// Tells of cells that native code has written through view().
    void count_filled(std::int64_t cells) { boxed_cells_ += cells; }

    [[nodiscard]] const DenseView& view() const { return dense_.view(); }
    [[nodiscard]] bool is_mostly_dense() const { return boxed_cells_ >= static_cast<std::int64_t>(hashed_.size()); }
    [[nodiscard]] Locator locator() const { return is_mostly_dense() ? dense_.locator() : hashed_.locator(); }
    /// Whether reads are likely to miss the cache.
    [[nodiscard]] bool is_large() const { return boxed_cells_ + 16 * hashed_.size() > 1 << 17; }

private:
    void add_outside_box(const Word* key, Cell cell);
    void grow_box_to(const Word* key);
    void box_the_hashed_keys();
    [[nodiscard]] bool is_worth(const Box& box) const;
    void enlarge_box(const Box& box);

    std::size_t width_;
    DenseTable dense_;
    HashTable hashed_;
    std::int64_t boxed_cells_ = 0;  // About how many cells of the box are in use.
    Cell largest_hashed_ = 0;
};

}  // namespace grundy
