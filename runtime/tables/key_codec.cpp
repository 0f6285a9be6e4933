#include "runtime/tables/key_codec.h"

#include <array>
#include <bit>
#include <string>
#include <vector>

#include "runtime/tables/hash_table.h"
#include "runtime/value/collections.h"
#include "runtime/value/list.h"
#include "runtime/value/operators.h"

namespace grundy {
namespace {

constexpr Word kPackedTag = 2;
constexpr int kTagBits = 2, kHeaderBits = 6;
constexpr std::size_t kItemBits = 64 - kHeaderBits - 1;

// The item width of each format: first those of lists, then of strings, then of the bit mask of a set. A value takes
// the narrowest that holds its items, so it has only one word.
constexpr std::array<int, 16> kItemWidths = {1, 2, 3, 4, 5, 6, 7, 9, 11, 14, 19, 28, 1, 2, 4, 1};
constexpr unsigned kFirstStringFormat = 12, kSetFormat = 15;

/// kNoWord if the items fit none of the formats [format, end). `all_bits` is the union of their bits.
template <class ItemAt>
Word pack(unsigned format, unsigned end, std::uint64_t all_bits, std::size_t count, ItemAt item_at) {
    while (format < end && all_bits >> kItemWidths[format] != 0) ++format;
    if (format == end || count * kItemWidths[format] > kItemBits) return kNoWord;
    Word items = 1;
    while (count > 0) items = items << kItemWidths[format] | item_at(--count);
    return items << kHeaderBits | format << kTagBits | kPackedTag;
}

Word pack_list(Values items) {
    if (items.size() > kItemBits) return kNoWord;
    std::uint64_t any = 0, all = 1;
    for (const Value& item : items) any |= item.bits(), all &= item.bits();
    if (all == 0) return kNoWord;
    return pack(0, kFirstStringFormat, any >> 1, items.size(), [&](std::size_t i) { return items[i].bits() >> 1; });
}

Word pack_set(Values members) {
    Word mask = 0;
    for (const Value& member : members) {
        if (!member.is_small() || static_cast<std::size_t>(member.as_small()) >= kItemBits) return kNoWord;
        mask |= Word{1} << member.as_small();
    }
    return pack(kSetFormat, kSetFormat + 1, 1, std::bit_width(mask), [&](std::size_t i) { return mask >> i & 1; });
}

}  // namespace

struct KeyCodec::Kept {
    /// A game's strings use few characters, so their bytes are numbered as they turn up.
    Word pack_string(std::string_view text) {
        if (text.size() > kItemBits) return kNoWord;
        std::uint64_t any = 0;
        for (const unsigned char byte : text) {
            if (letter_numbers[byte] == 0) {
                letters += static_cast<char>(byte);
                letter_numbers[byte] = letters.size();
            }
            any |= letter_numbers[byte] - 1U;
        }
        return pack(kFirstStringFormat, kSetFormat, any, text.size(),
                    [&](std::size_t i) { return letter_numbers[static_cast<unsigned char>(text[i])] - 1U; });
    }

    Word keep(const Value& value) {
        // Unequal values with the same hash take the following hashes.
        for (Word key = hash(value) | 1;; key += 2) {
            const Cell number = numbers.get(&key);
            if (number == kUnknownCell) {
                if (values.size() == values.capacity()) reserve_memory(values.size(), 2 * sizeof(Value));
                values.push_back(value);
                numbers.insert(&key, values.size());
                return values.size() << kTagBits;
            }
            if (equal(values[number - 1], value)) return number << kTagBits;
        }
    }

    std::vector<Value> values;  // Numbered from 1.
    HashTable numbers{1};
    std::string letters;
    std::array<std::uint16_t, 256> letter_numbers{};  // From 1.
};

KeyCodec::KeyCodec() : kept_(std::make_unique<Kept>()) {}
KeyCodec::~KeyCodec() = default;

Word KeyCodec::encode_list(Values items) {
    const Word packed = pack_list(items);
    return packed != kNoWord ? packed : kept_->keep(make_list(items));
}

Word KeyCodec::encode_object(const Value& value) {
    Word packed = kNoWord;
    switch (value.kind()) {
        case Kind::List: packed = pack_list(value.as<List>().items()); break;
        case Kind::String: packed = kept_->pack_string(string_text(value)); break;
        case Kind::Set: packed = pack_set(set_members(value)); break;
        default: break;
    }
    return packed != kNoWord ? packed : kept_->keep(value);
}

Value KeyCodec::decode_object(Word word) const {
    if ((word & kPackedTag) == 0) return kept_->values[(word >> kTagBits) - 1];
    const unsigned format = word >> kTagBits & 15;
    const int width = kItemWidths[format];
    const Word items = word >> kHeaderBits;
    const std::size_t count = (std::bit_width(items) - 1) / width;
    const auto item_at = [&](std::size_t i) { return items >> i * width & ((Word{1} << width) - 1); };

    if (format < kFirstStringFormat) {
        Value list = make_empty_list(count);
        for (std::size_t i = 0; i < count; ++i) append(list, Value::small(item_at(i)));
        return list;
    }
    if (format == kSetFormat) {
        Value set = make_set();
        for (std::size_t i = 0; i < count; ++i) {
            if (item_at(i) != 0) set_insert(set, Value::small(i));
        }
        return set;
    }
    std::string text;
    for (std::size_t i = 0; i < count; ++i) text += kept_->letters[item_at(i)];
    return make_string(text);
}

}  // namespace grundy
