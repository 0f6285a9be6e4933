#pragma once

#include <cstdint>

namespace grundy {

/// The numbers that decide which method gets how much time. They can cost time but never change an answer, and the
/// random tests draw them at random to show it. Each names the script under bench/ that it was set by.
struct Tuning {
    // Turns. The method in the lead has a share of 1.

    /// Long enough for a theorem with a small table; short enough to lose unnoticed (cliffs/no_worse_than_search).
    double first_turn_seconds = 0.02;
    /// A turn may allocate about what it could fill, but always enough for a modest table (cliffs/middle_sizes).
    double bytes_per_second = 2e9, least_bytes = 64e6;
    /// A turn of search also ends by this count, which only tests set low enough to matter.
    double moves_per_second = 1e12;
    double shortcut_share = 1.0 / 4;
    /// Search gets less where play is long or wide, as a shortcut's table then mostly wins (workloads/officers).
    double search_share = 1.0 / 2, far_search_share = 1.0 / 8;
    /// Beside a method that does its work faster, search only guards against a surprise (workloads/cram_regions).
    double outrun_search_share = 1.0 / 32;
    double drawless_share = 2;  // cliffs/draws
    /// It starts late enough for the analysis of a box to have begun (workloads/pursuit, cliffs/endless_play).
    double horizon_share = 1.0 / 8, horizon_delay_seconds = 0.1;
    /// Rules that ask questions can nest races thousands deep, and each would lose its first turn anew.
    int deepest_race = 3;

    // Readings of the rules as a board or as tokens, over all the games of one definition.

    double reading_share = 1.0 / 16;  // no_boards/sets_many
    /// However much the earlier games have wasted, one that is a board waits no longer than this.
    double longest_reading_delay_seconds = 0.5;

    // Contests between a theory of sums and the search of whole sums.

    /// Search mostly finishes a misère sum of fewer parts, if they are no long piles (cliffs/misere_sums).
    std::int64_t many_parts = 12;
    /// The share of misère theory in such a sum.
    double theory_share = 1.0 / 4;
    double first_theory_seconds = 0.02;
    /// What it gets once search has failed. It is enough for Octal("0.4107"), of order 506.
    double lone_theory_seconds = 10;
    /// The last winner opens the next question. After this long the other does, so a stream of small ones is shared.
    double lead_seconds = 0.2;

    // Proofs. One that is stopped starts again, so their turns are long, and grow fast.

    double proof_share = 1.0 / 4;
    /// The median proof takes under 0.2 s, and most take under 2 s (proofs/).
    double first_proof_seconds = 0.25, first_leading_proof_seconds = 2;
    /// With these, the second turn of a proof in the lead outlasts its own limit of ten seconds.
    double proof_growth = 3, leading_proof_growth = 5;
    /// How long the others run first. Their tables are mostly done by then (workloads/cram), but a formula is likelier
    /// where play is long or wide (`cliffs.py random`), and needed sooner from `large_size` up (cliffs/middle_sizes).
    double proof_delay_seconds = 1.5, far_proof_delay_seconds = 0.7, large_proof_delay_seconds = 0.2;

    // Sizes, as counts of the positions below the one in question.

    double tiny_size = 1 << 12;   // A formula would be guessed from a table as large as this.
    double small_size = 1 << 21;  // With a few moves each, search is done with these in well under a second.
    double large_size = 1 << 26;
    double huge_size = 4e9;  // No table holds them all.
    /// What search gets once it looks hopeless, as the estimate may be wrong.
    double grace_seconds = 1.5;
    std::int64_t grace_moves = 40'000'000;

    // Filling a table in order.

    /// After so many positions, and at each doubling, search looks whether a sweep would do better.
    std::int64_t first_pause = 1 << 13;
    double least_sweep_work = 1.5e6;  // Less is done before native code could be ready to fill the box.

    /// For --eager, under which even the smallest games are swept, and misère theory has time to finish.
    [[nodiscard]] Tuning eager() const {
        Tuning changed = *this;
        changed.first_pause = 8;
        changed.least_sweep_work = 0;
        changed.first_theory_seconds = 0.25;
        return changed;
    }
};

}  // namespace grundy
