#include <map>

#include "runtime/interpreter/context.h"
#include "runtime/solve/solver.h"
#include "runtime/value/collections/iterate.h"
#include "runtime/value/collections/range.h"
#include "runtime/vm/machine.h"
#include "stdlib/bindings/arguments.h"
#include "stdlib/bindings/topics.h"
#include "stdlib/numbers/xor_algebra.h"
#include "stdlib/numbers/zero_xors.h"

namespace grundy {
namespace {

const Value& sizes_argument(const Value& sizes, std::string_view function) {
    if (is_number(sizes)) reject_argument(sizes, {function, "sizes"}, "a collection", "write a range, as in 1..100");
    return finite_argument(sizes, {function, "sizes"});
}

/// Like `piles`, it takes a function that gives a position in place of a game.
SgCounts counts_of_piles(Context& context, const Value& game, const Value& sizes, std::string_view function) {
    if (function_argument(game, {function, "G"}).is<Game>()) return context.solver->sg_counts(game, sizes);
    std::map<Integer, Integer> piles;
    for_each_item(sizes, [&](const Value& size) {
        piles[context.solver->sg(context.machine->call(game, {&size, 1}))] += 1;
    });
    SgCounts counts;
    for (const auto& [value, count] : piles) counts.push_back({value, value, count});
    return counts;
}

Value call_sg_counts(Context& context, Arguments arguments) {
    constexpr std::size_t kBytesForAKey = 48;
    Value map = make_map();
    for (const auto& [least, greatest, piles] :
         counts_of_piles(context, arguments[0], sizes_argument(arguments[1], "sg_counts"), "sg_counts")) {
        reserve_memory(size_to_allocate(greatest - least), kBytesForAKey);
        for (Integer value = least; piles != 0 && value <= greatest; value += 1) {
            poll_budget();
            Value& count = map_place(map, value.value());
            count = count.is_none() ? piles.value() : add(count, piles.value());
        }
    }
    return map;
}

std::vector<Lengths> lengths_argument(const Value& piles) {
    const ArgumentName name{"count_losing", "piles"};
    std::vector<Lengths> all;
    const auto add_one = [&](const Value& item) {
        const Integer length = int_argument_from(item, name, 0);
        all.push_back({length, length});
    };
    if (is_number(piles)) {
        add_one(piles);
    } else if (!finite_argument(piles, name).is<Range>()) {
        for_each_item(piles, add_one);
    } else if (is_true(piles)) {
        const Value ascending = ascending_range(piles.as<Range>());
        const auto& range = ascending.as<Range>();
        all.push_back(
            {int_argument_from(range.first, name, 0), range_item(range, range_size(range) - 1), Integer(range.step)});
    }
    return all;
}

Value call_count_losing(Context& context, Arguments arguments) {
    const Value& game = arguments[0];
    const Value& sizes = sizes_argument(arguments[1], "count_losing");
    const std::vector<Lengths> all_lengths = lengths_argument(arguments[2]);
    const std::optional<Integer> modulus = modulus_or_none(arguments[3], "count_losing");
    const Arrangement arrangement = is_true(arguments[4]) ? Arrangement::Sequences : Arrangement::Multisets;
    Integer count = 0;
    if (game.is<Game>() && all_lengths.size() == 1 && all_lengths[0].first == 1 && all_lengths[0].last == 1) {
        count = context.solver->count_losing(game, sizes);  // Single piles need no SG values.
    } else {
        std::vector<ValueSpan> spans;
        for (const auto& [least, greatest, piles] : counts_of_piles(context, game, sizes, "count_losing")) {
            spans.push_back({least, greatest, piles});
        }
        for (const Lengths& lengths : all_lengths) count += count_zero_xors(spans, lengths, arrangement, modulus);
    }
    return (modulus ? count % *modulus : count).value();
}

/// A map, such as `sg_counts` gives, stands for the list that has its values at its keys.
std::vector<Integer> entries_argument(const Value& value, ArgumentName name) {
    std::vector<Integer> entries;
    if (value.kind() == Kind::Map) {
        for (const Value& key : map_keys(value)) {
            poll_budget();
            const std::size_t place = count_argument(key, {name.function, "each key"});
            if (place >= entries.capacity()) reserve_memory(place, 2 * sizeof(Integer));
            entries.resize(place);
            entries.push_back(int_argument(index(value, key), name));
        }
        return entries;
    }
    const Value list = list_argument(value, name);
    reserve_memory(list.as<List>().size, sizeof(Integer));
    entries.reserve(list.as<List>().size);
    for_each_item(list, [&](const Value& item) { entries.push_back(int_argument(item, name)); });
    return entries;
}

Value call_xor_convolve(Context& /*context*/, Arguments arguments) {
    const std::optional<Integer> modulus = modulus_or_none(arguments[2], "xor_convolve");
    std::vector<Integer> a = entries_argument(arguments[0], {"xor_convolve", "a"});
    return list_of_integers(xor_convolve(std::move(a), entries_argument(arguments[1], {"xor_convolve", "b"}), modulus));
}

Value call_xor_basis(Context& /*context*/, Arguments arguments) {
    XorBasis basis;
    for_each_item(finite_argument(arguments[0], {"xor_basis", "xs"}), [&](const Value& item) {
        basis.add(int_argument_from(item, {"xor_basis", "xs[i]"}, 0));
    });
    return list_of_integers(basis.members());
}

constexpr Builtin kCountingBuiltins[] = {
    {"sg_counts", "G, sizes", Effect::Question,
     "A map from each SG value to the number of piles that have it, among these sizes.",
     "sg_counts(Bash(2), 1..10**18)", "{0: 333333333333333333, 1: 333333333333333334, 2: 333333333333333333}",
     call_sg_counts},
    {"count_losing", "G, sizes, piles = 1, mod = none, ordered = true", Effect::Question,
     "How many sums of so many piles of these sizes are P, as sequences or as multisets. `piles` may be a range.",
     "[count_losing(Nim, 1..3, piles = 3), count_losing(Nim, 1..3, piles = 3, ordered = false)]", "[6, 1]",
     call_count_losing},
    {"xor_convolve", "a, b, mod = none", Effect::Pure,
     "The list whose item k is the sum of a[i] * b[j] over all i ^ j == k. Its length is a power of two.",
     "xor_convolve([1, 2, 3], [4, 5])", "[14, 13, 12, 15]", call_xor_convolve},
    {"xor_basis", "xs", Effect::Pure,
     "The fewest ints whose xors are those of the items, ascending. None has the highest bit of another.",
     "xor_basis([6, 5, 3, 8])", "[3, 5, 8]", call_xor_basis},
};

}  // namespace

Topic counting_topic() { return {"Counting", kCountingBuiltins}; }

}  // namespace grundy
