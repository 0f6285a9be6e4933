#pragma once

#include <memory>
#include <string>
#include <vector>

#include "runtime/proof/induction/induction.h"
#include "runtime/solve/method.h"

namespace grundy::proof {

/// A claim that has been proved for every position that the schema describes.
struct Theorem {
    const Game& game;
    schema::Schema schema;
    Rules rules;
    Claim claim;
    std::vector<Witness> witnesses;
    std::string reason;
};

/// Answers by evaluating the formula. One winning move comes from the proof's witnesses, and all of them from Z3.
std::unique_ptr<Method> make_proved_formula(Theorem theorem);

}  // namespace grundy::proof
