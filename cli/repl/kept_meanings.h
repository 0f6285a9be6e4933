#pragma once

// Functions and games follow a name to its new definition. A value that was made from the old one may not be able to.

#include <map>
#include <string>
#include <vector>

#include "cli/repl/transcript.h"
#include "lang/diagnostic.h"
#include "runtime/vm/machine.h"

namespace grundy::cli {

/// Notes what an entry is about to redefine, so as to name the variables that keep an earlier meaning.
class KeptMeanings {
public:
    /// Before `entry` is loaded. The globals from `first_own` on are the user's, and from `first_new` on the entry's.
    KeptMeanings(Machine& machine, const Transcript& transcript, const ir::Module& entry, std::size_t first_own,
                 std::size_t first_new);

    /// Once the entry has run, and is in the transcript.
    [[nodiscard]] std::vector<Diagnostic> warnings() const;

private:
    struct Meaning {
        Value value;  // Unset for a name of the library.
        std::string_view text;
    };

    [[nodiscard]] Value value_of(std::string_view name) const;
    [[nodiscard]] bool is_replaced(const std::string& name, const Meaning& earlier) const;

    Machine& machine_;
    const Transcript& transcript_;
    const std::vector<std::string>& globals_;
    std::size_t first_own_;
    std::map<std::string, Meaning> earlier_;
};

}  // namespace grundy::cli
