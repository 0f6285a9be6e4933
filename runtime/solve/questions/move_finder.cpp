#include "runtime/solve/questions/move_finder.h"

#include <algorithm>

#include "runtime/solve/graph/reach.h"
#include "runtime/solve/refusals.h"
#include "runtime/value/collections/iterate.h"
#include "runtime/value/games/sum.h"

namespace grundy::solve {
namespace {

/// Whether a coordinate or a parameter is so long that even a few options are costly to build and to ask about.
bool is_bulky(const Position& position) {
    const auto is_long = [](const Value& value) {
        constexpr std::int64_t kManyItems = 256;
        const bool has_items = value.is<List>() || value.kind() == Kind::Set || value.kind() == Kind::Map;
        return has_items && length(value).as_small() > kManyItems;
    };
    return std::ranges::any_of(position.coordinates(), is_long) ||
           std::ranges::any_of(position.game().parameters, is_long);
}

}  // namespace

std::vector<Value> line_by_remoteness(Value position, const std::function<Ending(const Value&)>& remoteness,
                                      const std::function<std::vector<Value>(const Value&)>& moves) {
    Ending ahead = remoteness(position);
    if (ahead.outcome == Outcome::D) refuse_line_of_draw(position);
    std::vector<Value> line;
    for (; ahead.moves > 0; position = line.back().as<Move>().result()) {
        ahead = {outcome_if_losing(ahead.outcome == Outcome::N), ahead.moves - 1};
        const std::vector<Value> all = moves(position);
        const auto best = std::ranges::find_if(all, [&](const Value& move) {
            return ending_cell(remoteness(move.as<Move>().result())) == ending_cell(ahead);
        });
        GRUNDY_CHECK(best != all.end());
        line.push_back(*best);
    }
    return line;
}

Value MoveFinder::result_of(const Value& position, std::size_t part, const Option& option) {
    return make_move(position, part, option.after, Value::none()).as<Move>().result();
}

std::vector<Value> MoveFinder::gather(const Value& position, Wanted wanted, const OptionsOfPart& options_of_part) {
    std::vector<Value> moves;
    for (std::size_t part = 0; part < Whole(position).parts().size(); ++part) {
        poll_budget();
        std::vector<Option> options = options_of_part(part);
        sort_and_merge(options);
        if (options.empty()) continue;
        if (wanted == Wanted::Any) return {move_for(position, part, options[0])};
        const std::size_t copies = size_to_allocate(count_of(Whole(position).inner, part));
        reserve_memory(copies, options.size() * (sizeof(Move) + sizeof(Value)));
        for (std::size_t copy = 0; copy < copies; ++copy) {
            for (const Option& option : options) {
                poll_budget();
                moves.push_back(move_for(position, part, option, copy));
            }
        }
    }
    return moves;
}

std::vector<Value> MoveFinder::moves(const Value& position) {
    const Values parts = Whole(position).parts();
    require_addable(parts);
    return gather(position, Wanted::All, [&](std::size_t part) { return all_options(parts[part]); });
}

std::vector<Value> MoveFinder::winning_moves(const Value& position, Wanted wanted) {
    const Whole whole(position);
    const Values parts = whole.parts();
    require_addable(parts);
    if (parts.size() != 1 && whole.play == Play::Normal) {
        if (const auto worth = sums_.nim_value(parts)) return moves_to_heap_zero(position, *worth, wanted);
    }
    if (sums_.outcome(position) != Outcome::N) return {};
    if (whole.play == Play::Misere) return misere_winning_moves(position, wanted);
    if (parts.size() == 1) {
        return gather(position, wanted, [&](std::size_t) { return losing_options(parts[0], whole.play, wanted); });
    }
    return gather(position, wanted, [&](std::size_t part) {
        const auto wins = [&](const Option& option) {
            return sums_.outcome(result_of(position, part, option)) == Outcome::P;
        };
        return parts_.visit(parts[part], [&](Instance&) { return options_that(parts[part], wanted, wins); });
    });
}

std::vector<Value> MoveFinder::moves_to_heap_zero(const Value& position, const NimValueOfSum& worth, Wanted wanted) {
    if (worth.is_heap(0) || worth.endless_parts.size() > 1) return {};
    const Values parts = entries_of(position);
    return gather(position, wanted, [&](std::size_t part) -> std::vector<Option> {
        if (!worth.endless_parts.empty()) {
            // Any other move leaves the endless part there, and a sum with one is never lost.
            return part == worth.endless_parts[0] ? options_worth(parts[part], worth.heap, wanted)
                                                  : std::vector<Option>();
        }
        const Integer& heap = worth.heaps[part];
        const Integer target = heap ^ worth.heap;
        // A move to each smaller value exists, while a search for a larger one may be long and in vain.
        if (wanted == Wanted::Any && target > heap) return {};
        return options_worth(parts[part], target, wanted);
    });
}

std::vector<Value> MoveFinder::best_moves(const Value& position) {
    const Value best = sums_.score(position);
    return gather(position, Wanted::All, [&](std::size_t) {
        const auto reaches_best = [&](const Option& option) {
            return equal((option.again ? add : subtract)(option.gain, parts_.score(option.after)), best);
        };
        return parts_.visit(position, [&](Instance&) { return options_that(position, Wanted::All, reaches_best); });
    });
}

std::vector<Value> MoveFinder::best_line(const Value& position) {
    const Value& inner = Whole(position).inner;
    if (!inner.is<Position>() || !has_gain(inner.as<Position>().game())) {
        return line_by_remoteness(position, std::bind_front(&SumSolver::remoteness, &sums_),
                                  std::bind_front(&MoveFinder::moves, this));
    }
    std::vector<Value> line;
    for (auto best = best_moves(position); !best.empty(); best = best_moves(line.back().as<Move>().result())) {
        line.push_back(best[0]);
    }
    return line;
}

std::vector<Option> MoveFinder::all_options(const Value& part) {
    return parts_.visit(part, [&](Instance&) {
        require_listable_moves(parts_.shared, part);
        return options_that(part, Wanted::All, [](const Option&) { return true; });
    });
}

std::vector<Option> MoveFinder::options_that(const Value& part, Wanted wanted, const Test& passes) {
    std::vector<Option> options;
    for_each_option(parts_.shared, part, Labels::Compute, [&](Option option) {
        if (!passes(option)) return true;
        if (options.size() == options.capacity()) reserve_memory(options.size(), 2 * sizeof(Option));
        options.push_back(std::move(option));
        return wanted == Wanted::All;
    });
    return options;
}

std::vector<Option> MoveFinder::losing_options(const Value& part, Play play, Wanted wanted) {
    const Values coordinates = part.as<Position>().coordinates();
    const auto loses = [&](const Option& option) {
        return sums_.outcome(play == Play::Normal ? option.after : make_misere(option.after)) == Outcome::P;
    };
    const auto ask = [&](Method& method) {
        std::optional<Options> found = method.losing_options(coordinates, play, wanted);
        if (found) return found;
        if (play == Play::Normal) return method.options_with_sg(coordinates, 0, wanted);
        return method.is_fickle(coordinates).has_value() ? tame_options(method, part, {}, wanted, loses) : std::nullopt;
    };
    return find_options(part, {Question::Outcome, play}, wanted, ask, loses);
}

std::vector<Option> MoveFinder::options_worth(const Value& part, const Integer& heap, Wanted wanted) {
    const Values coordinates = part.as<Position>().coordinates();
    const auto ask = [&](Method& method) { return method.options_with_sg(coordinates, heap, wanted); };
    const auto is_worth_heap = [&](const Option& option) {
        const std::optional<NimValueOfSum> worth = sums_.nim_value(entries_of(option.after));
        return worth && worth->is_heap(heap);
    };
    return find_options(part, {Question::Sg}, wanted, ask, is_worth_heap);
}

std::vector<Option> MoveFinder::find_options(const Value& part, Question question, Wanted wanted, const Ask& ask,
                                             const Test& passes) {
    return parts_.visit(part, [&](Instance& instance) {
        std::optional<std::vector<Option>> found =
            wanted == Wanted::Any ? pick_option(instance, part, question, ask, passes) : std::nullopt;
        if (found) return *std::move(found);
        const auto by_search = [&] { return options_that(part, wanted, passes); };
        const auto by_method = [&](Method& method, int) { return with_labels(instance, part, ask(method), wanted); };
        const int passes_of_methods = wanted == Wanted::All ? 1 : 0;
        return parts_.race(instance, part, question, by_search, by_method, passes_of_methods, false);
    });
}

/// Methods differ in which of several options they pick, so here they do not race: the position alone decides which of
/// them is heard. Nothing means that the pick is the first option that the rules offer and that passes.
std::optional<std::vector<Option>> MoveFinder::pick_option(Instance& instance, const Value& part, Question question,
                                                           const Ask& ask, const Test& passes) {
    constexpr std::int64_t kFewMoves = 16, kMovesBeforeProof = 1 << 16;
    Shared& shared = parts_.shared;
    if (shared.options.plain ||
        (!shared.options.eager && !is_bulky(part.as<Position>()) && !has_many_moves(shared, part, kFewMoves)))
        return std::nullopt;
    instance.methods();
    // Search is done with a small position before its rules could be read.
    std::optional<bool> is_small;
    const auto ask_if_apt = [&](Method& method) -> std::optional<Options> {
        if (!method.is_reader() || shared.options.eager) return ask(method);
        if (!is_small) is_small = is_plainly_small(shared, part);
        return *is_small ? std::nullopt : ask(method);
    };
    if (auto found = parts_.ask_methods(instance, ask_if_apt, instance.shortcut_count())) {
        return with_labels(instance, part, std::move(found), Wanted::Any);
    }

    const Values coordinates = part.as<Position>().coordinates();
    const double size = size_below(coordinates);
    if (size < shared.options.tuning.small_size || shared.is_frugal) return std::nullopt;
    std::int64_t moves_left = size < shared.options.tuning.huge_size ? kMovesBeforeProof : kFewMoves;
    std::vector<Option> early =
        options_that(part, Wanted::Any, [&](const Option& option) { return --moves_left < 0 || passes(option); });
    if (moves_left >= 0) return early;
    parts_.explainer.withhold_during([&] { instance.try_last_resort(coordinates, question); });
    return with_labels(instance, part, parts_.ask_methods(instance, ask), Wanted::Any);
}

/// A theorem says where the moves lead, but not what their labels are.
std::optional<std::vector<Option>> MoveFinder::with_labels(Instance& instance, const Value& part,
                                                           std::optional<Options> found, Wanted wanted) {
    if (!found) return std::nullopt;
    std::vector<Option> options;
    for (const Value& after : *found) {
        std::optional<std::vector<Value>> labels = std::vector{Value::none()};
        if (has_label(instance.game())) {
            labels = parts_.ask_methods(
                instance, [&](Method& method) { return method.labels_of(part.as<Position>().coordinates(), after); });
        }
        if (!labels) return options_among(part, std::move(*found), wanted);
        for (const Value& label : *labels) options.push_back({in_ascending_order(after), Value::small(0), label});
    }
    return options;
}

std::vector<Option> MoveFinder::options_among(const Value& part, Options chosen, Wanted wanted) {
    require_listable_moves(parts_.shared, part);
    std::sort(chosen.begin(), chosen.end(), ValueOrder{});
    return options_that(part, wanted, [&](const Option& option) {
        return std::binary_search(chosen.begin(), chosen.end(), option.after, ValueOrder{});
    });
}

}  // namespace grundy::solve
