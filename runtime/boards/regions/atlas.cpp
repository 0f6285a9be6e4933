#include "runtime/boards/regions/atlas.h"

#include <unordered_map>

#include "base/budget.h"
#include "base/vector_unit.h"
#include "runtime/boards/regions/normaliser.h"
#include "runtime/boards/regions/splitter.h"
#include "runtime/tables/word_pool.h"

namespace grundy::boards {
namespace {

template <class Bits>
std::vector<Family<Bits>> families_of(const AtomRules& rules) {
    const std::vector<Shape> shapes = shapes_of(rules);
    reserve_memory(shapes.size(), sizeof(Family<Bits>));
    return {shapes.begin(), shapes.end()};
}

template <class Bits>
class AtlasOf : public Atlas {
public:
    AtlasOf(const AtomRules& rules, const Geometry& geometry)
        : rules_(rules),
          families_(families_of<Bits>(rules)),
          moves_(
              std::ranges::find(families_, ir::Verdict::None, [](const auto& family) { return family.move.verdict; }),
              families_.end()),
          splitter_(rules, moves_),
          normaliser_(geometry, rules.planes) {}

    std::vector<Part> parts_of(const WideBits& atoms) override {
        Buffer<Part> parts;
        push_parts(from_wide<Bits>(atoms) & splitter_.needed(), parts);
        finish_parts(parts, 0);
        return {parts.begin(), parts.end()};
    }

    [[nodiscard]] WideBits atoms_of(Key key) const override {
        return !std::is_same_v<Bits, Word> && key >= kPooled ? WideBits(pool_.at(key - kPooled)) : WideBits(key);
    }

    void push_options(Key key, int side, OptionStack& stack) override {
        const Bits atoms = bits_of(key);
        const std::size_t first_part = stack.parts.size();
        for (const Family<Bits>& family : moves_) {
            if (!family.is_open_to(side)) continue;
            for_each_bit(family.playable_in(atoms), [&](int anchor) {
                if constexpr (kIsWide<Bits>) poll_budget();
                const auto first = static_cast<std::uint32_t>(stack.parts.size());
                push_parts(family.after(atoms, anchor) & splitter_.needed(), stack.parts);
                stack.options.push(
                    {first, static_cast<std::uint32_t>(stack.parts.size() - first), family.move.gain, anchor});
            });
        }
        finish_parts(stack.parts, first_part);
    }

    [[nodiscard]] int count_moves(Key key, int side) const override {
        const Bits atoms = bits_of(key);
        int count = 0;
        for (const Family<Bits>& family : moves_)
            count += family.is_open_to(side) ? count_bits(family.playable_in(atoms)) : 0;
        return count;
    }

    [[nodiscard]] ir::Verdict verdict(Key key, int side) const override {
        const Bits atoms = bits_of(key);
        for (const Family<Bits>& family : std::span(families_).first(families_.size() - moves_.size())) {
            if (family.is_open_to(side) && family.playable_in(atoms)) return family.move.verdict;
        }
        return ir::Verdict::None;
    }

    [[nodiscard]] bool is_mirrored(Key key) const override {
        const Bits atoms = bits_of(key);
        return rules_.only_kills && normaliser_.any_own_symmetry(atoms, [&](const Symmetry& symmetry, const auto& map) {
            bool holds = symmetry.swaps_sides == rules_.has_sides;
            for (auto family = moves_.begin(); holds && family != moves_.end(); ++family) {
                for_each_bit(family->playable_in(atoms), [&](int anchor) {
                    if (!holds) return;
                    Bits needs = bits_at<Bits>(family->move.needs, anchor);
                    add_bit(needs, anchor);
                    const Bits killed = family->killed_by(anchor) & atoms;
                    holds = !(map(needs) & killed) && map(map(killed)) == killed;
                });
            }
            return holds;
        });
    }

private:
    /// On a board of several words, a region from this key up is kept in the pool, and its key says where.
    static constexpr Key kPooled = Key{1} << 63;

    [[nodiscard]] Bits bits_of(Key key) const {
        if constexpr (std::is_same_v<Bits, Word>) {
            return key;
        } else {
            return from_wide<Bits>(atoms_of(key));
        }
    }

    Key key_of(const Bits& atoms) {
        if constexpr (std::is_same_v<Bits, Word>) {
            return atoms;
        } else {
            const auto words = words_of(atoms);
            if (atoms < Bits{kPooled}) return atoms ? words[0] : 0;
            return kPooled + pool_.place_of(std::span(words).first(highest_bit(atoms) / 64 + 1));
        }
    }

    Part part_of(const Bits& region) {
        const auto form = normaliser_.form_of(region);
        return {key_of(form.atoms), count_bits(region), form.is_negated, form.is_symmetric};
    }

    /// The images of a long region take a step for each atom, and on a strip the same few regions come again and again.
    Part remembered_part_of(const Bits& region) {
        constexpr std::size_t kMostRemembered = 1 << 16;
        if (!rules_.has_regions || remembered_.size() == kMostRemembered) return part_of(region);
        const Key raw = key_of(normaliser_.in_corner(region));
        const auto known = remembered_.find(raw);
        return known != remembered_.end() ? known->second : remembered_.emplace(raw, part_of(region)).first->second;
    }

    /// Call finish_parts() afterwards.
    void push_parts(const Bits& atoms, Buffer<Part>& parts) {
        const auto push = [&](const Bits& region) {
            if constexpr (std::is_same_v<Bits, Word>) {
                parts.extend(1)->key = region;
            } else {
                parts.push(kIsWide<Bits> ? remembered_part_of(region) : part_of(region));
            }
        };
        rules_.has_regions ? splitter_.split(atoms, push) : push(atoms);
    }

    /// Regions of one word are normalised in a loop of their own, in which the processor works on several at once.
    void finish_parts(Buffer<Part>& parts, std::size_t first) {
        if constexpr (std::is_same_v<Bits, Word>) {
            for (Part& part : std::span(parts.begin() + first, parts.end())) part = part_of(part.key);
        }
    }

    const AtomRules& rules_;
    const std::vector<Family<Bits>> families_;
    const std::span<const Family<Bits>> moves_;  // Those that are no verdicts.
    Splitter<Bits> splitter_;
    const Normaliser<Bits> normaliser_;
    WordPool pool_;
    std::unordered_map<Key, Part> remembered_;
};

#ifdef __x86_64__
/// The hottest code compiled once more, for processors that shift and count bits in one step.
class AtlasWithAvx2 final : public AtlasOf<Word> {
public:
    using AtlasOf::AtlasOf;

    [[gnu::target("avx2,bmi,bmi2,popcnt"), gnu::flatten]] void push_options(Key key, int side,
                                                                            OptionStack& stack) override {
        AtlasOf::push_options(key, side, stack);
    }
};
#endif

}  // namespace

std::unique_ptr<Atlas> Atlas::make(const AtomRules& rules, const Geometry& geometry) {
#ifdef __x86_64__
    if (rules.atom_count() <= 64 && widest_vector_unit() >= VectorUnit::kAvx2)
        return std::make_unique<AtlasWithAvx2>(rules, geometry);
#endif
    if (rules.atom_count() <= 64) return std::make_unique<AtlasOf<Word>>(rules, geometry);
    if (rules.atom_count() <= 128) return std::make_unique<AtlasOf<TwoWords>>(rules, geometry);
    return std::make_unique<AtlasOf<WideBits>>(rules, geometry);
}

}  // namespace grundy::boards
