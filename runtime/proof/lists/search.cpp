#include "runtime/proof/lists/search.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/budget.h"
#include "base/shared_time.h"
#include "base/text.h"
#include "runtime/proof/check.h"
#include "runtime/proof/formulas/search.h"
#include "runtime/proof/lists/finder.h"
#include "runtime/solve/refusals.h"
#include "runtime/value/collections/collections.h"
#include "runtime/value/collections/iterate.h"
#include "runtime/value/collections/list.h"
#include "runtime/value/print/print.h"
#include "runtime/vm/machine.h"

namespace grundy::proof {
namespace {

/// No sum of such items overflows.
constexpr std::int64_t kLargestMeasured = std::int64_t{1} << 40;
constexpr std::size_t kLongestMeasured = 256, kMostArguments = 12;
constexpr double kMostSecondsForLengths = 2;

bool is_measurable(const Value& number) { return number.is_small() && std::abs(number.as_small()) <= kLargestMeasured; }

/// Nothing if it holds anything but ints of moderate size, or is very long.
std::optional<Numbers> numbers_in(const Value& argument) {
    Numbers numbers;
    if (argument.kind() == Kind::String) {
        for (std::string_view rest = string_text(argument); !rest.empty();
             rest.remove_prefix(first_character(rest).size)) {
            numbers.push_back(first_character(rest).code);
        }
    } else {
        const Values items = argument.is<List>()            ? argument.as<List>().items()
                             : argument.kind() == Kind::Set ? set_members(argument)
                                                            : Values(&argument, 1);
        if (!std::ranges::all_of(items, is_measurable)) return std::nullopt;
        for (const Value& item : items) numbers.push_back(item.as_small());
    }
    return numbers.size() <= kLongestMeasured ? std::optional(std::move(numbers)) : std::nullopt;
}

Value run_of(std::int64_t letter, std::int64_t count) {
    std::string text;
    while (count-- > 0) append_utf8(text, static_cast<char32_t>(letter));
    return make_string(text);
}

/// Fits a formula to the positions that it has, and tests it on any more that it can get.
class MeasuredSearch {
public:
    /// Each call gives positions with their answers; none when there are no more.
    using Draw = std::function<std::vector<Solved>()>;
    struct Source {
        Draw draw;
        int draws_to_fit, draws_to_test;
        bool is_given = false;  // By a script, so that a formula need hold nowhere else.
    };

    MeasuredSearch(const Arena& arena, Source source, const Compile& compile)
        : arena_(arena), source_(std::move(source)), compile_(compile) {}

    MeasuredGuess run() {
        draw_to_fit();
        Report report =
            positions_.empty() ? Report{Status::Unknown, {"no position could be found and solved"}} : search();
        if (report.status == Status::Unknown && SharedTime::has_run_out()) {
            report.detail.insert(report.detail.begin(), "time ran out");
        }
        return {report, types_};
    }

private:
    void draw_to_fit() {
        const double all_seconds = SharedTime::seconds_left();
        const SharedTime for_positions((source_.is_given ? 0.7 : 0.3) * all_seconds);
        for (int i = 0; i < source_.draws_to_fit; ++i) {
            // Without a first sample there would be nothing to search for.
            const SharedTime time(i == 0 && !source_.is_given ? all_seconds : SharedTime::seconds_left());
            add(source_.draw());
        }
    }

    [[nodiscard]] std::string sample() const {
        return source_.is_given ? fmt::format("{} of the positions given", positions_.size())
                                : describe_sample(positions_);
    }

    /// Nothing if it cannot be measured. It is then still tested, in the end.
    [[nodiscard]] std::optional<Row> row_of(const Solved& position) const {
        if (types_of(position.arguments) != types_ || !is_measurable(position.truth)) return std::nullopt;
        Row row;
        for (const Value& argument : position.arguments) {
            std::optional<Numbers> numbers = numbers_in(argument);
            if (!numbers) return std::nullopt;
            row.push_back(*std::move(numbers));
        }
        return row;
    }

    void add(std::vector<Solved> more) {
        for (Solved& position : more) {
            if (std::optional<Row> row = finder_ ? row_of(position) : std::nullopt) {
                finder_->add(*std::move(row), position.truth.as_small());
            }
            positions_.push_back(std::move(position));
        }
    }

