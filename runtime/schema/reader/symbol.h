#pragma once

// What a slot holds while code runs on symbols.

#include <memory>
#include <optional>
#include <utility>
#include <variant>
#include <vector>

#include "lang/ir.h"
#include "runtime/schema/schema.h"

namespace grundy::schema {

/// Thrown at code that does not reduce to terms.
struct Unreadable {};

/// A constant, or one of the forms below.
class Symbol {
public:
    struct Form;

    /// Unset.
    Symbol() = default;
    Symbol(Value constant) : constant_(std::move(constant)) {}
    Symbol(const Term& term);
    template <class T>
    static Symbol of(T form);

    [[nodiscard]] bool is_constant() const { return form_ == nullptr; }
    [[nodiscard]] bool is_unset() const { return is_constant() && constant_.is_unset(); }
    /// Unset unless is_constant().
    [[nodiscard]] const Value& constant() const { return constant_; }
    [[nodiscard]] Value take_constant() { return std::move(constant_); }
    /// Null for any other form.
    template <class T>
    [[nodiscard]] const T* as() const;
    [[nodiscard]] bool is_same(const Symbol& other) const {
        return form_ == other.form_ && constant_.bits() == other.constant_.bits();
    }

private:
    Value constant_ = Value::unset();
    std::shared_ptr<const Form> form_;
};

using Symbols = std::vector<Symbol>;

/// What a slot holds when its value depends on the turns of a loop that was not unrolled. Reading it is Unreadable.
struct Untracked {};

/// A list, or a set whose members may coincide. Changing an element is O(1), however long the list is.
struct Items {
    std::shared_ptr<const Symbols> base;
    std::vector<std::pair<std::size_t, Symbol>> edits = {};  // The later ones win.
    bool is_set = false;
};

/// A list coordinate whose elements become axes only as the rules look them up. See long_list.cpp.
struct LongList {
    int coordinate;
    std::vector<Change> edits = {};  // At most one for each axis.
};

/// The result of `enumerate` on a LongList.
struct Enumerated {
    LongList list;
};

/// A range, or those of its members that divide a number or lie in a set such as `fibs`.
struct Stretch {
    Term first;
    std::optional<Term> last;
    Term step;
    std::optional<Term> dividend = {};
    std::optional<Term> set = {};  // A Constant.
};

/// The float that `sqrt` gives for an int which is small enough for it to round as the exact root does.
struct SquareRoot {
    Term floor, ceiling;
};

/// The result of `/`.
struct Ratio {
    Term numerator;
    Integer denominator;  // Positive.
};

/// A string: its pieces as they print, one after another. A piece may be a Constant string.
struct Phrase {
    Terms pieces;
};

struct Choice {
    Term condition;
    Symbol yes, no;
    int depth;
};

struct Closure {
    const ir::Module* module;
    const ir::Function* function;
    Symbols captures;
};

/// `self` in a family whose parameters are symbolic.
struct Self {};

/// A list that a `sorted` coordinate has admitted.
struct Unsorted {
    Symbol list;
};

struct Placed {
    Value game;  // None for Self.
    Symbols coordinates;
};

/// A position or a sum.
struct Positions {
    std::vector<Placed> parts;
};

/// The state of a loop.
struct Iteration {
    Symbol source;
    bool is_amounts = false;
    std::optional<Term> most = {};
};

struct Symbol::Form {
    std::variant<Term, Untracked, Items, LongList, Enumerated, Stretch, SquareRoot, Ratio, Phrase, Choice, Closure,
                 Self, Unsorted, Positions, Iteration>
        value;
};

template <class T>
Symbol Symbol::of(T form) {
    Symbol symbol;
    symbol.form_ = std::make_shared<const Form>(Form{std::move(form)});
    return symbol;
}

template <class T>
const T* Symbol::as() const {
    return form_ ? std::get_if<T>(&form_->value) : nullptr;
}

/// The most items that the reader spells out from a constant.
constexpr std::int64_t kMostItems = 4096;

/// An int or a bool.
bool is_scalar(const Symbol& symbol);
bool is_list(const Symbol& symbol);
bool are_constant(const Symbols& symbols);
bool holds_only_ints(const Value& collection);

/// A constant if all the items are.
Symbol list_of(Symbols items, bool is_set = false);
/// `yes` where the condition holds, else `no`.
Symbol choose(const Term& condition, Symbol yes, Symbol no);
/// The symbol, with a Choice between scalars made into one Term.
/// If it `keeps_types`, a Choice between a bool and an int stays as it is.
Symbol settled(const Symbol& symbol, bool keeps_types = false);

// Each of these throws Unreadable if the symbol is not of its kind.
Term scalar_of(const Symbol& symbol);
Term int_of(const Symbol& symbol);
Ratio ratio_of(const Symbol& symbol);
/// Whether a script takes it as true.
Term truth_of(const Symbol& symbol);
/// Of a list, or of a constant that `for` can go through.
Symbols items_of(const Symbol& symbol);
/// Of a position, a sum or the int 0.
std::vector<Placed> positions_of(const Symbol& symbol);
const Symbol& item_at(const Items& list, const Symbol& index);
Symbol with_item(const Symbol& list, const Symbol& index, Symbol item);

}  // namespace grundy::schema
