#include "runtime/solve/labelled_moves.h"

#include "runtime/solve/graph/options.h"
#include "runtime/solve/refusals.h"
#include "runtime/solve/two_sides.h"

namespace grundy {

std::vector<Value> moves_labelled(Machine& machine, const Value& position, const Value& label) {
    if (!position.is<ToMove>() && is_partizan(position)) refuse_without_turn(position);
    const Values parts = entries_of(bare_position(position));
    require_addable(parts);
    // Right's moves are the negatives of Left's moves in the negative.
    const bool is_rights = position.is<ToMove>() && position.as<ToMove>().first == Player::Right;
    const auto as_mover_sees = [&](const Value& bare) { return is_rights ? negate_position(bare) : bare; };
    std::vector<Value> found;
    Reads reads;
    const PureScope scope(machine, reads);
    for (std::size_t part = 0; part < parts.size() && found.size() < 2; ++part) {
        poll_budget();
        if (!label.is_none() && !has_label(parts[part].as<Position>().game())) continue;
        solve::for_each_option_labelled(machine, as_mover_sees(parts[part]), label, [&](solve::Option option) {
            option.after = solve::in_ascending_order(as_mover_sees(option.after));
            Value move = solve::move_for(position, part, std::move(option));
            if (found.empty() || !equal(found[0].as<Move>().result(), move.as<Move>().result()))
                found.push_back(std::move(move));
            return found.size() < 2;
        });
    }
    return found;
}

}  // namespace grundy