    /// False if no position can be measured.
    bool prepare_finder() {
        types_ = types_of(positions_.back().arguments).value_or(ArgumentTypes());
        if (types_.empty() || types_.size() > kMostArguments) return false;
        std::vector<Argument> arguments = mapped(types_, [](ArgumentType type) { return Argument{type}; });
        bool has_row = false;
        for (const Solved& position : positions_) {
            const std::optional<Row> row = row_of(position);
            has_row = has_row || row;
            for (std::size_t i = 0; row && i < row->size(); ++i) note(arguments[i], position.arguments[i], (*row)[i]);
        }
        if (!has_row) return false;
        std::vector<PileFormula> piles = pile_formulas(arguments);
        finder_.emplace(Grammar(std::move(arguments), std::move(piles)), arena_.question().kind != Question::Outcome);
        add(std::exchange(positions_, {}));
        return true;
    }

    static void note(Argument& argument, const Value& value, const Numbers& items) {
        argument.is_set = argument.is_set || value.kind() == Kind::Set;
        argument.is_sorted = argument.is_sorted && std::ranges::is_sorted(items);
        for (const std::int64_t item : items) {
            argument.least = std::min(argument.least, item);
            argument.greatest = std::max(argument.greatest, item);
            const bool is_letter = argument.type == ArgumentType::String && item >= ' ' && item != '\x7f';
            if (is_letter && !argument.letters.contains(item)) argument.letters[item] = brief(run_of(item, 1));
        }
    }

    /// Many games on lists are sums of their piles, and many on strings are sums of their runs.
    [[nodiscard]] std::vector<PileFormula> pile_formulas(const std::vector<Argument>& arguments) const {
        const Argument& only = arguments[0];
        const bool has_sg = !has_gain(arena_.game()) && !has_verdict(arena_.game());
        if (arguments.size() > 1 || arena_.game().is_family || !has_sg || only.least < 0 || only.is_set) return {};
        std::vector<PileFormula> piles;
        const auto add_formula = [&](std::int64_t letter, std::int64_t least, auto pile_of) {
            if (std::optional<Term> formula = formula_for_pile(least, pile_of)) piles.push_back({0, letter, *formula});
        };
        if (only.type == ArgumentType::List && only.least <= only.greatest) {
            add_formula(0, std::min<std::int64_t>(only.least, 1),
                        [](std::int64_t size) { return make_list({{Value::small(size)}}); });
        }
        for (const auto& entry : only.letters) {
            if (only.letters.size() == 2)
                add_formula(entry.first, 0, [&](std::int64_t size) { return run_of(entry.first, size); });
        }
        return piles;
    }

    [[nodiscard]] std::optional<Term> formula_for_pile(std::int64_t least,
                                                       const std::function<Value(std::int64_t)>& pile_of) const {
        constexpr std::int64_t kPiles = 256, kFewestPiles = 12, kMoves = 500'000;
        constexpr double kMostCost = 100;
        Table table{{}, true};
        try_within({}, OnError::GiveUp, [&] {
            arena_.solver.within_effort(kMoves, [&] {
                for (std::int64_t size = least; size < kPiles; ++size) {
                    const std::optional<Value> pile = arena_.machine.try_position(arena_.game(), {{pile_of(size)}});
                    const Integer sg = pile ? arena_.solver.sg(*pile) : -1;
                    if (!pile || !is_measurable(sg.value())) return;
                    table.cells.push_back(sg.as_small());
                }
            });
        });
        if (std::ssize(table.cells) < kFewestPiles) return std::nullopt;
        table.box = {{least, least + std::ssize(table.cells) - 1}};
        std::optional<Fit> fit;
        try_with_share(0.1, [&] { fit = find_formula(table, {Columns(1)}); });
        const bool is_short = fit && fit->cost <= std::min(kMostCost, static_cast<double>(table.cells.size()));
        return is_short ? std::optional(fit->formula) : std::nullopt;
    }

    Report search() {
        if (!prepare_finder()) {
            return {Status::Unknown,
                    {"formulas are made of ints, lists of ints and strings, and these positions or their answers hold "
                     "other values"}};
        }
        for (int tests_left = source_.draws_to_test;; tests_left = std::max(tests_left, 1)) {
            const std::optional<MeasureFit> fit = finder_->find();
            if (!fit) return {Status::Unknown, {"no formula was found for " + sample()}};
            if (!stands_tests(*fit, tests_left)) continue;
            if (std::optional<Report> report = judge(*fit)) return *std::move(report);
        }
    }

