#pragma once

// Splits a set of atoms into regions.
//
// The atoms are closed under the moves that could ever be made, ignoring that one may spoil another; a move that still
// cannot be made is dead. An atom is active if a live move needs it and it can change. Each live move links the active
// atoms that it needs, kills or adds. Moves of different regions then never affect each other, so the position is the
// sum of its regions. A region is written as its active atoms that are true now, with the constant ones that it needs.
//
// Where moves only kill, and need either one atom or just the two that they kill, the links never change. Splitting is
// then a flood fill.

#include <cstdlib>
#include <map>
#include <set>

#include "runtime/boards/regions/families.h"

namespace grundy::boards {

bool has_fixed_links(const AtomRules& rules);

template <class Bits>
class Splitter {
public:
    Splitter(const AtomRules& rules, std::span<const Family<Bits>> families)
        : families_(families), has_fixed_links_(has_fixed_links(rules)), only_kills_(rules.only_kills) {
        for (const AtomMove& move : rules.moves) {
            for (const int atom : move.needs) add_bit(needed_, atom);
            if (move.needs.size() == 1) add_bit(playable_alone_, move.needs[0]);
        }
        if (!rules.has_regions) return;
        find_offsets();
        if (!has_fixed_links_) return;
        for (std::size_t family = 0; family < families.size(); ++family) live_[family] = families[family].anchors;
        find_links(needed_);
        constexpr std::size_t kMostShifts = 6;
        if (links_.size() <= kMostShifts) return;
        neighbours_.resize(rules.atom_count());
        for (const Link& link : links_) {
            for_each_bit(link.lower, [&](int atom) {
                add_bit(neighbours_[atom], atom + link.offset);
                add_bit(neighbours_[atom + link.offset], atom);
            });
        }
    }

    /// The atoms that some move or verdict needs. No others may be given to split().
    [[nodiscard]] const Bits& needed() const { return needed_; }

    /// Calls `visit(region)` for each region. There is a move in each.
    template <class Visit>
    void split(const Bits& atoms, Visit visit) {
        if (!has_fixed_links_) return split_by_closure(atoms, visit);
        if (neighbours_.empty()) {
            // A grid has two links, which then stay in registers.
            if constexpr (!kIsWide<Bits>) {
                if (links_.size() == 2) return split_by_links(atoms, std::array{links_[0], links_[1]}, visit);
            }
            return split_by_links(atoms, links_, visit);
        }
        for (Bits rest = atoms; rest;) {
            const Bits region = flood_by_neighbours(rest);
            if ((region & playable_alone_) || lowest_bit(region) != highest_bit(region)) visit(region);
            rest = without(rest, region);
        }
    }

private:
    /// Each atom in `lower` is linked to the one that lies `offset` above it.
    struct Link {
        int offset;
        Bits lower;
    };
    /// The moves of a family touch the atom at this offset.
    struct Touch {
        std::size_t family;
        int offset;
        std::size_t link;
    };

    void find_offsets() {
        std::map<int, std::size_t> links;
        for (std::size_t family = 0; family < families_.size(); ++family) {
            const AtomMove& move = families_[family].move;
            std::set<int> offsets;
            for (const std::vector<int>* some : {&move.needs, &move.kills, &move.adds})
                offsets.insert(some->begin(), some->end());
            offsets.erase(0);
            for (const int offset : offsets) {
                const auto [link, is_new] = links.emplace(std::abs(offset), links_.size());
                if (is_new) links_.push_back({std::abs(offset), 0});
                touches_.push_back({family, offset, link->second});
            }
        }
        live_.resize(families_.size());
    }

    void find_links(const Bits& active) {
        for (Link& link : links_) link.lower = 0;
        for (const auto& [family, offset, link] : touches_) {
            if (!live_[family]) continue;
            links_[link].lower |= offset > 0 ? live_[family] & active >> offset : live_[family] >> -offset & active;
        }
    }

