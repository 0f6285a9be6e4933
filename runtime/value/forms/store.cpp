// How forms are held: each once.

#include "runtime/value/forms/store.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/budget.h"
#include "base/diagnostic.h"
#include "runtime/value/forms/total_order.h"
#include "runtime/value/print/print.h"

namespace grundy::forms {
namespace {

constexpr std::int64_t kMostNimberOptions = 1 << 24;

const Form* copy_of_options(std::pmr::memory_resource& arena, Forms lefts, Forms rights) {
    const std::size_t count = std::max<std::size_t>(lefts.size() + rights.size(), 1);
    auto* const copy = static_cast<Form*>(arena.allocate(count * sizeof(Form), alignof(Form)));
    std::copy(rights.begin(), rights.end(), std::copy(lefts.begin(), lefts.end(), copy));
    return copy;
}

/// Where a form is filed if another has its key already.
std::uint64_t next_key(std::uint64_t key) { return stirred(key) | 1; }

}  // namespace

std::size_t Store::PartsHash::operator()(const NumberUpStar& parts) const {
    std::uint64_t state = parts.number.exponent();
    for (const Integer* part : {&parts.number.numerator(), &parts.ups, &parts.nimber}) {
        state = stirred(stirred(state) + (part->is_small() ? part->value().bits() : hash(part->value())));
    }
    return state;
}

Store::Store() {
    number(0);
    nodes_.push({});
    summaries_.push({});
    keep(kDraft);
}

Store::~Store() = default;

/// Makes room for its node, so that adding that cannot fail.
Form Store::next_form() {
    if (nodes_.size() == kMostForms) throw Error(Failure::Size, "this needs over a billion different values");
    nodes_.make_room(1);
    summaries_.make_room(1);
    return static_cast<Form>(nodes_.size());
}

Form Store::closed(const NumberUpStar& parts) {
    if (const auto known = closed_forms_.find(parts); known != closed_forms_.end()) return known->second;
    poll_budget();
    Node made;
    const bool is_number = parts.ups == 0 && parts.nimber == 0;
    const float rough = parts.number.rounded();
    made.fingerprint = PartsHash()(parts);
    // Each move of an up changes the last bit of the nimber.
    if (parts.nimber < kTooRemote / 2) made.remote = (parts.nimber.as_small() | 1) + 1;
    if (!is_number) made.stops.fill(number(parts.number));
    const Form form = next_form();
    if (is_number) made.stops.fill(form);
    made.parts = &closed_forms_.emplace(parts, form).first->first;
    nodes_.push(made);
    summaries_.push({rough, rough, Form::Zero, true, is_number});
    return form;
}

Integer Store::remote_nimber(Form g) const {
    if (node(g).remote != kTooRemote) return node(g).remote;
    throw Error(Failure::Size, "a nimber inside this value has too many options to go through");
}

Store::Sides Store::options_of_closed(const NumberUpStar& parts) {
    const auto& [x, ups, size] = parts;
    Sides sides;
    if (ups != 0) {
        const Player leader = ups > 0 ? Player::Left : Player::Right;
        const NumberUpStar reduced{x, ups - sign_of_player(leader), size ^ 1};
        sides.of(leader) = {number(x)};
        sides.of(opponent_of(leader)) = {closed(reduced)};
        if (reduced.ups == 0 && size == 1) sides.of(leader).push_back(closed({x, 0, 1}));
    } else if (size != 0) {
        if (size > kMostNimberOptions) {
            throw Error(Failure::Size, fmt::format("*{} has too many options to go through", brief(size.value())));
        }
        reserve_memory(size.as_small(), 2 * sizeof(Node));
        for (std::int64_t smaller = 0; smaller < size; ++smaller) sides.lefts.push_back(closed({x, 0, smaller}));
        sides.rights = sides.lefts;
    } else {
        const Dyadic step(1, x.exponent());
        if (x > 0 || !x.is_integer()) sides.lefts = {number(x - step)};
        if (x < 0 || !x.is_integer()) sides.rights = {number(x + step)};
    }
    return sides;
}

void Store::spell_out(Form g) {
    const Sides sides = options_of_closed(*node(g).parts);
    node(g).options = copy_of_options(*arena_, sides.lefts, sides.rights);
    node(g).lefts = sides.lefts.size();
    node(g).rights = sides.rights.size();
}

std::optional<Form> Store::stop_after(Player player, Forms options) {
    std::optional<Form> best;
    for (const Form option : options) {
        const Form stop = stop_form(opponent_of(player), option);
        if (!best || !is_no_better(player, stop, *best)) best = stop;
    }
    return best;
}

/// Requires a game that is not a number, and so has options on both sides. The caller says where those are kept.
Store::Node Store::node_with(const Sides& sides) {
    Node made;
    made.lefts = sides.lefts.size();
    made.rights = sides.rights.size();
    made.stops = {stop_after(Player::Left, sides.lefts).value(), stop_after(Player::Right, sides.rights).value()};
    return made;
}

std::optional<Form> Store::look_up(Sides& sides, std::uint64_t& key) const {
    std::array<std::uint64_t, 2> sums{};
    for (const Player player : kPlayers) {
        std::sort(sides.of(player).begin(), sides.of(player).end());
        for (const Form option : sides.of(player)) sums[player == Player::Left] += stirred(node(option).fingerprint);
    }
    for (key = next_key(stirred(sums[0]) + sums[1]);; key = next_key(key)) {
        const std::optional<Form> found = by_fingerprint_.find(key);
        if (!found) return std::nullopt;
        const Node& known = node(*found);
        if (std::ranges::equal(sides.lefts, Forms(known.options, known.lefts)) &&
            std::ranges::equal(sides.rights, Forms(known.options + known.lefts, known.rights))) {
            return found;
        }
    }
}

Form Store::intern(Sides& sides) {
    std::uint64_t key = 0;
    if (const std::optional<Form> known = look_up(sides, key)) return *known;
    Node made = node_with(sides);
    made.fingerprint = key;
    made.options = copy_of_options(*arena_, sides.lefts, sides.rights);
    made.remote = 0;
    for (const Form option : Forms(made.options, made.lefts + made.rights)) {
        made.remote = std::max(made.remote, node(option).remote);
    }
    const Form form = next_form();
    by_fingerprint_.put(key, form);
    nodes_.push(made);
    summaries_.push(summary_of(made));
    return form;
}

void Store::forget_unused() {
    comparisons_ = {};
    sums_ = {};
    ordinal_sums_ = {};
    // A form's options and stops are older than it is, unless it is closed. All that can throw comes first.
    Buffer<Node> nodes;
    nodes.push(nodes_.begin(), kept_);
    Buffer<Summary> summaries;
    summaries.push(summaries_.begin(), kept_);
    for (Summary& kept : summaries) kept.negative = Form::Zero;
    auto arena = std::make_unique<Arena>();
    FormTable by_fingerprint;
    for (Node& kept : nodes) {
        const auto form = static_cast<Form>(&kept - nodes.begin());
        const Form* const options = std::exchange(kept.options, nullptr);
        if (kept.parts != nullptr || form == kDraft) continue;
        kept.options = copy_of_options(*arena, {options, kept.lefts}, {options + kept.lefts, kept.rights});
        by_fingerprint.put(kept.fingerprint, form);
    }
    std::erase_if(closed_forms_, [&](const auto& entry) { return static_cast<std::size_t>(entry.second) >= kept_; });
    nodes_ = std::move(nodes);
    summaries_ = std::move(summaries);
    arena_ = std::move(arena);
    by_fingerprint_ = std::move(by_fingerprint);
}

int Store::compare(Form g, Form h) {
    if (g == h) return 0;
    if (!total_order_) total_order_ = std::make_unique<TotalOrder>(*this);
    return total_order_->is_before(g, h) ? -1 : 1;
}

bool Store::is_written_before(Form g, Form h) const {
    const Node &a = node(g), &b = node(h);
    if (a.parts != nullptr && b.parts != nullptr) {
        const auto key = [](const NumberUpStar& parts) {
            return std::tuple(parts.number, std::max(parts.ups, -parts.ups), -parts.ups, parts.nimber);
        };
        return key(*a.parts) < key(*b.parts);
    }
    const auto key = [&](Form form, const Node& known) {
        return std::tuple(known.parts == nullptr, summary(form).left_stop, summary(form).right_stop,
                          known.lefts + known.rights, known.fingerprint);
    };
    return key(g, a) < key(h, b);
}

}  // namespace grundy::forms
