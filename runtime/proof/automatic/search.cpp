#include "runtime/proof/automatic/search.h"

#include <array>
#include <cmath>

#include "runtime/automata/learner.h"
#include "runtime/automata/logic.h"

namespace grundy::proof {
namespace {

using automata::Numeration;

/// Each stands for all the systems whose place values grow as a power of its own, as base 2 does for base 4.
constexpr Numeration kSystems[] = {{2, 0}, {1, 1}, {2, 1}, {3, 0}, {3, 1}, {2, 2},
                                   {5, 0}, {3, 2}, {6, 0}, {7, 0}, {10, 0}};
/// The automaton of a move reads up to twice as many numbers as a position has.
constexpr double kMostLettersOfMove = 1024;
constexpr std::size_t kMostLearntStates = 200;
/// With no proof to come, a larger automaton that fits a table says little more than the table.
constexpr std::size_t kMostUnprovedStates = 24;
constexpr int kLargestLearntValue = 15;
constexpr int kHorizonsToPass = 2, kGrowthOfHorizon = 4, kFarHorizon = 1 << 14;
constexpr std::uint64_t kStepsOfHeadStart = 1'000'000, kStepsForLines = 20'000'000, kStepsToFit = 200'000'000;

std::vector<Numeration> systems_for(const Table& table) {
    std::vector<Numeration> systems;
    const auto is_learnable = [](std::int64_t label) {
        return label == Table::kNoPosition || (label >= 0 && label <= kLargestLearntValue);
    };
    if (table.box.empty() || !std::ranges::all_of(table.cells, is_learnable)) return systems;
    for (const Numeration& system : kSystems) {
        const double letters = std::pow(system.radix(), 2 * table.box.size());
        if (letters <= kMostLettersOfMove || system == automata::kBinary) systems.push_back(system);
    }
    return systems;
}

std::size_t digits_in(const Point& point, const Numbers& floors, const Numeration& system) {
    std::size_t most = 0;
    for (std::size_t i = 0; i < point.size(); ++i) most = std::max(most, system.digits_of(point[i] - floors[i]).size());
    return most;
}

Point high_corner(const Table& table) {
    return mapped(table.box, [](const Side& side) { return Integer(side.high); });
}

/// The table's answers, and automata::kUnknown beyond it. Each key but the first stands for one word of digits.
automata::Automaton facts_of(const Table& table, const Numbers& floors, const Numeration& system,
                             automata::Meter& meter) {
    using Key = automata::Blueprint::Key;
    using Prefix = automata::Prefix<std::int64_t>;
    constexpr Key kBeyond = 0, kStart = 1;
    const std::size_t axes = table.box.size();
    const std::vector<automata::Digits> columns = automata::columns_of(system, axes);
    std::vector<Prefix> prefixes(2 * axes);  // Of each axis, for each key.
    const auto after = [&](Key key, const automata::Digits& column) {
        const auto prefix_of = [&](std::size_t axis) { return prefixes[key * axes + axis].then(column[axis], system); };
        for (std::size_t axis = 0; axis < axes; ++axis) {
            if (prefix_of(axis).value(system) + floors[axis] <= table.box[axis].high) continue;
            return table.box[axis].is_whole ? automata::Blueprint::kDead : kBeyond;
        }
        for (std::size_t axis = 0; axis < axes; ++axis) prefixes.push_back(prefix_of(axis));
        return Key{prefixes.size() / axes - 1};
    };
    const auto step = [&](Key key, std::span<Key> row) {
        meter.spend(4 * row.size());
        for (std::size_t letter = 0; letter < row.size(); ++letter) {
            row[letter] = key == kBeyond || (key == kStart && letter == 0) ? key : after(key, columns[letter]);
        }
    };
    const auto output = [&](Key key) {
        if (key == kBeyond) return automata::kUnknown;
        Numbers point = floors;
        for (std::size_t axis = 0; axis < axes; ++axis) point[axis] += prefixes[key * axes + axis].value(system);
        const std::int64_t label = table.at(point);
        return label == Table::kNoPosition ? 0 : static_cast<int>(label);
    };
    return build(system, automata::first_tracks(axes), {kStart, step, output}, meter);
}

/// How much there is to say of an automaton: the transitions after which more than 0 can come.
double live_transitions(const automata::Automaton& automaton) {
    return static_cast<double>(std::ssize(automaton.next) - std::ranges::count(automaton.next, automaton.dead_state()));
}

/// Whether the values of a function of one Axis repeat from some point on.
bool is_eventually_periodic(const Term& function, Translator& translator) {
    const Term period = Term::axis(0), start = Term::axis(1), place = Term::axis(2);
    const Term here = with_axes(function, {place}), later = with_axes(function, {place + period});
    const automata::Automaton fails =
        exists_from(2, translator.translate(both(at_least(place, start), !are_same(here, later))), translator.meter);
    return !difference(translator.translate(at_least(period, 1)), fails, translator.meter).is_empty();
}

/// A linear formula has an automaton in every system, but its smallest is in a base. And it repeats along every line.
bool may_be_linear(const Term& formula, const Numbers& floors, const Numeration& system, automata::Meter& meter) {
    // The steps of a line on the first axes. Further axes take these in turn.
    constexpr std::array<std::int64_t, 3> kDirections[] = {{1, 2, 3}, {2, 1, 1}, {1, 1, 0}, {1, 0, 2}, {0, 1, 1}};
    if (!system.is_base()) return false;
    Translator translator(system, meter);
    meter.most_steps = meter.spent() + kStepsForLines;
    try {
        for (const auto& steps : std::span(kDirections).first(floors.size() == 1 ? 1 : std::size(kDirections))) {
            Terms line;
            for (std::size_t i = 0; i < floors.size(); ++i)
                line.push_back(steps[i % steps.size()] * Term::axis(0) + floors[i]);
            if (!is_eventually_periodic(with_axes(formula, line), translator)) return false;
        }
    } catch (const automata::TooLarge&) {
        return true;
    }
    return true;
}

}  // namespace

std::optional<Term> fit_automaton(const Table& table) {
    const Numbers floors = mapped(table.box, [](const Side& side) { return std::min<std::int64_t>(side.low, 0); });
    automata::Meter meter;
    std::optional<automata::Automaton> best;
    for (const Numeration& system : systems_for(table)) {
        meter.most_steps = meter.spent() + kStepsToFit;
        try {
            auto fit = generalise(facts_of(table, floors, system, meter), digits_in(high_corner(table), floors, system),
                                  kMostUnprovedStates, meter);
            if (fit && (!best || live_transitions(*fit) < live_transitions(*best))) best = std::move(fit);
        } catch (const automata::TooLarge&) {
            continue;
        }
    }
    return best ? std::optional(formula_of(*best, floors, table.holds_sg)) : std::nullopt;
}

void AutomatonSearch::begin() {
    const std::vector<Numeration> systems = systems_for(table_);
    const std::optional<Numbers> floors = systems.empty() ? std::nullopt : prover_.floors_for(question_);
    if (!floors || prover_.examiner().obstacle()) return;
    floors_ = *floors;
    const Integer horizon = value_at(prover_.examiner().ranking().ranks()[0], {high_corner(table_)}).value_or(0) + 1;
    candidates_.clear();
    for (const Numeration& system : systems) {
        meter_.most_steps = meter_.spent() + kStepsToFit;
        try {
            AutomaticStep step(prover_.rules, question_, floors_, system, meter_);
            automata::Automaton facts = facts_of(table_, floors_, system, meter_);
            const std::size_t digits = digits_in(high_corner(table_), floors_, system);
            std::optional<automata::Automaton> guess = generalise(facts, digits, kMostLearntStates, meter_);
            candidates_.push_back({std::move(step), std::move(facts), digits, std::move(guess), horizon});
        } catch (const automata::TooLarge&) {
            continue;
        }
    }
}

std::optional<AutomatonSearch::Found> AutomatonSearch::run(std::uint64_t most_steps) {
    if (!has_begun_) begin();
    has_begun_ = true;
    const std::uint64_t steps_per_round = most_steps / 2;
    // In a wrong system a guess grows with the horizon. So the more it explains for its size, the more time it gets.
    const auto due = [&](const Candidate& one) {
        if (!one.guess || one.stalled_at >= steps_per_round) return HUGE_VAL;
        const auto reach = static_cast<double>(std::min(one.horizon, Integer(kFarHorizon)).as_small());
        const double price = std::pow(live_transitions(*one.guess) + 1, 4) * one.facts.system.radix() / (reach * reach);
        return static_cast<double>(one.spent + kStepsOfHeadStart) * price;
    };
    for (const std::uint64_t end = meter_.spent() + most_steps; meter_.spent() < end;) {
        const auto next = std::ranges::min_element(candidates_, {}, due);
        if (next == candidates_.end() || !next->guess || std::isinf(due(*next))) break;
        const std::uint64_t before = meter_.spent();
        meter_.most_steps = before + steps_per_round;
        try {
            if (std::optional<Found> found = advance(*next, *next->guess)) return found;
        } catch (const NotAutomatic&) {
            next->guess.reset();
        } catch (const automata::TooLarge&) {
            next->stalled_at = steps_per_round;
        }
        next->spent += meter_.spent() - before;
    }
    return std::nullopt;
}

std::optional<AutomatonSearch::Found> AutomatonSearch::advance(Candidate& candidate, const automata::Automaton& guess) {
    const Claim claim{question_, formula_of(guess, floors_, table_.holds_sg)};
    const Terms ranks = prover_.examiner().ranking().ranks();
    const bool is_final = candidate.horizons_passed == kHorizonsToPass;
    if (is_final) unproved_ = claim.formula;
    // No move raises the first rank, so none leads beyond the horizon.
    const auto examination =
        candidate.step.examine(claim.formula, is_final ? Term::truth(true) : at_most(ranks[0], candidate.horizon));
    if (!examination) throw NotAutomatic{};
    if (examination->flaws.is_empty() && is_final) {
        examination->proof->may_be_linear = may_be_linear(claim.formula, floors_, guess.system, meter_);
        return Found{claim, prover_.proof_from(*examination, question_)};
    }
    if (examination->flaws.is_empty()) {
        ++candidate.horizons_passed;
        candidate.horizon *= kGrowthOfHorizon;
        return std::nullopt;
    }
    if (is_final) unproved_.reset();
    const AutomaticStep::LowestFlaw flaw = candidate.step.lowest_flaw(examination->flaws, ranks);
    const auto news = candidate.step.implied(*examination, flaw.region, kLargestLearntValue);
    if (!news) throw NotAutomatic{};
    const auto known_of = [](int old, int fresh) { return fresh == automata::kUnknown ? old : fresh; };
    candidate.facts = combined(candidate.facts, *news, known_of, meter_);
    candidate.digits = std::max(candidate.digits, digits_in(flaw.position, floors_, guess.system));
    candidate.guess = generalise(candidate.facts, candidate.digits, kMostLearntStates, meter_);
    candidate.horizon = 2 * value_at(ranks[0], {flaw.position}).value_or(0) + 1;
    candidate.horizons_passed = 0;
    return std::nullopt;
}

}  // namespace grundy::proof
