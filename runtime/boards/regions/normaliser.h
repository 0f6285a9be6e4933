#pragma once

// Gives equal regions one form: the least of their images under the geometry, moved to the first corner.

#include <array>
#include <vector>

#include "runtime/boards/regions/geometry.h"

namespace grundy::boards {

template <class Bits>
class Normaliser {
public:
    struct Form {
        Bits atoms;
        bool is_negated = false;    // Whether it is the region with the sides exchanged.
        bool is_symmetric = false;  // Whether the region is one of its own images.
    };

    Normaliser(const Geometry& geometry, int planes)
        : geometry_(geometry), strides_{geometry.lengths[kColumns] * planes, planes} {
        for (int atom = 0; atom < geometry.lengths[kRows] * strides_[kRows]; ++atom) {
            const std::array<int, 2> point = {atom / strides_[kRows], atom % strides_[kRows] / planes};
            point_of_.push_back({static_cast<std::int16_t>(point[kRows]), static_cast<std::int16_t>(point[kColumns])});
            for (const Axis axis : {kRows, kColumns}) {
                if (point[axis] == 0) add_bit(first_line_[axis], atom);
                if (point[axis] == geometry.lengths[axis] - 1) add_bit(last_line_[axis], atom);
            }
        }
        for (const Symmetry& symmetry : geometry.symmetries) {
            if (groups_.empty() || groups_.back().count == kGroupSize ||
                groups_.back().transposes != symmetry.transposes) {
                groups_.push_back({.transposes = symmetry.transposes});
            }
            add_to_group(groups_.back(), symmetry);
        }
    }

    /// Requires some atom, unless nothing shifts.
    [[nodiscard]] Form form_of(Bits atoms) const {
        if (geometry_.wraps[kRows]) turn_round(atoms, kRows);
        if (geometry_.wraps[kColumns]) turn_round(atoms, kColumns);
        const Size size = move_to_corner(atoms);
        Bits least = atoms;
        int own_images = 0, is_negated = 0;
        for (const Group& group : groups_) {
            if (group.transposes && size[kRows] > geometry_.lengths[kColumns]) break;
            const Images images = images_in(group, atoms);
            const auto [down, across] = gaps_after_flips(size, group.transposes);
            const std::array<int, 4> gaps = {0, down, across, down + across};
            // Which image is least is a toss-up, so nothing here may branch on it.
#pragma GCC unroll 4
            for (int index = 0; index < kGroupSize; ++index) {
                if (index == group.count) break;
                const Bits image = images[index] >> gaps[group.flips[index]];
                own_images += image == atoms;
                is_negated ^= (is_negated ^ group.swaps_sides[index]) & static_cast<int>(image < least);
                least = image < least ? image : least;
            }
        }
        return {least, is_negated != 0, own_images > 1};
    }

    [[nodiscard]] Bits in_corner(Bits atoms) const {
        move_to_corner(atoms);
        return atoms;
    }

    /// Calls `test(symmetry, map)` for the symmetries that take a region in the corner to itself, until it returns
    /// true. `map` gives the image of any of its subsets.
    template <class Test>
    bool any_own_symmetry(Bits atoms, Test test) const {
        const Size size = move_to_corner(atoms);
        return std::ranges::any_of(geometry_.symmetries, [&](const Symmetry& symmetry) {
            if (symmetry.transposes && size[kRows] > geometry_.lengths[kColumns]) return false;
            const Size gaps = gaps_after_flips(size, symmetry.transposes);
            const int gap = (symmetry.flips[kRows] ? gaps[kRows] : 0) + (symmetry.flips[kColumns] ? gaps[kColumns] : 0);
            const auto map = [&](const Bits& some) { return image_of(some, symmetry) >> gap; };
            return map(atoms) == atoms && test(symmetry, map);
        });
    }

private:
    static constexpr int kGroupSize = 4;
    using Size = std::array<int, 2>;
    struct alignas(32) Images : std::array<Bits, kGroupSize> {};

    /// Symmetries whose images are looked up together, a byte of the region at a time.
    struct Group {
        bool transposes;
        int count = 0;
        std::array<const Symmetry*, kGroupSize> symmetries = {};
        std::array<int, kGroupSize> flips = {};  // 1 for the rows, plus 2 for the columns.
        std::array<int, kGroupSize> swaps_sides = {};
        std::vector<Images> of_bytes = {};
    };

