// Each recogniser gives null unless the rules meet every condition of its theorem, which its file states at the top.
#pragma once

#include <cstdint>
#include <memory>

#include "runtime/shortcuts/rules/rulebook.h"

namespace grundy {

using Recogniser = std::unique_ptr<Method>(const Rulebook& rules);

Recogniser recognise_euclid, recognise_lasker, recognise_plain_verdicts, recognise_rays, recognise_separate_piles,
    recognise_sieve, recognise_staircase, recognise_take_and_split, recognise_wythoff;

namespace one_pile {

Recogniser recognise_all_but, recognise_amount_range, recognise_exceptional_piles, recognise_far_amounts,
    recognise_k_times, recognise_maximum_nim, recognise_multiplication, recognise_outcome_blocks, recognise_plateaus,
    recognise_repeated_window, recognise_sliding_mex, recognise_subtraction_table, recognise_value_runs;

}  // namespace one_pile

/// What the theorems make of some rules.
struct Recognised {
    Methods methods = {};        // The best first.
    std::uint32_t theorems = 0;  // A bit for each one that fits.
    std::optional<schema::Schema> schema = {};
};

Recognised recognise(const Rulebook& rules);
/// Reads the rules for positions of these shapes, or of ints if none are given. It also gives the schema.
Recognised read_and_recognise(const Subject& subject, const std::vector<schema::Shape>& shapes = {});

/// For rules whose hazards arise only in large positions, which smaller ones never reach.
std::unique_ptr<Method> recognise_below_hazards(const Subject& subject, schema::Schema schema);

// These read the rules when a question comes, for positions like the one asked about.
std::unique_ptr<Method> recognise_lists(const Subject& subject);
std::unique_ptr<Method> recognise_labels(const Subject& subject);
/// `schema` is the reading with every coordinate as an int, or null if there is none.
std::unique_ptr<Method> recognise_pile_with_extras(const Subject& subject, const schema::Schema* schema);
namespace tokens {
std::unique_ptr<Method> recognise_coins(const Subject& subject);
std::unique_ptr<Method> recognise_beans(const Subject& subject);
}  // namespace tokens

}  // namespace grundy
