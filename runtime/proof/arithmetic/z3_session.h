#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "runtime/proof/arithmetic/deadline.h"

namespace grundy::proof {

enum class Satisfiable : std::uint8_t { Yes, No, Unknown };

struct Z3Query {
    std::string script;                 // SMT-LIB declarations and assertions.
    std::vector<std::string> unknowns;  // The integer constants whose values are wanted.
    unsigned effort = 0;                // In Z3's own steps, which unlike seconds do not depend on the machine's load.
    unsigned attempt = 0;               // Each number selects another engine or seed.
};

struct Z3Reply {
    Satisfiable answer = Satisfiable::Unknown;
    std::vector<std::string> numerals;  // With Yes, one for each unknown.
};

/// Loads Z3's library, the first time only. Nothing links it, so a run without proofs pays nothing.
bool is_z3_installed();

/// Runs Z3 on a thread of its own, while the caller's thread watches the deadline, the limits and Ctrl-C.
class Z3Session {
public:
    /// Unknown if Z3 is not installed.
    Z3Reply check(Z3Query query, const Deadline& deadline);

private:
    class Context;
    std::shared_ptr<Context> context_;
};

}  // namespace grundy::proof
