// The instructions of games: they admit coordinates, and write moves and verdicts into the schema.

#include <algorithm>
#include <set>

#include "runtime/schema/reader/frame.h"
#include "runtime/value/core/operators.h"

namespace grundy::schema {
namespace {

using CoordinateKind = ir::Coordinate::Kind;

/// An item as a coordinate holds it.
Term admitted_term(const Symbol& symbol) {
    const Value& value = symbol.constant();
    if (value.is_none() || value.kind() == Kind::String) return Term(value);
    if (value.kind() == Kind::List || value.kind() == Kind::Set) return Term(exact_key(value, "a coordinate"));
    return int_of(symbol);
}

/// Whether a coordinate may hold this symbol, which is no scalar. The items of a list are checked when it is offered.
bool is_admitted_as_it_is(const Trace& trace, const Symbol& symbol) {
    const Value& value = symbol.constant();
    if (is_list(symbol) || symbol.as<LongList>() != nullptr || value.is_none() || value.kind() == Kind::String)
        return true;
    if (value.kind() == Kind::Set) return holds_only_ints(value);
    const auto is_it = [&](const Symbol& coordinate) { return coordinate.is_same(symbol); };
    return value.kind() != Kind::Rational && std::ranges::any_of(trace.coordinates, is_it);
}

/// Collects what differs between the position being read and the next.
class ChangeList {
public:
    explicit ChangeList(const Site& site) : site_(site), trace_(site.trace) {}

    std::vector<Change> of(std::span<const Symbol> coordinates) && {
        int first_axis = 0;
        for (std::size_t i = 0; i < coordinates.size(); ++i) {
            if (!coordinates[i].is_same(trace_.coordinates[i])) add_coordinate(i, first_axis, coordinates[i]);
            first_axis += trace_.schema.shapes[i].is_indexed ? 1 : trace_.schema.shapes[i].length;
        }
        std::ranges::sort(changes_, {}, &Change::axis);
        return std::move(changes_);
    }

private:
    void add_coordinate(std::size_t coordinate, int axis, const Symbol& symbol) {
        const Shape& shape = trace_.schema.shapes[coordinate];
        if (!shape.row_lengths.empty()) return add_rows(trace_.coordinates[coordinate], axis, symbol);
        if (shape.kind == Shape::Kind::List) {
            const auto* unsorted = symbol.as<Unsorted>();
            return add_list(trace_.coordinates[coordinate], axis, unsorted != nullptr ? unsorted->list : symbol);
        }
        if (shape.kind == Shape::Kind::Int) return add_int(axis, int_of(symbol));
        const Term value = admitted_term(symbol);
        if (value != Term(shape.value)) changes_.push_back({axis, value});
    }

    void add_rows(const Symbol& old, int axis, const Symbol& list) {
        if (!is_list(list)) throw Unreadable();
        const Symbols before = items_of(old), after = items_of(list);
        if (before.size() != after.size()) throw Unreadable();
        for (std::size_t row = 0; row < before.size(); ++row) {
            if (!after[row].is_same(before[row])) add_list(before[row], axis, after[row]);
            if (const auto* items = before[row].as<Items>()) axis += static_cast<int>(items->base->size());
        }
    }

    void add_list(const Symbol& old, int axis, const Symbol& list) {
        if (const auto* indexed = old.as<LongList>()) {
            const auto* edited = list.as<LongList>();
            if (edited == nullptr || edited->coordinate != indexed->coordinate) throw Unreadable();
            for (const auto& [element, value] : edited->edits) add_element(element, value);
            return;
        }
        const Items *before = old.as<Items>(), *after = list.as<Items>();
        if (before == nullptr || !is_list(list)) throw Unreadable();
        if (after != nullptr && after->base == before->base) {
            std::set<std::int64_t> offsets;
            for (const auto& edit : after->edits) offsets.insert(static_cast<std::int64_t>(edit.first));
            for (const std::int64_t i : offsets) add_element(axis + i, item_at(*after, Value::small(i)));
            return;
        }
        const Symbols items = items_of(list);
        if (items.size() != before->base->size()) throw Unreadable();
        trace_.spend(std::ssize(items) / 4);
        for (int i = 0; i < std::ssize(items); ++i) {
            if (!items[i].is_same((*before->base)[i])) add_element(axis + i, items[i]);
        }
    }

    void add_element(int axis, const Symbol& item) {
        site_.fails_if(at_most(int_of(item), -1));
        add_int(axis, int_of(item));
    }

    void add_int(int axis, const Term& value) {
        if (value != Term::axis(axis)) changes_.push_back({axis, value});
    }

