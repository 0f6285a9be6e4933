#include "runtime/proof/lists/sampler.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/budget.h"
#include "base/shared_time.h"
#include "runtime/value/collections/iterate.h"
#include "runtime/value/collections/list.h"
#include "runtime/vm/rules.h"

namespace grundy::proof {
namespace {

constexpr std::size_t kLongestSampled = 12, kLongestAtFirst = 6;
constexpr int kHighestLevel = 5, kDrawsForABox = 80;
constexpr std::int64_t kLargestItem = 255, kMovesForABox = 500'000;
constexpr double kListsInFirstBox = 128;

const ir::Coordinate* coordinate_at(const Arena& arena, std::size_t argument) {
    if (argument < arena.parameter_count()) return nullptr;
    return &definition_of(arena.game()).coordinates[argument - arena.parameter_count()];
}

bool is_sorted_list(const ir::Coordinate& coordinate) { return coordinate.kind == ir::Coordinate::Kind::Sorted; }

bool is_declared_list(const ir::Coordinate* coordinate) {
    return coordinate != nullptr &&
           (coordinate->item_depth == 1 || (coordinate->item_depth == 0 && is_sorted_list(*coordinate)));
}

double count_of_lists(std::size_t length, std::size_t items, bool is_sorted) {
    double count = 1;
    for (std::size_t i = 0; i < length; ++i) {
        count *= is_sorted ? static_cast<double>(items + i) / static_cast<double>(i + 1) : static_cast<double>(items);
    }
    return count;
}

/// How many items there are, and how large they and the other ints are in all.
std::pair<std::int64_t, double> size_of(const Solved& solved) {
    std::pair<std::int64_t, double> size;
    for (const Value& argument : solved.arguments) {
        if (argument.is<List>() || argument.kind() == Kind::String) size.first += length(argument).as_small();
        for (const Value& item : argument.is<List>() ? argument.as<List>().items() : Values(&argument, 1)) {
            if (item.is_small()) size.second += std::abs(static_cast<double>(item.as_small()));
        }
    }
    return size;
}

}  // namespace

Solved solved(const Arena& arena, const Value& position) {
    return {arena.arguments_at(position), position, arena.truth_at(position)};
}

void sort_by_size(std::vector<Solved>& positions) {
    std::vector<std::pair<std::pair<std::int64_t, double>, std::size_t>> order;
    order.reserve(positions.size());
    for (const Solved& position : positions) order.emplace_back(size_of(position), order.size());
    std::ranges::sort(order);
    positions = mapped(order, [&](const auto& entry) { return std::move(positions[entry.second]); });
}

std::vector<std::size_t> declared_lists(const Arena& arena) {
    std::vector<std::size_t> lists;
    for (std::size_t i = 0; i < arena.names().size(); ++i) {
        if (is_declared_list(coordinate_at(arena, i))) lists.push_back(i);
    }
    return lists;
}

ListSampler::ListSampler(const Arena& arena, std::int64_t up_to)
    : arena_(arena), up_to_(up_to), lists_(declared_lists(arena)) {
    if (!lists_.empty()) find_items();
    if (plain_.empty()) return;
    reaches_.resize(std::min<std::int64_t>(kLongestSampled, up_to) + 1);
    // Rules may be written for some lengths only. If they fail at all of them, that error should be seen.
    std::vector<Reach> allowed = reaches_;
    for (std::size_t length = 0; length < allowed.size(); ++length)
        allowed[length].is_stalled = !rules_allow(length, length);
    if (!std::ranges::all_of(std::span(allowed).subspan(1), &Reach::is_stalled)) reaches_ = allowed;
    allows_unequal_lengths_ = lists_.size() == 1 || (rules_allow(3, 0) && rules_allow(0, 3));
}

/// Bounds may be any sets, so they are simply tried. Unless some small ints are within them, plain_ stays empty.
void ListSampler::find_items() {
    for (const std::int64_t usual : {8, 1, 0, 2, 3, 16, 64}) {
        plain_.assign(arena_.names().size(), Value::small(usual));
        std::fill_n(plain_.begin(), arena_.parameter_count(), Value::small(std::max<std::int64_t>(usual, 8)));
        for (const std::size_t list : lists_) plain_[list] = make_empty_list();
        if (!is_position(plain_)) continue;
        items_.clear();
        for (const std::size_t list : lists_) {
            Numbers& items = items_.emplace_back();
            std::vector<Value> arguments = plain_;
            const bool may_be_negative = coordinate_at(arena_, list)->item_depth > 0;
            for (std::int64_t i = 0; i <= 2 * std::min(kLargestItem, up_to_); ++i) {
                const Value item = Value::small(i % 2 == 0 ? -i / 2 : (i + 1) / 2);
                arguments[list] = make_list({&item, 1});
                if ((may_be_negative || item.as_small() >= 0) && is_position(arguments))
                    items.push_back(item.as_small());
            }
        }
        if (std::ranges::none_of(items_, &Numbers::empty)) return;
    }
    plain_.clear();
}

bool ListSampler::is_position(const std::vector<Value>& arguments) const {
    bool is_admitted = false;
    try_within({}, OnError::GiveUp, [&] { is_admitted = arena_.position_for(arguments).has_value(); });
    return is_admitted;
}

bool ListSampler::rules_allow(std::size_t length, std::size_t other_lengths) const {
    std::vector<Value> arguments = plain_;
    for (std::size_t list = 0; list < lists_.size(); ++list) {
        const std::size_t pick = std::min<std::size_t>(1, items_[list].size() - 1);
        arguments[lists_[list]] = list_of_picks(list, std::vector(list == 0 ? length : other_lengths, pick));
    }
    int moves_left = 100;
    return try_within({}, OnError::GiveUp, [&] {
        const std::optional<Value> position = arena_.position_for(arguments);
        if (position)
            arena_.solver.for_each_move(*position, [&](const Value&, const Value&) { return --moves_left > 0; });
    });
}

/// How many of its first items a list may hold in the box of this length and level.
std::size_t ListSampler::item_count(std::size_t list, std::size_t length, int level) const {
    const double volume = std::pow(kListsInFirstBox * std::pow(8, level), 1 / static_cast<double>(lists_.size()));
    const bool is_sorted = is_sorted_list(*coordinate_at(arena_, lists_[list]));
    std::size_t count = std::min(items_[list].size(), std::size_t{8} << level);
    while (count > 2 && count_of_lists(length, count, is_sorted) > volume) --count;
    return count;
}

std::vector<Solved> ListSampler::draw() {
    const std::size_t end = std::min(reaches_.size(), kLongestAtFirst + 2 * static_cast<std::size_t>(round_) + 1);
    for (std::size_t length = 0; length < end; ++length) {
        Reach& reach = reaches_[length];
        const int level = reach.is_stalled ? reach.level : std::min(round_, kHighestLevel);
        if (level < 0) continue;
        bool is_filled = false;
        const bool is_in_time = try_with_share(
            1, [&] { is_filled = arena_.solver.within_effort(kMovesForABox, [&] { fill(length, level); }); });
        if (!is_in_time) break;
        reach = {is_filled ? level : level - 1, reach.is_stalled || !is_filled};
    }
    ++round_;
    sort_by_size(fresh_);
    return std::exchange(fresh_, {});
}

void ListSampler::fill(std::size_t length, int level) {
    if (round_ == 0) {
        std::vector<std::size_t> picks;
        add_every_list(picks, length);
        if (plain_.size() == 1) return;
    }
    for (int i = 0; i < kDrawsForABox; ++i) add_with_neighbours(random_arguments(length, level));
}

/// Of the first list's first box.
void ListSampler::add_every_list(std::vector<std::size_t>& picks, std::size_t length) {
    if (picks.size() == length) {
        std::vector<Value> arguments = random_arguments(length, 0);
        arguments[lists_[0]] = list_of_picks(0, picks);
        add(arguments);
        return;
    }
    const bool ascends = !picks.empty() && is_sorted_list(*coordinate_at(arena_, lists_[0]));
    for (std::size_t pick = ascends ? picks.back() : 0; pick < item_count(0, length, 0); ++pick) {
        picks.push_back(pick);
        add_every_list(picks, length);
        picks.pop_back();
    }
}

/// P positions may be too rare to be drawn, but a winning move leads to one. A near miss then shows what matters there.
void ListSampler::add_with_neighbours(const std::vector<Value>& arguments) {
    const Solved* const drawn = add(arguments);
    if (drawn == nullptr || arena_.question().kind != Question::Outcome || is_true(drawn->truth)) return;
    const std::vector<Value> moves = arena_.solver.winning_moves(drawn->position, Wanted::Any);
    const Value after = moves.empty() ? Value::none() : moves[0].as<Move>().after;
    if (!after.is<Position>() || after.as<Position>().game().signature != arena_.game().signature) return;
    std::vector<Value> near = arena_.arguments_at(after);
    add(near);
    Value& list = near[lists_[below(lists_.size())]];
    if (!list.is<List>() || list.as<List>().items().empty()) return;
    Value& item = mutable_items(list)[below(list.as<List>().items().size())];
    if (!item.is_small()) return;
    item = Value::small(item.as_small() - static_cast<std::int64_t>(1 + below(2)));
    if (item.as_small() >= 0) add(near);
}

/// Null unless it is a position, and a new one. Valid until the next call.
const Solved* ListSampler::add(const std::vector<Value>& arguments) {
    poll_budget();
    const std::optional<Value> position = arena_.position_for(arguments);
    if (!position || seen_.contains(*position)) return nullptr;
    fresh_.push_back(solved(arena_, *position));
    seen_.insert(*position);
    return &fresh_.back();
}

/// One list has this length, and any other is no longer.
std::vector<Value> ListSampler::random_arguments(std::size_t length, int level) {
    std::vector<Value> arguments = plain_;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const ir::Coordinate* const coordinate = coordinate_at(arena_, i);
        if (is_declared_list(coordinate)) continue;
        const std::int64_t span = std::min<std::int64_t>(coordinate == nullptr ? 3 + level : 4 + (1 << level), up_to_);
        std::int64_t value = static_cast<std::int64_t>(below(span + 1));
        if (coordinate == nullptr) value = std::max<std::int64_t>(value, 1);
        if (coordinate != nullptr && coordinate->kind == ir::Coordinate::Kind::Int && below(3) == 0) value = -value;
        std::vector<Value> trial = arguments;
        trial[i] = Value::small(value);
        // Where bounds rule a value out, one near the value that is known to be within them may do.
        if (!is_position(trial)) trial[i] = Value::small(plain_[i].as_small() + value % 2 * (value - 2));
        if (is_position(trial)) arguments = std::move(trial);
    }
    const std::size_t longest = below(lists_.size());
    for (std::size_t list = 0; list < lists_.size(); ++list) {
        std::size_t own = list == longest || below(2) == 0 ? length : below(length + 1);
        if (!allows_unequal_lengths_) own = length;
        arguments[lists_[list]] = list_of_picks(list, random_picks(own, item_count(list, length, level)));
    }
    return arguments;
}

