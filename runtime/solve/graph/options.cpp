#include "runtime/solve/graph/options.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/diagnostic.h"
#include "base/fail.h"
#include "runtime/value/games/sum.h"
#include "runtime/value/print/print.h"
#include "runtime/vm/labelled_rules.h"

namespace grundy::solve {
namespace {

class OptionSink final : public MoveSink {
public:
    /// Each option counts towards the `effort`, if one is given.
    OptionSink(Machine& machine, Effort* effort, const Game& game, const std::function<bool(Option)>& visit)
        : machine_(machine), effort_(effort), game_(game), visit_(visit) {}

    bool offer(Values coordinates, const Value& gain, const Value& label) override {
        return pass_on(make_position(game_, coordinates), gain, label);
    }

    bool offer_again(Values coordinates, const Value& gain, const Value& label) override {
        return pass_on(make_position(game_, coordinates), gain, label, true);
    }

    bool offer_split(const Value& rest, const Value& counts, bool unequal, const Value& label) override {
        return for_each_split(machine_, game_, rest, counts, unequal, [&](Values piles) {
            std::vector<Value> parts;
            parts.reserve(piles.size());
            for (const Value& pile : piles) parts.push_back(make_position(game_, {&pile, 1}));
            return pass_on(make_sum(std::move(parts)), Value::unset(), label);
        });
    }

    bool offer_leave(const Value& position, const Value& label) override {
        return pass_on(in_ascending_order(position), Value::unset(), label);
    }

private:
    bool pass_on(Value after, const Value& gain, const Value& label, bool again = false) {
        if (effort_ != nullptr) effort_->count(0, 1);
        return visit_({std::move(after), checked_gain(gain), label.is_unset() ? Value::none() : label, again});
    }

    Machine& machine_;
    Effort* effort_;
    const Game& game_;
    const std::function<bool(Option)>& visit_;
};

int compare_results(const Option& left, const Option& right) {
    const int by_position = compare(left.after, right.after);
    if (by_position != 0) return by_position;
    const int by_label = compare(left.label, right.label);
    return by_label != 0 ? by_label : static_cast<int>(left.again) - static_cast<int>(right.again);
}

}  // namespace

ir::Verdict run_rules_at(Machine& machine, const Game& game, Values coordinates, MoveSink& sink) {
    constexpr std::size_t kMostNotes = 3;
    try {
        return machine.run_rules(game, coordinates, sink);
    } catch (Error& error) {
        if (error.diagnostic.notes.size() < kMostNotes) {
            const bool is_rights = game.is_negative() && !game.has_turn();
            error.diagnostic.notes.push_back((is_rights ? "while finding Right's moves at " : "while solving ") +
                                             brief(make_position(is_rights ? game.positive() : game, coordinates)));
        }
        throw;
    }
}

Value checked_gain(const Value& gain) {
    if (gain.is_unset()) return Value::small(0);
    if (!is_number(gain)) fail(fmt::format("a `gain` must be a number, but this is {}", type_phrase(gain)));
    return gain.is_bool() ? Value::small(gain.as_bool() ? 1 : 0) : gain;
}

ir::Verdict for_each_option(Shared& shared, const Value& position, Labels labels,
                            const std::function<bool(Option)>& visit) {
    const Game& game = position.as<Position>().game();
    OptionSink sink(shared.machine, &shared.effort, game, visit);
    sink.wants_labels = labels == Labels::Compute;
    return run_rules_at(shared.machine, game, position.as<Position>().coordinates(), sink);
}

void for_each_option_labelled(Machine& machine, const Value& position, const Value& label,
                              const std::function<bool(Option)>& visit) {
    const auto& from = position.as<Position>();
    const std::function<bool(Option)> filtered = [&](Option option) {
        return !equal(option.label, label) || visit(std::move(option));
    };
    OptionSink sink(machine, nullptr, from.game(), filtered);
    sink.wants_labels = true;
    vm::run_rules_for_label(machine, from.game(), from.coordinates(), label, sink);
}

Value move_for(const Value& whole, std::size_t part, Option option, std::size_t copy) {
    return make_move(whole, part, std::move(option.after), std::move(option.label), copy, option.again);
}

void sort_and_merge(std::vector<Option>& options) {
    std::sort(options.begin(), options.end(), [](const Option& left, const Option& right) {
        poll_budget();
        const int order = compare_results(left, right);
        return order != 0 ? order < 0 : compare(left.gain, right.gain) > 0;
    });
    const auto same_move = [](const Option& left, const Option& right) { return compare_results(left, right) == 0; };
    options.erase(std::unique(options.begin(), options.end(), same_move), options.end());
}

void sort_values(std::vector<Value>& values) {
    const auto is_before = [](const Value& left, const Value& right) {
        poll_budget();
        return compare(left, right) < 0;
    };
    if (!std::is_sorted(values.begin(), values.end(), is_before)) std::sort(values.begin(), values.end(), is_before);
}

Value in_ascending_order(const Value& position) {
    if (has_counts(position)) {
        SumBuilder sum;
        for (const auto& [part, count] : ascending_multiples_in(position)) sum.add_copies(part, count);
        return std::move(sum).finish();
    }
    const Values parts = parts_of(position);
    if (std::is_sorted(parts.begin(), parts.end(), ValueOrder{})) return position;
    std::vector<Value> sorted(parts.begin(), parts.end());
    std::sort(sorted.begin(), sorted.end(), ValueOrder{});
    return make_sum(std::move(sorted));
}

}  // namespace grundy::solve
