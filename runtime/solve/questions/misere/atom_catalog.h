#pragma once

#include <optional>
#include <unordered_map>

#include "runtime/misere/genus.h"
#include "runtime/solve/graph/shared.h"

namespace grundy::solve {

/// Throws unless misère theory speaks of games with such rules.
void require_genus(const Game& game);

/// Turns positions into the bare games of runtime/misere, by running the rules at all that they reach. Use it inside a
/// PureScope, on positions that are not partizan. It throws if play can go round a cycle.
class AtomCatalog {
public:
    using Tame = misere::Tame<std::uint32_t>;

    struct Entry {
        misere::SumId sum = 0;
        std::optional<Tame> tame = Tame();  // Nothing if it is wild.
    };

    explicit AtomCatalog(Shared& shared) : shared_(shared) {}

    const Entry& entry_of(const Value& part) { return *list_from(part, false); }
    /// It stops at the first wild position that it meets.
    std::optional<Tame> tame_value(const Value& part) {
        const Entry* const entry = list_from(part, true);
        return entry != nullptr ? entry->tame : std::nullopt;
    }

    misere::Atoms atoms;

private:
    const Entry* list_from(const Value& part, bool stops_if_wild);
    /// The entry, unless the options hold parts that have none yet. Those are added to `unknown`.
    std::optional<Entry> from_options(const Value& part, std::vector<Value>& unknown, bool& meets_wild);

    Shared& shared_;
    std::unordered_map<Value, Entry, ValueHash, ValueEqual> entries_;
};

}  // namespace grundy::solve