    template <class Links, class Visit>
    void split_by_links(const Bits& atoms, const Links& links, Visit visit) const {
        for (Bits rest = atoms & (playable_alone_ | next_to(atoms, links)); rest;) {
            const Bits region = flood(rest, links);
            visit(region);
            rest = without(rest, region);
        }
    }

    template <class Links>
    static Bits next_to(const Bits& atoms, const Links& links) {
        Bits next = 0;
#pragma GCC unroll 2
        for (const auto& [offset, lower] : links) next |= (atoms & lower) << offset | (atoms >> offset & lower);
        return next;
    }

    /// The atoms that are linked to the lowest one.
    template <class Links>
    static Bits flood(const Bits& atoms, const Links& links) {
        Bits region = 0;
        add_bit(region, lowest_bit(atoms));
        for (Bits before = 0; region != before && region != atoms;) {
            before = region;
            if constexpr (kIsWide<Bits>) {
                // Doubling the stride crosses a long row in a few steps.
                for (const Link& link : links) {
                    Bits lower = link.lower & atoms & atoms >> link.offset;
                    for (int stride = link.offset;; stride *= 2) {
                        const Bits more = without((region & lower) << stride | (region >> stride & lower), region);
                        if (!more) break;
                        region |= more;
                        lower &= lower >> stride;
                    }
                }
            } else {
#pragma GCC unroll 2
                for (const auto& [offset, lower] : links) {
                    region |= ((region & lower) << offset | (region >> offset & lower)) & atoms;
                }
            }
        }
        return region;
    }

    [[nodiscard]] Bits flood_by_neighbours(const Bits& atoms) const {
        Bits region = 0;
        add_bit(region, lowest_bit(atoms));
        for (Bits edge = region; edge && region != atoms; region |= edge) {
            Bits next = 0;
            for_each_bit(edge, [&](int atom) { next |= neighbours_[atom]; });
            edge = without(next & atoms, region);
        }
        return region;
    }

    void find_live_moves(const Bits& atoms) {
        for (Bits closure = atoms;;) {
            const Bits before = closure;
            for (std::size_t family = 0; family < families_.size(); ++family) {
                live_[family] = families_[family].playable_in(closure);
                for (const int offset : families_[family].move.adds) closure |= moved(live_[family], offset);
            }
            if (only_kills_ || closure == before) return;
        }
    }

    /// The atoms that the live moves with these anchors need.
    [[nodiscard]] Bits needs_of_moves_in(const Bits& anchors) const {
        Bits needs = 0;
        for (std::size_t family = 0; family < families_.size(); ++family) {
            const Bits live = live_[family] & anchors;
            if (!live) continue;
            needs |= live;
            for (const int offset : families_[family].move.needs) needs |= moved(live, offset);
        }
        return needs;
    }

    template <class Visit>
    void split_by_closure(const Bits& atoms, Visit visit) {
        find_live_moves(atoms);
        Bits killed = 0;
        for (std::size_t family = 0; family < families_.size(); ++family) {
            if (!live_[family]) continue;
            for (const int offset : families_[family].move.kills) killed |= moved(live_[family], offset);
        }
        const Bits needs = needs_of_moves_in(needed_);
        const Bits constant = without(needs & atoms, killed), active = without(needs, constant);
        find_links(active);
        for (Bits rest = active; rest;) {
            const Bits region = flood(rest, links_);
            visit(constant ? (region | needs_of_moves_in(region)) & atoms : region & atoms);
            rest = without(rest, region);
        }
    }

    std::span<const Family<Bits>> families_;
    bool has_fixed_links_, only_kills_;
    Bits needed_ = 0, playable_alone_ = 0;
    std::vector<Touch> touches_;
    std::vector<Link> links_;
    std::vector<Bits> neighbours_;  // Of each atom, where the links are fixed and too irregular for shifts.
    std::vector<Bits> live_;        // The anchors of each family.
};

}  // namespace grundy::boards
