#pragma once

// What all endless sets share: each says where its next member is, and the rest follows from that.

#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/value/collections/endless.h"
#include "runtime/value/numbers/integer.h"

namespace grundy {

/// An endless set that keeps a list of its members, as far as they have been asked for.
class ListedSet : public Endless {
public:
    ListedSet(Shape shape, std::vector<Value> ingredients, bool can_change = false)
        : Endless(shape), can_change(can_change), ingredients_(std::move(ingredients)) {}

    /// An x >= low such that no member lies in [low, x), and x is a member unless it is beyond `high`.
    [[nodiscard]] virtual Integer seek(const Integer& low, const Integer& high) const = 0;
    /// No member is less.
    [[nodiscard]] virtual Integer lower_bound() const = 0;
    /// Grows whenever the members may have changed, and makes the running game depend on what they were made from.
    [[nodiscard]] virtual std::uint64_t edition() const { return 0; }

    [[nodiscard]] bool contains(const Value& item) const final;
    [[nodiscard]] Values members_up_to(const Value& most) const final;
    [[nodiscard]] std::unique_ptr<Cursor> open() const final;
    [[nodiscard]] std::string describe() const override;
    [[nodiscard]] std::uint64_t origin() const final { return static_cast<std::uint64_t>(shape); }
    [[nodiscard]] Values ingredients() const final { return ingredients_; }

    const bool can_change;  // Whether it holds a `sequence`, whose function may read globals.

protected:
    [[nodiscard]] virtual bool has(const Integer& number) const { return seek(number, number) == number; }
    /// Extends the list to hold every member <= most.
    virtual void list_up_to(const Integer& most) const;

    mutable Value listed_ = make_empty_list();
    mutable std::optional<Integer> unlisted_from_;  // Every member below this is listed.

private:
    void forget() const;

    std::vector<Value> ingredients_;
    mutable std::uint64_t listed_edition_ = 0;
    mutable std::size_t last_count_ = 0;
};

/// The least member of `set` in [low, most], or failing that a number beyond `most` below which there is none. Without
/// `most` it searches for as long as it takes. It looks no further ahead than it must.
Integer next_member(const ListedSet& set, Integer low, const std::optional<Integer>& most);

/// The union, intersection or difference of two operands, as an endless set that finds its members when asked. Each
/// operand is a set of ints, an ascending range or an endless set.
Value make_combined_set(Endless::Shape shape, const Value& left, const Value& right);

}  // namespace grundy
