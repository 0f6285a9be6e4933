#include "runtime/proof/lists/claims.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/shared_time.h"
#include "runtime/proof/check.h"
#include "runtime/proof/prove.h"
#include "runtime/value/collections/list.h"
#include "runtime/vm/machine.h"

namespace grundy::proof {
namespace {

constexpr int kRoundsOfCheck = 4;
constexpr std::size_t kMostProvedItems = 5;

/// The same claim with an int for each item, as in `(x0, x1, x2) => claim([x0, x1], x2)`.
Value with_items_as_arguments(const Arena& arena, const ArgumentTypes& types, std::size_t length, const Value& function,
                              const Compile& compile) {
    std::string parameters, arguments;
    std::size_t count = 0;
    for (const ArgumentType type : types) {
        std::string items;
        for (std::size_t i = 0; i < (type == ArgumentType::List ? length : 1); ++i) {
            items += fmt::format("{}x{}", i == 0 ? "" : ", ", count++);
        }
        const char* const comma = parameters.empty() ? "" : ", ";
        parameters += comma + items;
        arguments += comma + (type == ArgumentType::List ? "[" + items + "]" : items);
    }
    return arena.machine.call(compile(fmt::format("claim => ({}) => claim({})", parameters, arguments)),
                              {&function, 1});
}

}  // namespace

ArgumentTypes declared_types(const Arena& arena) {
    ArgumentTypes types(arena.names().size());
    for (const std::size_t list : declared_lists(arena)) types[list] = ArgumentType::List;
    return types;
}

std::optional<ArgumentTypes> types_of(Values arguments) {
    ArgumentTypes types;
    for (const Value& argument : arguments) {
        const bool has_items = argument.kind() == Kind::List || argument.kind() == Kind::Set;
        if (!has_items && !argument.is_int() && argument.kind() != Kind::String) return std::nullopt;
        types.push_back(has_items ? ArgumentType::List : argument.is_int() ? ArgumentType::Int : ArgumentType::String);
    }
    return types;
}

bool has_empty_list(Values arguments) {
    return std::ranges::any_of(arguments, [](const Value& value) { return value.is<List>() && !is_true(value); });
}

Report check_on_lists(const Arena& arena, const Value& function, std::int64_t up_to) {
    const ClaimTester tester(arena, function);
    ListSampler sampler(arena, up_to);
    std::vector<Solved> passed;
    bool skipped_empty = false;
    for (int round = 0; round < kRoundsOfCheck; ++round) {
        // The smallest positions are tested however little time there is.
        const SharedTime time(round == 0 ? Allowance::kUnlimited : SharedTime::seconds_left());
        for (Solved& one : sampler.draw()) {
            Report report;
            // People write `max(xs)` without a thought for the empty list.
            const OnError on_error = has_empty_list(one.arguments) ? OnError::GiveUp : OnError::Pass;
            if (!try_within({}, on_error, [&] { report = tester.test(one.position); })) {
                skipped_empty = true;
                continue;
            }
            if (report.status == Status::Refuted) return report;
            passed.push_back(std::move(one));
        }
    }
    if (passed.empty()) return {};
    Report report{Status::Checked, {"true of " + describe_sample(passed)}};
    if (skipped_empty) report.detail.emplace_back("an empty list was left out, as the claim gives an error there");
    return report;
}

Report prove_for_lengths(const Arena& arena, const ArgumentTypes& types, const Value& function,
                         const Compile& compile) {
    const auto lists = static_cast<std::size_t>(std::ranges::count(types, ArgumentType::List));
    const bool has_strings = std::ranges::count(types, ArgumentType::String) > 0;
    const char* const obstacle = has_strings              ? "a proof is about ints, and not about strings"
                                 : arena.game().is_family ? "a proof about lists needs one game of the family"
                                 : !arena.names_every_coordinate()
                                     ? "it says nothing of the positions that play leads to"
                                     : nullptr;
    if (obstacle != nullptr) return {Status::Checked, {fmt::format("not proved for any length: {}", obstacle)}};
    std::size_t proved = 0;
    Report last;
    while (proved == 0 || (proved + 1) * lists <= kMostProvedItems) {
        std::vector<schema::Shape> shapes(types.size());
        for (std::size_t i = 0; i < types.size(); ++i) {
            if (types[i] == ArgumentType::List) shapes[i] = {schema::Shape::Kind::List, static_cast<int>(proved + 1)};
        }
        const Value claim = with_items_as_arguments(arena, types, proved + 1, function, compile);
        last = attempt_proof(arena.with_shapes(shapes), claim);
        if (last.status == Status::Refuted) return last;
        if (last.status != Status::Proved) break;
        ++proved;
    }
    if (proved == 0)
        return {Status::Checked, {"not proved for any length" + last.detail[0].substr(last.detail[0].find(':'))}};
    return {Status::Checked,
            {fmt::format("proved for lists of length {}{}, whose items are ints from 0 up, but not for longer ones",
                         proved == 1 ? "1" : fmt::format("1 to {}", proved), lists > 1 ? ", all equally long" : "")}};
}

}  // namespace grundy::proof
