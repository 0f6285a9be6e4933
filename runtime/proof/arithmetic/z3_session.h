#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "runtime/value/numbers/integer.h"

namespace grundy::proof {

enum class Satisfiable : std::uint8_t { Yes, No, Unknown };

struct Z3Query {
    struct Unknown {
        std::string name;
        unsigned bits;
    };

    std::string script;  // SMT-LIB declarations and assertions.
    std::vector<Unknown> unknowns = {};

    /// Adds a constant whose value is wanted: an int, or else a vector of so many bits.
    void declare(const std::string& name, unsigned bits = 0);
};

/// Z3's two engines for arithmetic, by its own numbers for them, and its separate solver for polynomials.
enum class Z3Engine : std::uint8_t { Simplex = 2, Lra = 6, Nlsat };

struct Z3Settings {
    unsigned effort;  // In Z3's own steps, which unlike seconds do not depend on the machine's load.
    Z3Engine engine;
    unsigned seed = 0;
};

struct Z3Reply {
    Satisfiable answer = Satisfiable::Unknown;
    std::vector<Integer> values = {};  // With Yes, one for each unknown.
};

/// Loads Z3's library, the first time only. Nothing links it, so a run without proofs pays nothing.
/// Throws Error if there is no room for it.
bool is_z3_installed();

/// Whether the system's limits, such as `ulimit -v`, leave room to load and start it.
bool has_room_for_z3();

/// Runs Z3 on a thread of its own, while the caller's thread polls the budget. So a query ends with the
/// allowance that it runs in, and at the limits and Ctrl-C.
class Z3Session {
public:
    /// Unknown if Z3 is not installed.
    Z3Reply check(Z3Query query, const Z3Settings& settings);

private:
    class Context;
    std::shared_ptr<Context> context_;
};

}  // namespace grundy::proof
