// The options of a `split`.
#include <fmt/core.h>

#include <vector>

#include "base/fail.h"
#include "runtime/solve/graph/options.h"
#include "runtime/value/collections/collections.h"
#include "runtime/value/collections/iterate.h"
#include "runtime/value/numbers/integer.h"
#include "runtime/value/print/print.h"

namespace grundy::solve {
namespace {

class Splitter {
public:
    Splitter(Machine& machine, const Game& game, bool unequal, const std::function<bool(Values)>& visit)
        : machine_(machine), game_(game), gap_(unequal ? 1 : 0), visit_(visit) {}

    bool split(const Integer& rest, const Integer& count) {
        if (count == 0) return rest != 0 || visit_({});
        if (count > rest) return true;
        reserve_memory(count.is_small() ? count.as_small() : Value::kMaxSmall, sizeof(Value));
        piles_.resize(count.as_small());
        return share_out(0, rest, 1);
    }

private:
    /// Shares `rest` among the piles from `first` on, none smaller than `least`.
    bool share_out(std::size_t first, const Integer& rest, const Integer& least) {
        const auto later = static_cast<std::int64_t>(piles_.size() - first - 1);
        if (later == 0) return rest < least || !place(first, rest) || visit_(piles_);
        check_stack();
        const Integer most = (rest - Integer(gap_ * later) * (later + 1) / 2) / (later + 1);
        for (Integer pile = least; pile <= most; pile += 1) {
            poll_budget();
            if (place(first, pile) && !share_out(first + 1, rest - pile, pile + gap_)) return false;
        }
        return true;
    }

    /// False if the pile is out of bounds.
    bool place(std::size_t index, const Integer& pile) {
        piles_[index] = pile.value();
        const bool is_bounded = definition_of(game_).coordinates[0].kind == ir::Coordinate::Kind::Member;
        return !is_bounded || machine_.try_position(game_, {&piles_[index], 1});
    }

    Machine& machine_;
    const Game& game_;
    std::int64_t gap_;
    const std::function<bool(Values)>& visit_;
    std::vector<Value> piles_;
};

Integer pile_count(const Value& count) {
    if (count.is_bool()) return count.as_bool() ? 1 : 0;
    if (!count.is_int() || Integer(count) < 0) {
        fail(fmt::format("`split` needs a number of piles from 0 up, but got {}", brief(count)),
             "write `split 2`, or a set of counts such as `split 0..2`");
    }
    return Integer(count);
}

/// A range may hold far more counts than there are stones, so it is read upwards, and only as far as those go.
Value turned_upwards(const Value& counts) {
    if (!counts.is<Range>() || !is_true(counts)) return counts;
    const auto& range = counts.as<Range>();
    const Integer first(range.first), drop = Integer(0) - Integer(range.step);
    if (drop < 0) return counts;
    const Integer least = first - (first - Integer(range.last)) / drop * drop;
    return make_range(least.value(), range.first, drop.value());
}

}  // namespace

bool for_each_split(Machine& machine, const Game& game, const Value& rest, const Value& counts, bool unequal,
                    const std::function<bool(Values)>& visit) {
    if (!rest.is_int()) fail(fmt::format("`split` needs a pile, but what remains is {}", type_phrase(rest)));
    Splitter splitter(machine, game, unequal, visit);
    if (is_number(counts) || counts.is_none()) return splitter.split(Integer(rest), pile_count(counts));

    const bool is_ascending = is_endless(counts) || counts.kind() == Kind::Set || counts.is<Range>();
    bool goes_on = true;
    for_each_item(is_endless(counts) ? counts : turned_upwards(counts), [&](const Value& item) {
        const Integer count = pile_count(item);
        if (is_ascending && count > Integer(rest)) return false;
        return goes_on = splitter.split(Integer(rest), count);
    });
    return goes_on;
}

}  // namespace grundy::solve