/// Formulas turn on ties, on parity and on order, which lists of independent items would seldom show.
std::vector<std::size_t> ListSampler::random_picks(std::size_t length, std::size_t items) {
    enum Style : std::size_t { kTwoValues, kPairs, kOneParity, kMostlySmall, kAscending, kStyles = 8 };
    const std::size_t style = below(kStyles);
    const std::size_t palette[] = {below(items), below(items)};
    std::vector<std::size_t> picks;
    while (picks.size() < length) {
        std::size_t pick = below(items);
        if (style == kTwoValues) pick = palette[below(2)];
        if (style == kPairs && picks.size() % 2 == 1) pick = picks.back();
        if (style == kOneParity && pick % 2 != palette[0] % 2) pick = pick > 0 ? pick - 1 : 1;
        if (style == kMostlySmall && below(3) > 0) pick = below(std::min<std::size_t>(items, 2));
        picks.push_back(pick);
    }
    if (style == kAscending) std::ranges::sort(picks);
    for (std::size_t i = 1; style == kPairs && palette[0] % 2 == 0 && i < length; ++i) {
        std::swap(picks[i], picks[below(i + 1)]);
    }
    return picks;
}

Value ListSampler::list_of_picks(std::size_t list, const std::vector<std::size_t>& picks) const {
    Value items = make_empty_list(picks.size());
    for (const std::size_t pick : picks) append(items, Value::small(items_[list][pick]));
    return items;
}

std::string describe_sample(const std::vector<Solved>& positions) {
    std::set<std::size_t> lengths;
    for (const Solved& position : positions) {
        for (const Value& argument : position.arguments) {
            if (argument.is<List>()) lengths.insert(argument.as<List>().items().size());
        }
    }
    std::string count = fmt::format("{} small position{}", positions.size(), positions.size() == 1 ? "" : "s");
    if (lengths.empty()) return count;
    return fmt::format("{} with lists of {} to {} items", count, *lengths.begin(), *lengths.rbegin());
}

}  // namespace grundy::proof
