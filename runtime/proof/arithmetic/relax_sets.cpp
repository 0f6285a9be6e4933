// Lists and sets. Of an endless set, Z3 is told the small members, and the residues that the others can have.

#include <numeric>
#include <set>

#include "runtime/proof/arithmetic/relaxation.h"
#include "runtime/value/collections/collections.h"
#include "runtime/value/collections/endless.h"

namespace grundy::proof {
namespace {

/// Members up to this are listed. No larger modulus is used, so none has a factor among the unlisted primes.
constexpr std::int64_t kLargestListed = 256;

Term is_between(const Term& number, const Term& least, const Term& most) {
    return least == most ? equals(number, least) : both(at_least(number, least), at_most(number, most));
}

Term is_one_of(const Term& number, Values ascending) {
    std::vector<std::pair<Integer, Integer>> runs;
    for (const Value& item : ascending) {
        // `true` and `2.0` equal ints too.
        if (!is_number(item)) continue;
        const Value whole = item.is_int() ? item : nearest_int(item);
        if (!equal(whole, item)) continue;
        const Integer member(whole);
        if (runs.empty() || runs.back().second + 1 != member) runs.emplace_back(member, member);
        runs.back().second = member;
    }
    Terms cases;
    for (const auto& [least, most] : runs) cases.push_back(is_between(number, least, most));
    return any_of(cases);
}

Term item_at(Values items, const Term& index, std::int64_t first_index) {
    if (items.size() <= 1) return items.empty() ? Term(0) : Term(items[0]);
    const auto half = std::ssize(items) / 2;
    return if_else(less_than(index, first_index + half), item_at(items.first(half), index, first_index),
                   item_at(items.subspan(half), index, first_index + half));
}

/// The residues of a sequence in which each pair of neighbours, modulo `modulus`, gives the next pair.
template <class Next>
std::set<std::int64_t> residues_of_recurrence(Integer member, Integer following, std::int64_t modulus, Next next) {
    while (member <= kLargestListed) member = std::exchange(following, next(member, following));
    std::set<std::pair<Integer, Integer>> states;
    std::set<std::int64_t> residues;
    while (states.emplace(member % modulus, following % modulus).second) {
        residues.insert((member % modulus).as_small());
        member = std::exchange(following, next(member, following) % modulus);
    }
    return residues;
}

/// Every residue that a member above kLargestListed may have.
std::set<std::int64_t> unlisted_residues(const Endless& set, std::int64_t modulus) {
    if (set.shape == Endless::Shape::Fibs) return residues_of_recurrence(1, 2, modulus, std::plus<>());
    if (set.shape == Endless::Shape::Powers) {
        const Integer base(set.ingredients()[0]);
        return residues_of_recurrence(1, base, modulus,
                                      [&](const Integer&, const Integer& power) { return power * base; });
    }
    std::set<std::int64_t> residues;
    for (std::int64_t i = 0; i < modulus; ++i) {
        if (set.shape == Endless::Shape::Squares) {
            residues.insert(i * i % modulus);
        } else if (set.shape != Endless::Shape::Primes || std::gcd(i, modulus) == 1) {
            residues.insert(i);
        }
    }
    return residues;
}

}  // namespace

Term Relaxation::lower_index(const Value& list, const Term& index) {
    const Values items = list.as<List>().items();
    return item_at(items, if_else(less_than(index, 0), index + std::ssize(items), index), 0);
}

Term Relaxation::lower_member(const Term& number, const Value& set) {
    if (!set.is<Endless>()) return is_one_of(number, set_members(to_set(set)));
    if (const std::optional<Term> by_sides = is_in_by_sides(number, set)) return lower(*by_sides);
    return at_least(stand_in(Op::In, {number, Term(set)}), 1);
}

void Relaxation::describe_endless_sets() {
    const Numbers moduli(moduli_.lower_bound(2), moduli_.upper_bound(kLargestListed));
    for (const auto& [variable, op, operands] : std::vector(stand_ins_)) {
        if (op != Op::In) continue;
        const Term& number = operands[0];
        const Endless& set = operands[1].value().as<Endless>();
        const Term is_member = at_least(variable, 1);
        const Term is_listed = is_one_of(number, set.members_up_to(Value::small(kLargestListed)));
        facts_.push_back(implies(at_most(number, kLargestListed), iff(is_member, is_listed)));
        for (const std::int64_t modulus : moduli) {
            const std::set<std::int64_t> residues = unlisted_residues(set, modulus);
            const Term fits = lower(is_among(number % modulus, {residues.begin(), residues.end()}));
            facts_.push_back(implies(both(is_member, less_than(kLargestListed, number)), fits));
        }
    }
}

}  // namespace grundy::proof
