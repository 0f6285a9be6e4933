#include "runtime/shortcuts/registry.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/allowance.h"
#include "runtime/boards/board_method.h"
#include "runtime/schema/read.h"
#include "runtime/shortcuts/recognisers.h"
#include "runtime/shortcuts/rules/family.h"
#include "runtime/solve/refusals.h"

namespace grundy {
namespace {

/// What the positions of a Rulebook hold.
enum Holding : std::uint8_t {
    kInts = 1,
    kLonePile = 2,  // A bare pile, or one beside coordinates that are Fixed.
    kLists = 4,
    kLongLists = 8,  // Indexed ones, whose steps have placements.
};

Holding holding_of(const Rulebook& rules) {
    using Kind = schema::Shape::Kind;
    if (rules.placements != nullptr) return kLongLists;
    if (rules.schema.count(Kind::List) > 0) return kLists;
    return rules.is_bare || rules.schema.count(Kind::Fixed) > 0 ? kLonePile : kInts;
}

struct Theorem {
    Recogniser* recognise;
    int holdings;
    bool is_complete = false;  // Where it fits, those after it have nothing to add.
};

/// The best first.
constexpr Theorem kTheorems[] = {
    {recognise_plain_verdicts, kInts | kLonePile | kLists},
    {one_pile::recognise_amount_range, kInts | kLonePile, true},
    {one_pile::recognise_all_but, kInts | kLonePile, true},
    {one_pile::recognise_far_amounts, kInts | kLonePile},
    {one_pile::recognise_subtraction_table, kInts | kLonePile},
    {one_pile::recognise_exceptional_piles, kInts | kLonePile},
    {one_pile::recognise_repeated_window, kInts | kLonePile},
    {one_pile::recognise_maximum_nim, kInts | kLonePile},
    {one_pile::recognise_value_runs, kInts | kLonePile},
    {one_pile::recognise_outcome_blocks, kInts | kLonePile},
    {one_pile::recognise_sliding_mex, kInts | kLonePile, true},
    {one_pile::recognise_multiplication, kInts | kLonePile},
    {one_pile::recognise_plateaus, kInts | kLonePile},
    {one_pile::recognise_k_times, kInts},
    {recognise_lasker, kInts},
    {recognise_take_and_split, kInts},
    {recognise_wythoff, kInts | kLists},
    {recognise_euclid, kInts | kLists, true},
    {recognise_staircase, kInts | kLists | kLongLists},
    {recognise_separate_piles, kInts | kLists | kLongLists},
    {recognise_sieve, kInts},
    {recognise_rays, kInts},
};

/// Cuts a long text at the end of a word.
std::string abridged(const std::string& text) {
    constexpr std::size_t kLongest = 160;
    const std::size_t end = text.size() > kLongest ? text.rfind(' ', kLongest) : std::string::npos;
    return end == std::string::npos ? text : text.substr(0, end) + " ...";
}

}  // namespace

Recognised recognise(const Rulebook& rules) {
    static_assert(std::size(kTheorems) <= std::numeric_limits<decltype(Recognised::theorems)>::digits);
    const Holding holding = holding_of(rules);
    Recognised found;
    for (const Theorem& theorem : kTheorems) {
        std::unique_ptr<Method> method = (theorem.holdings & holding) != 0 ? theorem.recognise(rules) : nullptr;
        if (!method) continue;
        found.methods.push_back(std::move(method));
        found.theorems |= 1U << (&theorem - kTheorems);
        if (theorem.is_complete) break;
    }
    return found;
}

Recognised read_and_recognise(const Subject& subject, const std::vector<schema::Shape>& shapes) {
    Recognised found;
    std::optional<schema::Schema> schema = schema::read_schema(subject.machine, subject.game, {.shapes = shapes});
    if (!schema) return found;
    try_within({}, OnError::GiveUp, [&] {
        if (has_indexed_list(*schema)) {
            const std::optional<schema::ListSteps> placed = list_steps(*schema);
            if (!placed) return;
            Rulebook rules(subject, *schema, placed->steps);
            rules.placements = &placed->placements;
            found = recognise(rules);
        } else if (schema->hazards.empty()) {
            found = recognise({subject, *schema, linear_moves(*schema)});
        } else if (auto method = recognise_below_hazards(subject, *schema)) {
            found.methods.push_back(std::move(method));
        }
    });
    found.schema = std::move(schema);
    return found;
}

std::function<Methods(const Subject&)> make_shortcuts() {
    return [families = std::make_shared<Families>(), shelf = boards::make_shelf()](const Subject& subject) {
        auto [methods, theorems, schema] = families->recognise(subject);
        const bool has_theorem = !methods.empty();
        if (!has_theorem) methods.push_back(recognise_lists(subject));
        methods.push_back(recognise_pile_with_extras(subject, schema ? &*schema : nullptr));
        if (!has_theorem) methods.push_back(tokens::recognise_coins(subject));
        // Counts in several ints may also fit a table, which does not reach as far.
        if (!has_theorem || subject.game.signature->coordinates.size() > 1)
            methods.push_back(tokens::recognise_beans(subject));
        if (!has_theorem) methods.push_back(boards::recognise_board(subject, shelf));
        methods.push_back(recognise_labels(subject));
        std::erase(methods, nullptr);
        return std::move(methods);
    };
}

/// The rules are read anew for this, so recognising them pays nothing for it.
std::string why_no_shortcut(const Subject& subject, Values coordinates) {
    if (has_gain(subject.game)) return "no theorem covers moves with a `gain`";
    const auto shapes = schema::shapes_of(coordinates);
    if (!shapes || shapes->empty()) return "the theorems are about positions of ints and lists of ints";
    Span place;
    const auto read = schema::read_schema(subject.machine, subject.game, {.shapes = *shapes, .stopped_at = &place});
    if (!read && place.file == nullptr) return "the rules cannot be read as formulas";
    if (!read) return fmt::format("the rules cannot be read as formulas beyond line {}", line_number(place));
    if (!read->hazards.empty()) {
        return "the rules may raise an error where " + abridged(to_source(read->hazards[0], names_of(*read)));
    }
    return "no theorem covers these moves: " + abridged(fmt::format("{}", fmt::join(source_lines(*read), "; ")));
}

}  // namespace grundy
