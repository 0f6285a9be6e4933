#include "runtime/value/collections/iterate.h"

#include <fmt/core.h>

#include "base/fail.h"
#include "runtime/value/collections/endless.h"
#include "runtime/value/collections/key_table.h"
#include "runtime/value/collections/range.h"
#include "runtime/value/collections/string_object.h"
#include "runtime/value/core/bulk_work.h"
#include "runtime/value/core/callable.h"
#include "runtime/value/print/print.h"

namespace grundy {
namespace {

/// While it holds the collection, any change to that is made to a copy.
class ItemCursor : public Cursor {
public:
    ItemCursor(Value collection, Values items) : collection_(std::move(collection)), rest_(items) {}

    bool next(Value& item) override {
        if (rest_.empty()) return false;
        ++bulk_work;
        item = rest_.front();
        rest_ = rest_.subspan(1);
        return true;
    }

private:
    Value collection_;
    Values rest_;
};

class CharacterCursor : public Cursor {
public:
    explicit CharacterCursor(Value string) : string_(std::move(string)), rest_(string_text(string_)) {}

    bool next(Value& item) override {
        if (rest_.empty()) return false;
        const std::size_t size = skip_characters(rest_, 0, 1);
        item = make_string(rest_.substr(0, size));
        rest_.remove_prefix(size);
        return true;
    }

private:
    Value string_;
    std::string_view rest_;
};

class RangeCursor : public Cursor {
public:
    explicit RangeCursor(const Range& range) : next_(range.first), step_(range.step), last_(range.last) {}

    bool next(Value& item) override {
        if (!last_.is_none() && (step_ > 0 ? next_ > Integer(last_) : next_ < Integer(last_))) return false;
        item = next_.value();
        next_ += step_;
        return true;
    }

private:
    Integer next_;
    Integer step_;
    Value last_;
};

}  // namespace

std::unique_ptr<Cursor> open_cursor(const Value& iterable) {
    switch (iterable.kind()) {
        case Kind::List: return std::make_unique<ItemCursor>(iterable, iterable.as<List>().items());
        case Kind::Set:
        case Kind::Map:
            if (const KeyOrder* order = iterable.as<KeyTable>().order()) return order->open();
            return std::make_unique<ItemCursor>(iterable, iterable.as<KeyTable>().keys());
        case Kind::String: return std::make_unique<CharacterCursor>(iterable);
        case Kind::Range: return std::make_unique<RangeCursor>(iterable.as<Range>());
        case Kind::Endless: return iterable.as<Endless>().open();
        case Kind::Generator: return iterable.as<Generator>().open();
        default: fail(fmt::format("expected a collection, not {}", described(iterable)), collection_help(iterable));
    }
}

bool is_endless(const Value& value) {
    return value.is<Endless>() || (value.is<Range>() && value.as<Range>().last.is_none());
}

void require_finite(const Value& value) {
    if (is_endless(value)) fail(fmt::format("{} is endless", brief(value)), collection_help(value));
}

std::string collection_help(const Value& value) {
    if (is_endless(value)) return "`first(n, s)` lists its first members, and `s & (1..n)` keeps those up to n";
    switch (value.kind()) {
        case Kind::None: return "a function that ends without `return` gives none";
        case Kind::Int:
        case Kind::BigInt: return "`0..<n` counts from 0, `1..n` from 1, and `str(n)` gives the digits";
        case Kind::Set: return "`list(s)` gives its members in ascending order";
        case Kind::Function:
        case Kind::Game: return "a call takes round brackets, as in `f(x)`";
        case Kind::Generator: return "square brackets around it make a list";
        case Kind::Position:
            return "a coordinate is read by its name, as in `p.n`; `parts(p)` lists the parts of a sum";
        case Kind::Sum:
        case Kind::Misere: return "`parts(p)` lists the positions of a sum";
        case Kind::Move: return "a move has the fields `part`, `before`, `after`, `result` and `label`";
        default: return {};
    }
}

Value to_list(const Value& iterable) {
    if (iterable.is<List>()) return iterable;
    if (iterable.kind() == Kind::Set) return make_list(set_members(iterable));
    require_finite(iterable);
    const bool is_sized = iterable.is<Range>() || iterable.is<String>();
    Value list = make_empty_list(is_sized ? size_to_allocate(Integer(length(iterable))) : 0);
    for_each_item(iterable, [&](const Value& item) { append(list, item); });
    return list;
}

std::size_t size_to_allocate(const Integer& count) {
    if (count < 0) return 0;
    return count.is_small() ? count.as_small() : Value::kMaxSmall;
}

void visit_generated_items(const Value& generator, ItemVisitor visitor) { generator.as<Generator>().for_each(visitor); }

}  // namespace grundy
