#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runtime/proof/induction/prover.h"

namespace grundy::proof {

enum class Status : std::uint8_t { Proved, Checked, Refuted, Unknown };

/// The keyword that gives such a claim.
constexpr const char* claim_word(Question::Kind kind) {
    return kind == Question::Sg ? "sg" : kind == Question::Score ? "score" : "losing";
}

/// What a proof established, from which the formula that was asked about follows.
struct Grounds {
    Claim claim;                     // Over all axes; without an induction, over the first alone.
    std::optional<Proof> induction;  // Nothing if it is a period that a shortcut has proved.
};

/// What `check`, `prove` and `guess` find.
struct Report {
    Status status = Status::Unknown;
    /// How far the claim was tested, or how it was proved: one clause each.
    std::vector<std::string> detail = {};
    Value counterexample = {};
    std::optional<std::string> formula = {};
    /// The formula over the named axes, if it is one in arithmetic; and with a proof, what it follows from.
    Term term = {};
    std::shared_ptr<const Grounds> grounds = {};

    [[nodiscard]] std::string detail_text() const;
};

class Arena;

/// What an induction has proved, but for the source of the formula.
Report theorem_of(const Claim& claim, const Proof& proof);
/// With the source of its term as the formula.
Report with_source(const Arena& arena, Report report);
/// Adds the arena's scope() to a proof. One that leaves out values which the game expressly allows is only Checked.
Report with_scope(const Arena& arena, Report report);
/// What a test has found, and then what an attempt at a proof adds to it.
Report with_attempt(Report tested, const Report& attempt);

}  // namespace grundy::proof
