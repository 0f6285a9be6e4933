#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <random>
#include <string>

#include "tests/support/run_script.h"

namespace grundy {

/// Turns of a few moves, so that even a small search is stopped and resumed many times, and detours get their chance.
inline Tuning random_tuning(std::mt19937& random) {
    const auto power_of_two = [&](int least, int most) {
        return std::ldexp(1, least + static_cast<int>(random() % (most - least + 1)));
    };
    Tuning tuning;
    tuning.moves_per_second = power_of_two(0, 7) / tuning.first_turn_seconds;
    for (double* share : {&tuning.shortcut_share, &tuning.search_share, &tuning.drawless_share, &tuning.horizon_share,
                          &tuning.reading_share, &tuning.theory_share}) {
        *share = power_of_two(-4, 6);
    }
    tuning.horizon_delay_seconds = 0;
    tuning.proof_delay_seconds = tuning.first_turn_seconds * power_of_two(0, 4);
    for (double* seconds :
         {&tuning.longest_reading_delay_seconds, &tuning.first_theory_seconds, &tuning.lead_seconds}) {
        *seconds = tuning.first_turn_seconds * power_of_two(-2, 4);
    }
    tuning.deepest_race = static_cast<int>(power_of_two(0, 3));
    tuning.many_parts = static_cast<std::int64_t>(power_of_two(0, 4));
    tuning.first_pause = static_cast<std::int64_t>(power_of_two(1, 8));
    tuning.least_sweep_work = power_of_two(0, 12);
    return tuning;
}

/// Native code takes long to compile, so --eager runs only if `with_eager` is set.
inline void expect_in_all_modes(const std::string& script, const std::string& expected, bool with_eager) {
    SCOPED_TRACE(script);
    EXPECT_EQ(output_of(script) + "\n", expected);
    EXPECT_EQ(output_of(script, {.plain = true}) + "\n", expected);
    std::mt19937 random(std::hash<std::string>()(script));
    for (int draw = 0; draw < 2; ++draw)
        EXPECT_EQ(output_of(script, {.tuning = random_tuning(random)}) + "\n", expected);
    if (with_eager) {
        EXPECT_EQ(output_of(script, {.eager = true}) + "\n", expected);
    }
}

}  // namespace grundy
