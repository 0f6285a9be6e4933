#pragma once

// Gives equal regions one form: the least of their images under the geometry, moved to the first corner.

#include <array>
#include <cstring>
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
        if constexpr (std::is_same_v<Bits, Word>) {
            return least_by_lanes(atoms, size);
        } else {
            return least_one_by_one(atoms, size);
        }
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
            if (!fits(size, symmetry.transposes)) return false;
            const Size gaps = gaps_after_flips(size, symmetry.transposes);
            const int gap = (symmetry.flips[kRows] ? gaps[kRows] : 0) + (symmetry.flips[kColumns] ? gaps[kColumns] : 0);
            const auto map = [&](const Bits& some) { return image_of(some, symmetry) >> gap; };
            return map(atoms) == atoms && test(symmetry, map);
        });
    }

private:
    static constexpr int kGroupSize = 4;
    using Size = std::array<int, 2>;
    using Lanes = Word __attribute__((vector_size(kGroupSize * sizeof(Word))));
    struct alignas(sizeof(Lanes)) Images : std::array<Bits, kGroupSize> {};

    /// Symmetries whose images are looked up together, a byte of the region at a time.
    struct alignas(sizeof(Lanes)) Group {
        bool transposes;
        int count = 0;
        std::array<const Symmetry*, kGroupSize> symmetries = {};
        // All ones in the lanes of which it is true.
        Lanes flips_rows = {}, flips_columns = {}, swaps_sides = {}, is_used = {};
        std::vector<Images> of_bytes = {};
    };

    void add_to_group(Group& group, const Symmetry& symmetry) {
        const int index = group.count++;
        group.symmetries[index] = &symmetry;
        group.flips_rows[index] = -Word{symmetry.flips[kRows]};
        group.flips_columns[index] = -Word{symmetry.flips[kColumns]};
        group.swaps_sides[index] = -Word{symmetry.swaps_sides};
        group.is_used[index] = ~Word{0};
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

    [[nodiscard]] bool fits(Size size, bool transposes) const {
        return !transposes || size[kRows] <= geometry_.lengths[kColumns];
    }

    [[nodiscard]] Form least_one_by_one(const Bits& atoms, Size size) const {
        Form form{atoms};
        int own_images = 0;
        for (const Group& group : groups_) {
            if (!fits(size, group.transposes)) break;
            const Images images = images_in(group, atoms);
            const auto [down, across] = gaps_after_flips(size, group.transposes);
            for (int index = 0; index < group.count; ++index) {
                const Bits image = images[index] >> static_cast<int>((group.flips_rows[index] & down) +
                                                                     (group.flips_columns[index] & across));
                own_images += image == atoms ? 1 : 0;
                if (image < form.atoms) form = {image, group.swaps_sides[index] != 0};
            }
        }
        form.is_symmetric = own_images > 1;
        return form;
    }

    /// The same, with a group's images side by side. Which is least is a toss-up, so nothing here branches on it.
    [[nodiscard]] Form least_by_lanes(Word atoms, Size size) const {
        Lanes least = Lanes{} + atoms, is_negated = {}, own_images = {};
        for (const Group& group : groups_) {
            if (!fits(size, group.transposes)) break;
            Lanes images = {};
            Word rest = atoms;
            for (std::size_t table = 0; table < group.of_bytes.size(); table += 256, rest >>= 8) {
                Lanes of_byte;
                std::memcpy(&of_byte, &group.of_bytes[table + (rest & 255)], sizeof of_byte);
                images |= of_byte;
            }
            const auto [down, across] = gaps_after_flips(size, group.transposes);
            images >>= (group.flips_rows & static_cast<Word>(down)) + (group.flips_columns & static_cast<Word>(across));
            own_images -= Lanes(images == atoms) & group.is_used;
            const Lanes is_less = Lanes(images < least) & group.is_used;
            is_negated ^= (is_negated ^ group.swaps_sides) & is_less;
            least ^= (least ^ images) & is_less;
        }
        const auto lesser = [](Word a, Word b) { return a ^ ((a ^ b) & -Word{b < a}); };
        const Word form = lesser(lesser(least[0], least[1]), lesser(least[2], least[3]));
        is_negated &= Lanes(least == form);
        return {form, (is_negated[0] | is_negated[1] | is_negated[2] | is_negated[3]) != 0,
                own_images[0] + own_images[1] + own_images[2] + own_images[3] > 1};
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
            for (const Images* table = group.of_bytes.data(); atoms != 0; atoms >>= 8, table += 256) {
                for (int index = 0; index < kGroupSize; ++index) images[index] |= table[atoms & 255][index];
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
