#pragma once

#include <gtest/gtest.h>

#include <string>

#include "tests/support/run_script.h"

namespace grundy {

/// Native code takes long to compile, so --eager runs only if `with_eager` is set.
inline void expect_in_all_modes(const std::string& script, const std::string& expected, bool with_eager) {
    SCOPED_TRACE(script);
    EXPECT_EQ(output_of(script) + "\n", expected);
    EXPECT_EQ(output_of(script, {.plain = true}) + "\n", expected);
    if (with_eager) {
        EXPECT_EQ(output_of(script, {.eager = true}) + "\n", expected);
    }
}

}  // namespace grundy