    const Site& site_;
    Trace& trace_;
    std::vector<Change> changes_;
};

bool is_this_game(const Trace& trace, const Placed& part) {
    return part.game.is_none() || &part.game.as<Game>() == trace.game;
}

/// A constructor accepts a negative bookkeeping coordinate, which the schema does not describe, so that is a hazard.
void check_bookkeeping(const Site& site, const Placed& part) {
    const auto& coordinates = definition_of(*site.trace.game).coordinates;
    for (std::size_t i = 0; i < coordinates.size(); ++i) {
        if (coordinates[i].kind == CoordinateKind::Bookkeeping && is_scalar(part.coordinates[i])) {
            site.fails_if(at_most(int_of(part.coordinates[i]), -1));
        }
    }
}

void describe_leave(const Site& site, const std::vector<Placed>& parts, MoveSchema& move) {
    for (const Placed& part : parts) {
        if (is_this_game(site.trace, part)) check_bookkeeping(site, part);
    }
    if (parts.size() == 1 && is_this_game(site.trace, parts[0])) {
        move.changes = ChangeList(site).of(parts[0].coordinates);
        return;
    }
    move.kind = MoveSchema::Kind::Leave;
    for (const Placed& part : parts) {
        Terms axes;
        for (const Symbol& coordinate : part.coordinates) axes.push_back(int_of(coordinate));
        move.parts.push_back({is_this_game(site.trace, part) ? Value::none() : part.game, std::move(axes)});
    }
}

void describe_label(const Symbol& label, MoveSchema& move) {
    if (const auto* phrase = label.as<Phrase>()) {
        move.label = phrase->pieces;
        move.label_form = MoveSchema::LabelForm::Text;
        return;
    }
    const bool has_items = !label.is_constant() && is_list(label);
    if (has_items) move.label_form = MoveSchema::LabelForm::List;
    for (const Symbol& item : has_items ? items_of(label) : Symbols{label}) {
        move.label.push_back(item.is_constant() ? Term(item.is_unset() ? Value::none() : item.constant())
                                                : scalar_of(item));
    }
}

}  // namespace

void Frame::admit(const Instruction& instruction) {
    const CoordinateKind kind = definition_of(game_of(trace_, callee_)).coordinates[instruction.detail].kind;
    Symbol symbol = operand(instruction, 0);
    if (kind == CoordinateKind::Sorted) {
        if (!is_list(symbol) && symbol.as<LongList>() == nullptr) throw Unreadable();
        symbol = Symbol::of(Unsorted{symbol});
    } else if (is_scalar(symbol)) {
        const Term number = int_of(symbol);
        if (kind == CoordinateKind::Pile) jump_if(at_most(number, -1), instruction.target);
        if (kind == CoordinateKind::Bookkeeping && function_.kind == ir::Function::Kind::Rules) {
            site().fails_if(at_most(number, -1));
        }
        symbol = number;
    } else if (kind == CoordinateKind::Int || !is_admitted_as_it_is(trace_, symbol)) {
        throw Unreadable();
    }
    if (is_live_) state_.slots[instruction.out] = std::move(symbol);
}

void Frame::make_position(const Instruction& instruction) {
    const Value game = callee_.is_constant() ? callee_.constant() : Value::none();
    finish(Symbol::of(Positions{{{game, operands(instruction)}}}));
}

void Frame::offer(const Instruction& instruction) {
    constexpr std::int64_t kStepsForAMove = 20, kStepsToTheNextMove = 50'000;
    trace_.spend(kStepsForAMove + std::ssize(state_.path));
    const Symbols in = operands(instruction);
    const std::size_t count = trace_.coordinates.size();
    MoveSchema move;
    move.variables = trace_.variables;
    move.guard = state_.path;
    if (instruction.op == ir::Op::Offer) {
        if (instruction.detail == 1) throw Unreadable();  // In a schema, the turn always passes.
        move.changes = ChangeList(site()).of(std::span(in).first(count));
        if (in.size() > count && !in[count].is_unset()) move.gain = int_of(in[count]);
    } else if (instruction.op == ir::Op::OfferLeave) {
        describe_leave(site(), positions_of(in[0]), move);
    } else {
        if (!in[1].is_constant()) throw Unreadable();
        move.kind = MoveSchema::Kind::Split;
        move.rest = int_of(in[0]);
        move.counts = in[1].constant();
        move.unequal = instruction.detail == 1;
    }
    if (trace_.reading.labels) describe_label(in.back(), move);
    if (!trace_.reading.take_move) return trace_.schema.moves.push_back(std::move(move));
    // A loop with a Variable is unrolled next. So no move that is handed out is ever taken back.
    if (!move.variables.empty() || !trace_.reading.take_move(trace_.schema, move)) throw Unreadable();
    trace_.steps_left += kStepsToTheNextMove;
}

void Frame::give_verdict(ir::Verdict verdict) {
    if (trace_.loops_in_any_order > 0) throw Unreadable();
    trace_.schema.verdicts.push_back({all_of(state_.path), verdict});
    is_live_ = false;
}

}  // namespace grundy::schema
