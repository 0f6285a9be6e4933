#pragma once

// Chooses the positions of a game on lists. No box holds lists of every length, so each length gets a box of its own,
// which grows for as long as the solver can afford it. The smallest boxes are taken whole, and the others are sampled.

#include <cstdint>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "runtime/proof/arena.h"
#include "runtime/value/core/operators.h"

namespace grundy::proof {

/// A position with its answer.
struct Solved {
    std::vector<Value> arguments;  // Of a claim.
    Value position;
    Value truth;  // As Arena::truth_at() gives it.
};

/// Throws what the solver does.
Solved solved(const Arena& arena, const Value& position);

/// Short lists of small items first.
void sort_by_size(std::vector<Solved>& positions);

/// Which of a claim's arguments are declared as lists of ints.
std::vector<std::size_t> declared_lists(const Arena& arena);

class ListSampler {
public:
    /// No item, length or other int that it chooses is larger than `up_to`.
    ListSampler(const Arena& arena, std::int64_t up_to);

    /// Positions that no earlier call gave, as a rule larger ones. It stops early when the SharedTime runs out.
    std::vector<Solved> draw();

private:
    /// How far the lists of one length have come. Each level has about eight times the lists of the one before.
    struct Reach {
        int level = -1;
        bool is_stalled = false;
    };

    void find_items();
    [[nodiscard]] bool is_position(const std::vector<Value>& arguments) const;
    [[nodiscard]] bool rules_allow(std::size_t length, std::size_t other_lengths) const;
    [[nodiscard]] std::size_t item_count(std::size_t list, std::size_t length, int level) const;

    void fill(std::size_t length, int level);
    void add_every_list(std::vector<std::size_t>& picks, std::size_t length);
    void add_with_neighbours(const std::vector<Value>& arguments);
    const Solved* add(const std::vector<Value>& arguments);

    std::vector<Value> random_arguments(std::size_t length, int level);
    std::vector<std::size_t> random_picks(std::size_t length, std::size_t items);
    [[nodiscard]] Value list_of_picks(std::size_t list, const std::vector<std::size_t>& picks) const;
    std::size_t below(std::size_t limit) { return random_() / 16 % limit; }

    const Arena& arena_;
    std::int64_t up_to_;
    std::vector<std::size_t> lists_;  // Which arguments they are.
    std::vector<Numbers> items_;      // For each of them, the ints that its bounds allow, the nearest to 0 first.
    std::vector<Value> plain_;        // The arguments of some position whose lists are empty.
    std::vector<Reach> reaches_;      // By length.
    bool allows_unequal_lengths_ = true;
    int round_ = 0;
    std::set<Value, ValueOrder> seen_;
    std::vector<Solved> fresh_;
    std::minstd_rand random_;
};

/// As in "5210 positions with lists of 0 to 12 items".
std::string describe_sample(const std::vector<Solved>& positions);

}  // namespace grundy::proof
