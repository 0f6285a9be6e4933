#include "runtime/solve/questions/misere/misere_solver.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <typeinfo>

#include "base/allowance.h"
#include "runtime/misere/presentation.h"
#include "runtime/solve/graph/reach.h"
#include "runtime/value/collections/collections.h"
#include "runtime/value/collections/list.h"
#include "runtime/value/games/sum.h"
#include "runtime/value/print/print.h"

namespace grundy::solve {
namespace {

constexpr std::string_view kTriedTheory =
    "tried misère theory: it neither proved the parts tame nor found a quotient for them; for a game of one pile, "
    "`misere_quotient` searches for longer";

std::string genus_text(const Integer& value, const std::vector<Integer>& exponents) {
    const auto digit = [](const Integer& number) {
        return number > 9 ? "(" + to_text(number.value()) + ")" : to_text(number.value());
    };
    std::string text = digit(value) + "^";
    for (const Integer& exponent : exponents) text += digit(exponent);
    return text;
}

/// Beside a heap of 2 every tame game is firm.
std::string genus_text(const TameValue& tame) {
    std::vector<Integer> exponents = {tame.misere_value(), tame.value ^ 2};
    if (tame.is_fickle) exponents.push_back(tame.value);
    return genus_text(tame.value, exponents);
}

void require_genus_of_parts(const Value& position) {
    for (const Value& part : entries_of(position)) require_genus(part.as<Position>().game());
}

Value list_of_texts(const std::vector<std::string>& texts) {
    Value list = make_empty_list(texts.size());
    for (const std::string& text : texts) append(list, make_string(text));
    return list;
}

}  // namespace

bool is_picked_by_theorem(const Value& part) {
    constexpr double kLargeSize = 1 << 12;
    return size_below(part.as<Position>().coordinates()) > kLargeSize;
}

std::unique_ptr<ValuedSum> MisereSolver::value(const Value& position, bool options,
                                               const std::function<void()>& by_search) {
    const auto only_search = [&] {
        by_search();
        return nullptr;
    };
    if (parts_.shared.options.plain) return only_search();
    const std::shared_ptr<MisereTheory> theory = theory_for(position, Company::None);
    const Values parts = entries_of(position);
    const auto has_theorem = [&](const Value& part) {
        poll_budget();
        return fickleness_by_theorem(parts_, part).has_value();
    };
    // Search cannot beat the theorems. Nor may it keep one from picking a move, as it might pick another.
    const auto theorem_picks = [&](const Value& part) { return is_picked_by_theorem(part) && has_theorem(part); };
    std::unique_ptr<ValuedSum> valued;
    if (parts.size() != 1 &&
        (std::ranges::all_of(parts, has_theorem) || (options && std::ranges::any_of(parts, theorem_picks)))) {
        const auto as_tame = [&] { valued = value_as_tame(theory, position); };
        if (!try_within({}, OnError::GiveUp, as_tame)) return only_search();
    }
    const auto by_theory = [&] {
        valued = value_as_tame(theory, position);
        if (!valued) valued = value_in_quotient(theory, position, options);
    };
    // A theory that is not remembered would start from nothing at each question.
    const bool is_remembered = !theories_.empty() && theories_.back().theory == theory;
    if (!valued && !is_remembered) return only_search();
    if (!valued) run_either(*theory, position, by_theory, by_search);
    if (const ValuedSum* const sum = valued.get()) {
        parts_.explainer.credit_sum(&typeid(*sum), [&] { return sum->evidence(); });
    }
    return valued;
}

/// The theory may answer at once where search never would, or go on for ever where search is quick, so the two take
/// turns. Only the errors of search are the script's: the theory runs rules that the question may not need.
void MisereSolver::run_either(MisereTheory& theory, const Value& position, const std::function<void()>& by_theory,
                              const std::function<void()>& by_search) {
    const Tuning& tuning = parts_.shared.options.tuning;
    const Values parts = entries_of(position);
    const bool is_hard =
        has_counts(position) || std::ssize(parts) >= tuning.many_parts || theory.long_pile(parts, 0) != nullptr;

    const Value* const huge_pile = theory.long_pile(parts, tuning.huge_size);
    Allowance grace{.seconds = huge_pile != nullptr ? tuning.grace_seconds : Allowance::kUnlimited};
    bool has_search_failed = false;
    const auto search_answers = [&] {
        try {
            if (try_within(grace, OnError::Pass, by_search)) return true;
            throw Error(Failure::Size, fmt::format("{} is too big for search in misère play", brief(*huge_pile)),
                        "ask about smaller piles, and look for a pattern with `table` or `genus`");
        } catch (Error& error) {
            if (!is_lack_of_room(error)) throw;
            has_search_failed = true;
            parts_.sum_search.drop_if_idle();
            std::vector<std::string>& notes = error.diagnostic.notes;
            if (std::ranges::count(notes, kTriedTheory) == 0) notes.emplace_back(kTriedTheory);
            throw;
        }
    };

    // What earlier questions brought in may be what makes the quotient infinite. It goes once it has cost as much as it
    // could have saved.
    bool is_inherited = theory.quotient().monoid().order() > 1, has_had_turn = false;
    Allowance inherited{.seconds = theory.quotient_clock.spent + tuning.first_theory_seconds};
    const auto timed = [&] { theory.is_leading = try_within(theory.quotient_clock, OnError::Pass, by_theory); };
    const auto theory_answers = [&] {
        if (is_inherited && try_within(inherited, OnError::GiveUp, timed)) return true;
        if (std::exchange(is_inherited, false)) theory.restart_quotient();
        // With memory running short, its tables could be the end of a search that would have finished.
        const bool is_in_the_way =
            std::exchange(has_had_turn, true) && !is_hard && !has_search_failed && memory_left() < memory_limit() / 2;
        if (!is_in_the_way && try_within({}, OnError::GiveUp, timed)) return true;
        theory.restart_quotient();
        return false;
    };

    const Pace of_theory{is_hard ? 1 : tuning.theory_share, tuning.first_theory_seconds,
                         theory_opens(theory, position, is_hard) ? 0 : tuning.first_turn_seconds};
    theory.is_leading = false;
    try_within(theory.lead_clock, OnError::Pass, [&] {
        if (!run_contest(parts_.shared, {std::ref(theory_answers), of_theory, tuning.lone_theory_seconds},
                         {std::ref(search_answers), {1, tuning.first_turn_seconds}, Allowance::kUnlimited})) {
            by_search();
        }
    });
}

bool MisereSolver::theory_opens(MisereTheory& theory, const Value& position, bool is_hard) const {
    // A lone position has shortcuts of its own. For a sum, `explain` and --eager prefer the theory to search.
    const bool is_sum = !position.is<Position>();
    if (is_sum && parts_.explainer.is_collecting()) return true;
    if (!theory.is_leading.has_value()) return (is_sum && parts_.shared.options.eager) || is_hard;
    if (theory.lead_clock.spent < parts_.shared.options.tuning.lead_seconds) return *theory.is_leading;
    theory.lead_clock.spent = 0;
    return !*theory.is_leading;
}

std::string MisereSolver::genus(const Value& position) {
    require_genus_of_parts(position);
    const std::shared_ptr<MisereTheory> theory = theory_for(position, Company::NimHeaps);
    const MisereTheory::Visit visit(*theory);
    misere::Exponents exponents;
    const auto by_search = [&] { exponents = theory->exponents_by_search(position); };
    if (parts_.shared.options.plain) {
        by_search();
    } else if (const auto values = theory->tame_values(entries_of(position))) {
        return genus_text(std::accumulate(values->begin(), values->end(), TameValue()));
    } else {
        const auto by_quotient = [&] { exponents = theory->exponents_by_quotient(position); };
        run_either(*theory, position, by_quotient, by_search);
    }
    return genus_text(parts_.shared.solver.sg(position), {exponents.begin(), exponents.end()});
}

bool MisereSolver::is_tame(const Value& position) {
    require_genus_of_parts(position);
    const std::shared_ptr<MisereTheory> theory = theory_for(position, Company::NimHeaps);
    const MisereTheory::Visit visit(*theory);
    // A sum of tame games is tame, and a sum reaches each of its parts alone.
    return theory->are_tame(entries_of(position));
}

Value MisereSolver::quotient(const Game& game, std::int64_t last_pile) {
    require_genus(game);
    const std::shared_ptr<MisereTheory> theory = theory_of({Value::share(&game)}, Company::None);
    const MisereTheory::Visit visit(*theory);
    PileRow& row = theory->row_of(game);
    const Progress progress([&] { return fmt::format("misère quotient: {} piles so far", row.piles_in_quotient()); });
    std::vector<misere::Element> elements;
    try {
        try_within(theory->quotient_clock, OnError::Pass,
                   [&] { elements = theory->cover_only_piles(game, last_pile); });
    } catch (Error& error) {
        if (error.failure != Failure::Runtime && row.piles_in_quotient() > 0) {
            error.diagnostic.notes.push_back(
                fmt::format("the quotient was found up to pile {}", row.piles_in_quotient() - 1));
        }
        throw;
    }

    const misere::Presentation written = misere::present(theory->quotient(), elements);
    const Value names = list_of_texts(written.names);
    Value piles = make_empty_list(elements.size());
    for (std::int64_t pile = 0; pile <= last_pile; ++pile) {
        poll_budget();
        const Value size = Value::small(pile);
        const bool is_pile = parts_.shared.machine.try_position(game, {&size, 1}).has_value();
        append(piles, is_pile ? names.as<List>().items()[elements[pile]] : Value::none());
    }
    Value map = make_map();
    map_assign(map, make_string("order"), Value::small(std::ssize(written.names)));
    map_assign(map, make_string("losing"), list_of_texts(written.losing));
    map_assign(map, make_string("relations"), make_string(written.relations));
    map_assign(map, make_string("piles"), std::move(piles));
    map_assign(map, make_string("complete"), Value::boolean(row.is_complete(theory->quotient())));
    return map;
}

std::shared_ptr<MisereTheory> MisereSolver::theory_for(const Value& position, Company company) {
    std::vector<Value> games;
    for (const Value& part : entries_of(position)) {
        const Value& game = part.as<Position>().game_value;
        if (games.empty() || games.back().bits() != game.bits()) games.push_back(game);
    }
    // Equal games are one object.
    std::ranges::sort(games, {}, &Value::bits);
    games.erase(std::unique(games.begin(), games.end(), ValueEqual{}), games.end());
    return theory_of(std::move(games), company);
}

std::shared_ptr<MisereTheory> MisereSolver::theory_of(std::vector<Value> games, Company company) {
    constexpr std::size_t kMostTheories = 16;
    Machine& machine = parts_.shared.machine;
    std::erase_if(theories_, [&](const Known& known) { return !machine.is_fresh(known.theory->reads); });
    const auto found = std::ranges::find_if(theories_, [&](const Known& known) {
        return known.company == company && std::ranges::equal(known.games, games, {}, &Value::bits, &Value::bits);
    });
    if (found != theories_.end()) {
        if (found->theory->is_in_use) return std::make_shared<MisereTheory>(parts_);
        std::rotate(found, found + 1, theories_.end());
    } else {
        if (theories_.size() == kMostTheories) theories_.erase(theories_.begin());
        theories_.push_back({std::move(games), company, std::make_shared<MisereTheory>(parts_)});
    }
    return theories_.back().theory;
}

}  // namespace grundy::solve