    bool stands_tests(const MeasureFit& fit, int& tests_left) {
        const SharedTime for_tests(SharedTime::seconds_left() / 2);
        bool stands = true;
        for (; stands && tests_left > 0; --tests_left) {
            add(source_.draw());
            stands = finder_->mistakes(fit).empty();
        }
        return stands;
    }

    /// Runs the formula as a script would. Nothing if a proof has found a new position to fit.
    std::optional<Report> judge(const MeasureFit& fit) {
        const std::string formula = finder_->source_of(fit, arena_.names());
        const auto failure = [&](const std::string& reason) {
            return Report{Status::Unknown, {fmt::format("{} was tried on {}, but {}", formula, sample(), reason)}};
        };
        const Value function = compile_(formula);
        const ClaimTester tester(arena_, function);
        for (const Solved& position : positions_) {
            Report tested{Status::Refuted};
            try_within({}, OnError::GiveUp, [&] { tested = tester.test(position.position); });
            if (tested.status == Status::Refuted) return failure("fails at " + brief(position.position));
        }
        if (!finder_->is_convincing(fit)) return failure("they are too few to confirm it");
        Report report{Status::Checked, {"true of " + sample()}, {}, formula};
        if (std::ranges::count(types_, ArgumentType::Int) == std::ssize(types_)) {
            report.detail.emplace_back("no proof was tried");
            return report;
        }
        const SharedTime for_proofs(std::min(kMostSecondsForLengths, SharedTime::seconds_left()));
        const Report proof = prove_for_lengths(arena_, types_, function, compile_);
        if (proof.status != Status::Refuted) {
            report.detail.push_back(proof.detail[0]);
        } else if (source_.is_given) {
            report.detail.push_back(fmt::format("false of {}, which is not among them", brief(proof.counterexample)));
        } else {
            std::optional<Solved> lesson;
            arena_.affords(0, [&] { lesson = solved(arena_, proof.counterexample); });
            if (!lesson || !row_of(*lesson)) return failure("fails at " + brief(proof.counterexample));
            add({*lesson});
            return std::nullopt;
        }
        return report;
    }

    const Arena& arena_;
    Source source_;
    const Compile& compile_;
    std::vector<Solved> positions_;
    ArgumentTypes types_;
    std::optional<MeasureFinder> finder_;
};

}  // namespace

MeasuredGuess guess_on_lists(const Arena& arena, const Compile& compile) {
    ListSampler sampler(arena, kLargestMeasured);
    const auto draw = [&] { return sampler.draw(); };
    return MeasuredSearch(arena, {draw, 3, 3}, compile).run();
}

MeasuredGuess guess_on_positions(const Arena& arena, const Value& positions, const Compile& compile) {
    std::vector<Solved> given;
    for_each_item(positions, [&](const Value& item) {
        const Value position = given_position(arena, item);
        given.push_back({arena.arguments_at(position), position, {}});
        return true;
    });
    sort_by_size(given);
    // If they cannot all be solved in time, the smaller ones serve.
    const auto draw = [&] {
        std::vector<Solved> answered;
        try_with_share(1, [&] {
            for (const Solved& one : given) {
                poll_budget();
                answered.push_back(solved(arena, one.position));
            }
        });
        return answered;
    };
    return MeasuredSearch(arena, {draw, 1, 0, true}, compile).run();
}

MeasuredGuess guess_from_factors(const Arena& arena, const Compile& compile) {
    constexpr int kLastTable = 2;
    constexpr std::size_t kMostFromATable = 6000;
    int stage = 0;
    const auto draw = [&] {
        std::optional<Table> table;
        if (stage <= kLastTable) try_with_share(1, [&] { table = arena.tabulate(arena.box_at_stage(stage++), false); });
        const Columns points = table ? table->examples().points : Columns(0);
        // A prime stride passes over no class of residues.
        const std::size_t stride = points.size() > kMostFromATable ? 13 : 1;
        std::vector<Solved> answered;
        for (std::size_t row = 0; row < points.size(); row += stride) {
            const Numbers point = points.point(row);
            if (const auto position = arena.position_at({point.begin(), point.end()}))
                answered.push_back(solved(arena, *position));
        }
        return answered;
    };
    return MeasuredSearch(arena, {draw, 1, kLastTable}, compile).run();
}

}  // namespace grundy::proof
