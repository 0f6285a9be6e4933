#include "runtime/boards/reader/symbolic_board.h"

#include <algorithm>

#include "base/budget.h"
#include "runtime/boards/reader/bits.h"
#include "runtime/boards/reader/collections.h"
#include "runtime/value/core/operators.h"

namespace grundy::boards {
namespace {

constexpr int kMostCubesOfOffer = 256, kMostCubesOfVerdict = 4096;

[[noreturn]] void refuse_new_shape() { throw Unreadable{"changes the shape of the board"}; }

std::int64_t number_in(const Value& value) { return value.is_small() ? value.as_small() : value.as_bool() ? 1 : 0; }

}  // namespace

SymbolicBoard::SymbolicBoard(Trace& trace, const Layout& layout, const Reading& reading, int side, MoveTable& table)
    : trace_(trace), layout_(layout), reading_(reading), side_(side), table_(table), contents_(layout.cells.size()) {
    for (const Field& field : layout.fields) coordinates_.push_back(symbol_for(field));
    table.strays.resize(layout.fields.size());
    const auto is_int = [](const Field& field) { return field.kind <= Field::Kind::Bits; };
    trace.is_arithmetic = std::ranges::all_of(layout.fields, is_int);
}

Symbol SymbolicBoard::symbol_for(const Field& field) {
    if (field.kind == Field::Kind::Fixed) return field.fixed;
    if (field.is_single) return row_symbol(field, 0, 1).as<Collection>()->items[0].symbol;
    if (field.kind == Field::Kind::Items) {
        if (field.row_sizes.empty()) return row_symbol(field, 0, field.size);
        Collection rows{Kind::List};
        for (int first = 0; const int size : field.row_sizes) {
            rows.items.push_back({kTrue, row_symbol(field, first, size)});
            first += size;
        }
        return Symbol(Compound{std::move(rows)});
    }
    Bits bits;
    for (const int cell : field.cells) bits.low.push_back(contents_[cell] = trace_.test({cell, only(1)}));
    if (field.kind == Field::Kind::Bits) return Symbol(Compound{std::move(bits)});
    Collection set{Kind::Set};
    for (int place = 0; place < field.size; ++place) set.items.push_back({bits[place], field.members[place]});
    return Symbol(Compound{std::move(set)});
}

Symbol SymbolicBoard::row_symbol(const Field& field, int first, int size) {
    Diagrams::Children states{};
    std::ranges::transform(field.states, states.begin(), [&](const Value& state) { return trace_.leaf(state); });
    Collection row{field.is_text ? Kind::String : Kind::List};
    for (const int cell : std::span(field.cells).subspan(first, size)) {
        row.items.push_back({kTrue, trace_.symbol_of(contents_[cell] = trace_.branch(cell, states))});
    }
    return Symbol(Compound{std::move(row)});
}

void SymbolicBoard::finish(ir::Verdict verdict) {
    std::vector<Finish>& finishes = table_.finishes;
    if (finishes.empty() || finishes.back().verdict != verdict || finishes.back().side != side_) {
        finishes.push_back({verdict, side_, {}});
    }
    for (Cube& cube : trace_.cover(trace_.path, kMostCubesOfVerdict)) finishes.back().cubes.push_back(std::move(cube));
}

void SymbolicBoard::offer(std::span<const Symbol> next, const Symbol& gain, Span span) {
    if (trace_.is_arithmetic && !layout_.cells.empty()) throw Unreadable{"takes the coordinates as numbers"};
    for (const Symbol& coordinate : next) {
        if (coordinate.as<Choice>() == nullptr) continue;
        trace_.by_cases(coordinate, [&](const Symbol& one) {
            Symbols chosen(next.begin(), next.end());
            chosen[&coordinate - next.data()] = one;
            offer(chosen, gain, span);
            return Symbol();
        });
        return;
    }
    writes_.clear();
    strays_ = kFalse;
    for (int coordinate = 0; coordinate < std::ssize(next); ++coordinate) {
        const Field::Kind kind = layout_.fields[coordinate].kind;
        if (kind == Field::Kind::Bits) write_bits(coordinate, next[coordinate]);
        if (kind == Field::Kind::Members) write_members(coordinate, next[coordinate]);
        if (kind == Field::Kind::Items) write_items(coordinate, next[coordinate]);
    }
    trace_.add_hazard(strays_);
    if (trace_.implies(trace_.path, strays_)) return;

    if (covered_ != trace_.path) cover_ = trace_.cover(covered_ = trace_.path, kMostCubesOfOffer);
    move_.side = side_;
    move_.span = span;
    const Node gains = gain.is_constant() && gain.constant().is_unset() ? kFalse : trace_.diagram_of(gain);
    int cubes_left = kMostCubesOfOffer;
    for (const Cube& tests : cover_) emit(tests, gains, cubes_left);
}

bool SymbolicBoard::strays_if(Node condition) {
    if (condition == kFalse || !trace_.is_possible(condition)) return false;
    strays_ = trace_.either(strays_, condition);
    return true;
}

void SymbolicBoard::write(int cell, Node state) {
    if (state != contents_[cell]) writes_.push_back({cell, state});
}

void SymbolicBoard::write_bits(int coordinate, const Symbol& next) {
    const Field& field = layout_.fields[coordinate];
    const std::optional<Bits> bits = as_bits(trace_, next);
    if (!bits) refuse_new_shape();
    // Most bits stay as they were, and a block of those is quick to compare.
    constexpr int kBlock = 16;
    const std::vector<Node>& old = coordinates_[coordinate].as<Bits>()->low;
    const auto common = static_cast<int>(std::min(old.size(), bits->low.size()));
    for (int first = 0; first < field.size; first += kBlock) {
        if (first + kBlock <= common && std::equal(&old[first], &old[first] + kBlock, &bits->low[first])) continue;
        for (int place = first; place < std::min(first + kBlock, field.size); ++place)
            write(field.cells[place], (*bits)[place]);
    }
    strays_if(bits->sign);
    int& needed = table_.strays[coordinate].bits;
    for (int place = field.size; place < std::ssize(bits->low); ++place) {
        if (strays_if(bits->low[place])) needed = std::max(needed, place + 1);
    }
}

void SymbolicBoard::write_members(int coordinate, const Symbol& next) {
    const Field& field = layout_.fields[coordinate];
    std::optional<Collection> made;
    const Collection* set = next.as<Collection>();
    if (set == nullptr && (made = as_collection(trace_, next))) set = &*made;
    if (set == nullptr || set->kind != Kind::Set) refuse_new_shape();
    int place = 0;
    for (const auto& [guard, symbol] : set->items) {
        const Value& member = symbol.constant();
        if (place < field.size && field.members[place].bits() == member.bits()) {
            write(field.cells[place++], guard);
            continue;
        }
        while (place < field.size && compare(field.members[place], member) < 0) write(field.cells[place++], kFalse);
        if (place < field.size && equal(field.members[place], member)) {
            write(field.cells[place++], guard);
        } else if (strays_if(guard)) {
            table_.strays[coordinate].values.push_back(member);
        }
    }
    while (place < field.size) write(field.cells[place++], kFalse);
}

void SymbolicBoard::write_items(int coordinate, const Symbol& next) {
    const Field& field = layout_.fields[coordinate];
    if (field.is_single) return write_row(coordinate, symbol_of({Kind::List, {{kTrue, next}}}), 0, 1);
    if (field.row_sizes.empty()) return write_row(coordinate, next, 0, field.size);
    const std::optional<Collection> rows = as_settled(trace_, next);
    if (!rows || rows->kind != Kind::List || rows->items.size() != field.row_sizes.size()) refuse_new_shape();
    const std::vector<Item>& old_rows = coordinates_[coordinate].as<Collection>()->items;
    for (int row = 0, first = 0; row < std::ssize(old_rows); first += field.row_sizes[row++]) {
        const Symbol& items = rows->items[row].symbol;
        if (!items.is_same(old_rows[row].symbol)) write_row(coordinate, items, first, field.row_sizes[row]);
    }
}

void SymbolicBoard::write_row(int coordinate, const Symbol& row, int first, int size) {
    const Field& field = layout_.fields[coordinate];
    std::optional<Collection> made;
    const Collection* items = row.as<Collection>();
    if (items == nullptr || !are_all_there(items->items)) {
        made = as_settled(trace_, row);
        items = made ? &*made : nullptr;
    }
    if (items == nullptr || items->kind != (field.is_text ? Kind::String : Kind::List) ||
        std::ssize(items->items) != size) {
        refuse_new_shape();
    }
    for (int place = 0; place < size; ++place) {
        const int cell = field.cells[first + place];
        const Symbol& symbol = items->items[place].symbol;
        const Node item = symbol.is_diagram() ? symbol.diagram() : trace_.diagram_of(symbol);
        if (item == contents_[cell]) continue;
        const Node state = trace_.map(item, [&](Node leaf) {
            const std::optional<int> known = find_sorted(field.states, trace_.value(leaf));
            if (!known && strays_if(trace_.where_leaf(item, leaf))) {
                table_.strays[coordinate].values.push_back(trace_.value(leaf));
            }
            return trace_.leaf(Value::small(known.value_or(0)));
        });
        writes_.push_back({cell, state});
    }
}

std::optional<int> SymbolicBoard::add_change(const Write& write) {
    const Node node = trace_.under(write.state, move_.tests);
    if (!trace_.is_leaf(node) && trace_.cell_of(node) != write.cell) return trace_.cell_of(node);
    const StateSet allowed = allowed_by(move_.tests, write.cell, trace_.state_count(write.cell));
    Change change{write.cell, {}};
    bool changes = false;
    for (int state = 0; state < kMostStates; ++state) {
        change.to[state] = state;
        if (!has_state(allowed, state)) continue;
        const Node next = trace_.is_leaf(node) ? node : trace_.child(node, state);
        if (!trace_.is_leaf(next)) return trace_.cell_of(next);
        change.to[state] = number_in(trace_.value(next));
        changes |= change.to[state] != state;
    }
    if (changes) move_.changes.push_back(change);
    return std::nullopt;
}

/// Where a new state or the gain depends on some other cell, there is a move for each state of that cell.
void SymbolicBoard::emit(const Cube& tests, Node gain, int& cubes_left) {
    move_.tests = tests;
    move_.changes.clear();
    gain = trace_.under(gain, tests);
    std::optional<int> open = trace_.is_leaf(gain) ? std::nullopt : std::optional(trace_.cell_of(gain));
    for (auto write = writes_.begin(); !open && write != writes_.end(); ++write) open = add_change(*write);
    if (open) {
        const StateSet allowed = allowed_by(tests, *open, trace_.state_count(*open));
        Cube narrower = tests;
        for (int state = 0; state < kMostStates; ++state) {
            if (!has_state(allowed, state)) continue;
            set_test(narrower, {*open, only(state)});
            emit(narrower, gain, cubes_left);
        }
        return;
    }
    if (--cubes_left < 0) throw Unreadable();
    constexpr std::int64_t kLargestGain = 1 << 30;
    const Value gained = trace_.value(gain);
    if ((!gained.is_small() && !gained.is_bool()) || std::abs(number_in(gained)) > kLargestGain) {
        throw Unreadable{"has a gain that is no small int"};
    }
    move_.gain = number_in(gained);
    if (reading_.visit) {
        if (!reading_.visit(move_)) throw Unreadable{"is not of the kind that was sought"};
        return;
    }
    if (table_.moves.size() == table_.moves.capacity()) reserve_memory(table_.moves.size(), 4 * sizeof(LocalMove));
    table_.moves.push_back(move_);
}

}  // namespace grundy::boards
