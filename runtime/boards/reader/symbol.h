#pragma once

// A Symbol is what a slot holds while the rules run on a symbolic board: a value that may depend on the cells.
//
// A diagram could stand for any of them, but one for a whole board would have a leaf for each position. So collections
// and wide ints are kept in parts, each of which depends on a few cells.

#include <algorithm>
#include <memory>
#include <variant>
#include <vector>

#include "runtime/boards/reader/diagrams.h"

namespace grundy::vm {
struct Routine;
}

namespace grundy::boards {

struct Compound;

class Symbol {
public:
    Symbol() = default;
    Symbol(Value constant) : constant_(std::move(constant)) {}
    /// Requires a node that is no leaf.
    explicit Symbol(Node diagram) : diagram_(diagram) {}
    explicit Symbol(Compound compound);

    [[nodiscard]] bool is_constant() const { return !is_diagram() && !is_compound(); }
    [[nodiscard]] bool is_diagram() const { return diagram_ >= 0; }
    [[nodiscard]] bool is_compound() const { return compound_ != nullptr; }
    /// Unset unless it is a constant.
    [[nodiscard]] const Value& constant() const { return constant_; }
    [[nodiscard]] Value take_constant() { return std::move(constant_); }
    [[nodiscard]] Node diagram() const { return diagram_; }
    /// Null unless it is a compound of this type.
    template <class T>
    [[nodiscard]] const T* as() const;
    /// Null also if another symbol shares it.
    template <class T>
    [[nodiscard]] T* as_writable();

    /// A quick test, which symbols that stand for the same may fail.
    [[nodiscard]] bool is_same(const Symbol& other) const {
        return constant_.bits() == other.constant_.bits() && diagram_ == other.diagram_ && compound_ == other.compound_;
    }

private:
    Value constant_ = Value::unset();
    Node diagram_ = -1;
    std::shared_ptr<Compound> compound_;
};

using Symbols = std::vector<Symbol>;

/// An item is there only where its guard holds.
struct Item {
    Node guard;
    Symbol symbol;
};

inline bool are_all_there(const std::vector<Item>& items) {
    return std::ranges::all_of(items, [](const Item& item) { return item.guard == kTrue; });
}

/// A list; a string, whose items are characters; or a set, whose items are plain constants in ascending order.
struct Collection {
    Kind kind;
    std::vector<Item> items = {};
};

/// An int in two's complement, as a condition for each bit.
struct Bits {
    std::vector<Node> low = {};
    Node sign = kFalse;  // All the higher bits.

    [[nodiscard]] Node operator[](std::size_t place) const { return place < low.size() ? low[place] : sign; }
};

/// A function or a generator that has captured something symbolic.
struct Lambda {
    vm::Routine* routine;
    Symbols captures;
};

/// One of two values that have no form in common, such as a board or none.
struct Choice {
    Node condition;
    Symbol yes, no;
};

struct Compound {
    std::variant<Collection, Bits, Lambda, Choice> form;
};

inline Symbol::Symbol(Compound compound) : compound_(std::make_shared<Compound>(std::move(compound))) {}

template <class T>
const T* Symbol::as() const {
    return compound_ ? std::get_if<T>(&compound_->form) : nullptr;
}

template <class T>
T* Symbol::as_writable() {
    return compound_.use_count() == 1 ? std::get_if<T>(&compound_->form) : nullptr;
}

}  // namespace grundy::boards