    void add_to_group(Group& group, const Symmetry& symmetry) {
        const int index = group.count++;
        group.symmetries[index] = &symmetry;
        group.flips[index] = symmetry.flips[kRows] + 2 * symmetry.flips[kColumns];
        group.swaps_sides[index] = symmetry.swaps_sides;
        if constexpr (!kIsWide<Bits>) {
            group.of_bytes.resize((symmetry.images.size() + 7) / 8 * 256);
            for (std::size_t entry = 0; entry < group.of_bytes.size(); ++entry) {
                if (entry % 256 == 0) continue;
                const std::size_t atom = entry / 256 * 8 + std::countr_zero(entry);
                Bits& image = group.of_bytes[entry][index] = group.of_bytes[entry & (entry - 1)][index];
                if (atom < symmetry.images.size() && symmetry.images[atom] >= 0) add_bit(image, symmetry.images[atom]);
            }
        }
    }

    static Bits image_of(const Bits& atoms, const Symmetry& symmetry) {
        Bits image = 0;
        for_each_bit(atoms, [&](int atom) { add_bit(image, symmetry.images[atom]); });
        return image;
    }

    [[nodiscard]] Images images_in(const Group& group, Bits atoms) const {
        if constexpr (kIsWide<Bits>) {
            Images images;
            for (int index = 0; index < group.count; ++index) {
                const bool is_identity = group.symmetries[index] == geometry_.symmetries.data();
                images[index] = is_identity ? atoms : image_of(atoms, *group.symmetries[index]);
            }
            return images;
        } else {
            Images images{};
            // To stop at the last byte of the region would save less than its mispredicted branch costs.
            for (std::size_t table = 0; table < group.of_bytes.size(); atoms >>= 8, table += 256) {
                const Images& of_byte = group.of_bytes[table + static_cast<std::size_t>(atoms & 255)];
#pragma GCC unroll 4
                for (int index = 0; index < kGroupSize; ++index) images[index] |= of_byte[index];
            }
            return images;
        }
    }

    /// Takes the least of the rotations, if the region touches both ends.
    void turn_round(Bits& atoms, Axis axis) const {
        if (!(atoms & first_line_[axis]) || !(atoms & last_line_[axis])) return;
        Bits turned = atoms;
        for (int step = 1; step < geometry_.lengths[axis]; ++step) {
            turned = without(turned, first_line_[axis]) >> strides_[axis] |
                     (turned & first_line_[axis]) << (geometry_.lengths[axis] - 1) * strides_[axis];
            if (turned < atoms) atoms = turned;
        }
    }

    /// Gives its numbers of rows and columns. Along an axis that does not shift, that is the whole board's.
    Size move_to_corner(Bits& atoms) const {
        Size size = geometry_.lengths;
        if (geometry_.shifts[kRows]) {
            const int first = point_of_[lowest_bit(atoms)][kRows];
            size[kRows] = point_of_[highest_bit(atoms)][kRows] - first + 1;
            atoms = atoms >> first * strides_[kRows];
        }
        if (geometry_.shifts[kColumns]) {
            Bits shadow = atoms;  // On the first row.
            for (int rows = 1; rows < geometry_.lengths[kRows]; rows *= 2) shadow |= shadow >> rows * strides_[kRows];
            shadow &= first_line_[kRows];
            const int first = point_of_[lowest_bit(shadow)][kColumns];
            size[kColumns] = point_of_[highest_bit(shadow)][kColumns] - first + 1;
            atoms = atoms >> first * strides_[kColumns];
        }
        return size;
    }

    /// How far a flip of the rows, and of the columns, takes a region of this size from the corner, in atoms.
    [[nodiscard]] Size gaps_after_flips(Size size, bool transposes) const {
        const auto [rows, columns] = geometry_.lengths;
        return {(transposes ? columns - size[kColumns] : rows - size[kRows]) * strides_[kRows],
                (columns - size[transposes ? kRows : kColumns]) * strides_[kColumns]};
    }

    const Geometry& geometry_;
    Size strides_;
    std::vector<std::array<std::int16_t, 2>> point_of_;  // The row and column of each atom.
    std::array<Bits, 2> first_line_ = {}, last_line_ = {};
    std::vector<Group> groups_;
};

}  // namespace grundy::boards
