#include "stdlib/explore/typed_move.h"

#include <algorithm>
#include <numeric>
#include <string>
#include <vector>

#include "base/allowance.h"
#include "runtime/solve/labelled_moves.h"
#include "runtime/solve/refusals.h"
#include "runtime/solve/solver.h"
#include "runtime/value/collections/collections.h"
#include "runtime/value/collections/list.h"
#include "runtime/value/games/sides.h"
#include "runtime/value/games/sum.h"
#include "runtime/value/print/print.h"
#include "stdlib/explore/legal_step.h"

namespace grundy::explore {
namespace {

constexpr std::size_t kMostCompared = 1'000'000;

/// The words and numbers of one position, without the punctuation between them.
using Spelling = std::vector<std::string>;

/// One for each part of a sum.
std::vector<Spelling> spellings_in(std::string_view text) {
    std::vector<Spelling> parts(1);
    while (!text.empty()) {
        std::size_t size = std::min(text.find_first_of(" \t\r,+()[]{}:"), text.size());
        if (text.front() == '"') size = std::min(text.find('"', 1), text.size() - 1) + 1;
        const std::string_view word = text.substr(0, size);
        if (text.front() == '+') parts.emplace_back();
        constexpr std::string_view kWrappers[] = {"misere", "left_first", "right_first", "zero"};
        if (size > 0 && std::ranges::count(kWrappers, word) == 0) parts.back().emplace_back(word);
        text.remove_prefix(std::max<std::size_t>(size, 1));
    }
    std::erase_if(parts, std::mem_fn(&Spelling::empty));
    return parts;
}

Spelling spelling_of(const Value& value) {
    const std::vector<Spelling> parts = spellings_in(to_text(value));
    Spelling words;
    for (const Spelling& part : parts) words.insert(words.end(), part.begin(), part.end());
    return words;
}

/// What stands after the name of the position's game, if that was typed.
std::span<const std::string> coordinate_words(const Spelling& typed, const Position& position) {
    const Spelling name = spelling_of(position.game_value);
    const bool is_named = typed.size() >= name.size() && std::equal(name.begin(), name.end(), typed.begin());
    return std::span(typed).subspan(is_named ? name.size() : 0);
}

bool spells(const Spelling& typed, const Value& part) {
    const std::span<const std::string> given = coordinate_words(typed, part.as<Position>());
    const Spelling wanted = spelling_of(make_list(part.as<Position>().coordinates()));
    return std::equal(given.begin(), given.end(), wanted.begin(), wanted.end());
}

/// Removes a spelling of each of the parts; false if one has none.
bool strike_out(std::vector<Spelling>& typed, Values parts) {
    return std::all_of(parts.begin(), parts.end(), [&](const Value& part) {
        const auto found =
            std::find_if(typed.begin(), typed.end(), [&](const Spelling& one) { return spells(one, part); });
        if (found == typed.end()) return false;
        typed.erase(found);
        return true;
    });
}

bool is_typed_numeral(const std::string& word) { return word.find_first_not_of("-0123456789_") == std::string::npos; }

/// Bare numbers, as in `5 7 2`, are dealt out to the parts in order. If each part is one pile, so is each number.
std::vector<Spelling> dealt_to_parts(std::vector<Spelling> typed, Values parts) {
    if (typed.size() != 1 || !std::ranges::all_of(typed[0], is_typed_numeral)) return typed;
    const Spelling& numbers = typed[0];
    std::vector<std::size_t> sizes;
    for (const Value& part : parts) sizes.push_back(spelling_of(make_list(part.as<Position>().coordinates())).size());
    if (std::ranges::count(sizes, 1) == std::ssize(sizes)) sizes.assign(numbers.size(), 1);
    if (std::ranges::count(sizes, 0) > 0 || std::reduce(sizes.begin(), sizes.end()) != numbers.size()) return typed;
    std::vector<Spelling> dealt;
    auto next = numbers.begin();
    for (const std::size_t size : sizes) {
        dealt.emplace_back(next, next + size);
        next += size;
    }
    return dealt;
}

/// The values that a text may stand for as a label: itself, and its words as one value or as a list.
std::vector<Value> labels_meant_by(std::string_view text) {
    std::vector<Value> labels = {make_string(text)}, items;
    for (const Spelling& words : spellings_in(text)) {
        for (const std::string& word : words) {
            const bool is_quoted = word.size() > 1 && word.starts_with('"') && word.ends_with('"');
            const std::optional<Value> number = is_typed_numeral(word) ? parse_number(word) : std::nullopt;
            items.push_back(number.value_or(make_string(is_quoted ? word.substr(1, word.size() - 2) : word)));
        }
    }
    if (items.size() == 1) labels.push_back(items[0]);
    labels.push_back(make_list(items));
    return labels;
}

std::optional<Value> confirmed_step(Machine& machine, const Position& from, const Spelling& typed) {
    std::vector<Integer> numbers;
    for (const std::string& word : coordinate_words(typed, from)) {
        const std::optional<Value> number = is_typed_numeral(word) ? parse_number(word) : std::nullopt;
        if (!number) return std::nullopt;
        numbers.emplace_back(*number);
    }
    return confirm_step(machine, from, numbers);
}

/// A move in one part that leaves what is typed.
TypedMove find_in_part(Context& context, const Value& position, std::size_t place, const Value& part,
                       const std::vector<Spelling>& after) {
    if (after.size() == 1 && !is_partizan(part) && !has_gain(part.as<Position>().game())) {
        if (const std::optional<Value> step = confirmed_step(*context.machine, part.as<Position>(), after.front())) {
            return {make_move(position, place, *step, Value::none())};
        }
    }
    TypedMove found;
    std::size_t compared = 0;
    const Value alone = position.is<ToMove>() ? make_to_move(part, position.as<ToMove>().first) : part;
    context.solver->for_each_move(alone, [&](const Value& candidate, const Value& /*gain*/) {
        const auto& move = candidate.as<Move>();
        if (parts_before(move.after, entries_of(move.after).size()) == std::ssize(after)) {
            std::vector<Spelling> rest = after;
            if (strike_out(rest, parts_of(move.after))) {
                found.move = make_move(position, place, move.after, move.label, 0, move.again);
            }
        }
        found.is_certain = ++compared < kMostCompared;
        return found.move.is_none() && found.is_certain;
    });
    return found;
}

}  // namespace

TypedMove find_typed_move(Context& context, const Value& position, std::string_view text) {
    const Value& sum = bare_position(position);
    const Values parts = entries_of(sum);
    const std::size_t arrow = text.find("->");
    const bool names_a_change = arrow != std::string_view::npos;
    const std::vector<Spelling> left =
        names_a_change ? spellings_in(text.substr(0, arrow)) : dealt_to_parts(spellings_in(text), parts);
    TypedMove result;
    for (std::size_t place = 0; place < parts.size(); ++place) {
        std::vector<Spelling> after = names_a_change ? spellings_in(text.substr(arrow + 2)) : left;
        const bool fits = names_a_change ? left.size() == 1 && spells(left.front(), parts[place])
                                         : !has_counts(sum) && strike_out(after, parts.first(place)) &&
                                               strike_out(after, parts.subspan(place + 1));
        if (!fits) continue;
        TypedMove found = find_in_part(context, position, place, parts[place], after);
        if (!found.move.is_none()) return found;
        result.is_certain = result.is_certain && found.is_certain;
    }
    return result;
}

std::vector<Value> find_labelled_moves(Context& context, const Value& position, std::string_view text) {
    constexpr double kSecondsToLook = 2;
    std::vector<Value> moves;
    try_within({.seconds = kSecondsToLook}, OnError::Pass, [&] {
        for (const Value& label : labels_meant_by(text)) {
            if (moves.empty()) moves = moves_labelled(*context.machine, position, label);
        }
    });
    return moves;
}

}  // namespace grundy::explore
