// Paths through the code: how they narrow, and how they meet again.

#include <algorithm>
#include <array>

#include "runtime/schema/reader/frame.h"

namespace grundy::schema {
namespace {

/// A bit for each way of making the atoms true or false; nothing if there are more than six.
std::optional<std::uint64_t> truth_table(const Term& condition, Terms& atoms) {
    constexpr std::array<std::uint64_t, 6> kAtomTables{0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc, 0xf0f0f0f0f0f0f0f0,
                                                       0xff00ff00ff00ff00, 0xffff0000ffff0000, 0xffffffff00000000};
    if (condition.op() == Op::And || condition.op() == Op::Or) {
        std::uint64_t table = condition.op() == Op::And ? ~std::uint64_t{0} : 0;
        for (const Term& operand : condition.operands()) {
            const auto part = truth_table(operand, atoms);
            if (!part) return std::nullopt;
            table = condition.op() == Op::And ? table & *part : table | *part;
        }
        return table;
    }
    const Term opposite = !condition;
    for (std::size_t i = 0; i < atoms.size(); ++i) {
        if (atoms[i] == condition) return kAtomTables[i];
        if (atoms[i] == opposite) return ~kAtomTables[i];
    }
    if (atoms.size() == kAtomTables.size()) return std::nullopt;
    atoms.push_back(condition);
    return kAtomTables[atoms.size() - 1];
}

bool is_tautology(const Term& condition) {
    Terms atoms;
    return condition.is_true() || truth_table(condition, atoms) == ~std::uint64_t{0};
}

}  // namespace

bool extend_path(Terms& path, const Term& condition) {
    constexpr std::size_t kLongestPath = 512;
    if (path.size() > kLongestPath) throw Unreadable();
    if (condition.is_constant()) return condition.is_true();
    for (Term& part : conjuncts(condition)) {
        if (std::find(path.begin(), path.end(), part) != path.end()) continue;
        if (!path.empty() && std::find(path.begin(), path.end(), !part) != path.end()) return false;
        path.push_back(std::move(part));
    }
    return true;
}

State merge(State first, State second) {
    const auto [first_rest, second_rest] =
        std::mismatch(first.path.begin(), first.path.end(), second.path.begin(), second.path.end());
    const Term only_first = all_of({first_rest, first.path.end()});
    const Term only_second = all_of({second_rest, second.path.end()});
    first.path.erase(first_rest, first.path.end());
    const Symbol either = any_of({only_first, only_second});  // As a Symbol, it is Unreadable once it is too large.
    if (!is_tautology(scalar_of(either))) first.path.push_back(scalar_of(either));

    const Term is_first = only_first.size() <= only_second.size() ? only_first : !only_second;
    for (std::size_t slot = 0; slot < first.slots.size(); ++slot) {
        if (first.slots[slot].is_same(second.slots[slot])) continue;
        first.slots[slot] = choose(is_first, std::move(first.slots[slot]), std::move(second.slots[slot]));
    }
    return first;
}

}  // namespace grundy::schema
