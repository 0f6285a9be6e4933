#include "runtime/solve/questions/misere/atom_catalog.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include "base/fail.h"
#include "runtime/solve/graph/options.h"
#include "runtime/solve/graph/reach.h"
#include "runtime/solve/refusals.h"
#include "runtime/value/print/print.h"

namespace grundy::solve {
namespace {

/// Of a game with these options, if it has the genus of a sum of Nim heaps.
std::optional<AtomCatalog::Tame> tame_with(const std::vector<AtomCatalog::Tame>& options) {
    if (options.empty()) return AtomCatalog::Tame();
    std::vector<std::uint32_t> values, misere_values;
    for (const AtomCatalog::Tame& option : options) {
        values.push_back(option.value);
        misere_values.push_back(option.misere_value());
    }
    const std::uint32_t value = misere::mex_of(values), misere_value = misere::mex_of(misere_values);
    if (value != misere_value && value + misere_value != 1) return std::nullopt;
    return AtomCatalog::Tame{value, value != misere_value};
}

}  // namespace

void require_genus(const Game& game) {
    const auto refuse = [&](std::string_view cause, std::string help) {
        fail(fmt::format("{} has no genus or misère quotient, as its rules hold {}", game.signature->name, cause),
             std::move(help));
    };
    if (has_gain(game)) refuse("a `gain`", "a scoring game is won on points: ask for `score` or `best_moves`");
    if (has_verdict(game)) {
        refuse("a verdict (`win`, `lose` or `draw`)",
               "write the rules for normal play, with `end if` where play stops; these functions make it misère");
    }
}

const AtomCatalog::Entry* AtomCatalog::list_from(const Value& part, bool stops_if_wild) {
    if (const auto known = entries_.find(part); known != entries_.end()) return &known->second;
    // A position stays on the stack, and open, until the parts of its options have entries.
    std::vector<Value> stack = {part};
    std::unordered_set<Value, ValueHash, ValueEqual> open;
    while (!stack.empty()) {
        poll_budget();
        const Value top = stack.back();
        if (entries_.contains(top)) {
            stack.pop_back();
            continue;
        }
        std::vector<Value> unknown;
        bool meets_wild = false;
        if (const std::optional<Entry> entry = from_options(top, unknown, meets_wild)) {
            meets_wild = !entry->tame;
            entries_.emplace(top, *entry);
            open.erase(top);
        } else {
            open.insert(top);
        }
        for (const Value& next : unknown) {
            if (!open.contains(next)) continue;
            fail(fmt::format("there is no genus or misère quotient, as play can go round a cycle through {}",
                             brief(next)),
                 "`outcome` and `winning_moves` allow cycles in misère play too, and count endless play as a draw");
        }
        if (meets_wild && stops_if_wild) return nullptr;
        // The least goes on top, as it mostly has the shortest play.
        sort_values(unknown);
        if (stack.size() + unknown.size() > stack.capacity()) reserve_memory(stack.size(), 2 * sizeof(Value));
        std::move(unknown.rbegin(), unknown.rend(), std::back_inserter(stack));
    }
    return &entries_.at(part);
}

std::optional<AtomCatalog::Entry> AtomCatalog::from_options(const Value& part, std::vector<Value>& unknown,
                                                            bool& meets_wild) {
    require_genus(part.as<Position>().game());
    require_listable_moves(shared_, part);
    std::vector<misere::SumId> options;
    std::vector<Tame> tame_options;
    for_each_option(shared_, part, Labels::Skip, [&](const Option& option) {
        misere::Parts parts;
        Tame tame;
        for (const Value& left : parts_of(option.after)) {
            const auto known = entries_.find(left);
            if (known == entries_.end()) {
                if (unknown.size() == unknown.capacity()) reserve_memory(unknown.size(), 2 * sizeof(Value));
                unknown.push_back(left);
                continue;
            }
            std::ranges::copy(atoms.parts_of(known->second.sum), std::back_inserter(parts));
            meets_wild = meets_wild || !known->second.tame;
            tame = tame + known->second.tame.value_or(Tame());
        }
        if (!unknown.empty()) return true;
        options.push_back(atoms.sum_of(std::move(parts)));
        tame_options.push_back(tame);
        return true;
    });
    if (!unknown.empty()) return std::nullopt;
    return Entry{atoms.game_with(std::move(options)), meets_wild ? std::nullopt : tame_with(tame_options)};
}

}  // namespace grundy::solve
