#pragma once

#include <cstdint>
#include <vector>

namespace grundy {

/// The globals on which something remembered depends, with the stamps they had. It never holds their values, which
/// would make the script's next `xs[i] = v` a copy. Machine::is_fresh says whether they still stand.
struct Reads {
    struct Entry {
        int global;
        std::uint64_t stamp;
    };
    std::vector<Entry> entries;
    /// Machine::epoch() when they were last found fresh.
    std::uint64_t fresh_at = 0;
};

}  // namespace grundy
