#pragma once

#include <memory>

#include "runtime/tables/layout.h"
#include "runtime/value/value.h"

namespace grundy {

/// Gives each coordinate value one word, so that equal values, and only they, have equal words.
///
/// | low bits | the rest |
/// |---|---|
/// | 1 | a small int |
/// | 00 | the number of a value kept in this codec |
/// | 10 | a packed sequence: 4 bits that pick an item width, then the items, then a 1 that ends them |
class KeyCodec {
public:
    KeyCodec();
    ~KeyCodec();

    Word encode(const Value& value) { return value.is_small() ? value.bits() : encode_object(value); }
    [[nodiscard]] Value decode(Word word) const {
        return (word & 1) != 0 ? Value::adopt_bits(word) : decode_object(word);
    }
    /// The word of the list that holds these items, without making the list if it packs.
    Word encode_list(Values items);

private:
    Word encode_object(const Value& value);
    [[nodiscard]] Value decode_object(Word word) const;

    struct Kept;
    std::unique_ptr<Kept> kept_;
};

}  // namespace grundy
