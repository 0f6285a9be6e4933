#include "runtime/tables/key_codec.h"

#include <new>
#include <string>

#include "runtime/tables/packing.h"
#include "runtime/tables/word_pool.h"
#include "runtime/value/collections.h"
#include "runtime/value/list.h"
#include "runtime/value/operators.h"

namespace grundy {
namespace {

using packing::Sequence;
using packing::Shape;

constexpr Word kLongTag = 4;
constexpr int kKeptTagBits = 3;

Word pack_set(Values members) {
    Word mask = 0;
    for (const Value& member : members) {
        if (!member.is_small() || static_cast<std::size_t>(member.as_small()) >= packing::kItemBits) return kNoWord;
        mask |= Word{1} << member.as_small();
    }
    return packing::pack_short<Shape::Set>(1, std::bit_width(mask), [&](std::size_t i) { return mask >> i & 1; });
}

}  // namespace

struct KeyCodec::Kept {
    template <Shape kShape, class ItemAt>
    Word pack(std::uint64_t all_bits, std::size_t count, ItemAt item_at) {
        const Word word = packing::pack_short<kShape>(all_bits, count, item_at);
        return word != kNoWord ? word : keep_long(kShape, count, item_at);
    }

    template <class ItemAt>
    [[gnu::noinline]] Word keep_long(Shape shape, std::size_t count, ItemAt item_at) {
        packing::pack_long(shape, count, item_at, run);
        return long_sequences.place_of(run) << kKeptTagBits | kLongTag;
    }

    /// kNoWord unless all are small ints.
    Word pack_list(Values items) {
        std::uint64_t any = 0, all = 1;
        for (const Value& item : items) any |= item.bits(), all &= item.bits();
        if (all == 0) return kNoWord;
        return pack<Shape::List>(any >> 1, items.size(), [items](std::size_t i) { return items[i].as_small(); });
    }

    /// A game's strings use few characters, so their bytes are numbered as they turn up.
    template <class ByteAt>
    Word pack_text(std::size_t count, ByteAt byte_at) {
        std::uint64_t any = 0;
        for (std::size_t i = 0; i < count; ++i) {
            const auto byte = static_cast<unsigned char>(byte_at(i));
            if (letter_numbers[byte] == 0) {
                letters += static_cast<char>(byte);
                letter_numbers[byte] = letters.size();
            }
            any |= letter_numbers[byte] - 1U;
        }
        return pack<Shape::Text>(any, count, [this, byte_at](std::size_t i) {
            return letter_numbers[static_cast<unsigned char>(byte_at(i))] - 1;
        });
    }

    Word keep(const Value& value) {
        // Unequal values with the same hash take the following hashes.
        for (Word key = hash(value) | 1;; key += 2) {
            const Cell number = numbers.get(&key);
            if (number == kUnknownCell) {
                if (values.size() == values.capacity()) reserve_memory(values.size(), 2 * sizeof(Value));
                values.push_back(value);
                numbers.insert(&key, values.size());
                return values.size() << kKeptTagBits;
            }
            if (equal(values[number - 1], value)) return number << kKeptTagBits;
        }
    }

    [[nodiscard]] std::optional<Sequence> sequence_in(Word word) const {
        if ((word & 3) == packing::kShortTag) return Sequence(word);
        if ((word & 7) == kLongTag) return Sequence(long_sequences.at(word >> kKeptTagBits));
        return std::nullopt;
    }

    [[nodiscard]] Value value_of(const Sequence& sequence) const {
        if (sequence.shape() == Shape::List) {
            Value list = make_empty_list(sequence.size());
            sequence.for_each([&](std::size_t, std::int64_t item) { append(list, Value::small(item)); });
            return list;
        }
        if (sequence.shape() == Shape::Set) {
            Value set = make_set();
            sequence.for_each([&](std::int64_t member, std::int64_t bit) {
                if (bit != 0) set_insert(set, Value::small(member));
            });
            return set;
        }
        std::string text(sequence.size(), '\0');
        sequence.for_each([&](std::size_t i, std::int64_t number) { text[i] = letters[number]; });
        return make_string(text);
    }

    std::vector<Value> values;  // Numbered from 1.
    HashTable numbers{1};
    WordPool long_sequences;
    std::vector<Word> run;
    // The long sequence decoded last. Moves often hand it on unchanged, which then costs nothing.
    Word last_word = kNoWord;
    Value last_value = Value::unset();
    std::string letters;
    std::array<std::uint16_t, 256> letter_numbers{};  // From 1.
};

KeyCodec::KeyCodec() : kept_(std::make_unique<Kept>()) {}
KeyCodec::~KeyCodec() = default;

Word KeyCodec::encode_list(Values items) {
    const Word packed = kept_->pack_list(items);
    return packed != kNoWord ? packed : kept_->keep(make_list(items));
}

Word KeyCodec::encode_text(Values codes) {
    return kept_->pack_text(codes.size(), [codes](std::size_t i) { return codes[i].as_small(); });
}

const std::uint16_t* KeyCodec::letter_numbers() const { return kept_->letter_numbers.data(); }

Word KeyCodec::encode_object(const Value& value) {
    if (value.bits() == kept_->last_value.bits()) return kept_->last_word;
    if (value.kind() == Kind::String) {
        const std::string_view text = string_text(value);
        return kept_->pack_text(text.size(), [text](std::size_t i) { return text[i]; });
    }
    const Word packed = value.is<List>()            ? kept_->pack_list(value.as<List>().items())
                        : value.kind() == Kind::Set ? pack_set(set_members(value))
                                                    : kNoWord;
    return packed != kNoWord ? packed : kept_->keep(value);
}

Value KeyCodec::decode_object(Word word) const {
    if (word == kept_->last_word) return kept_->last_value;
    const std::optional<Sequence> sequence = kept_->sequence_in(word);
    if (!sequence) return kept_->values[(word >> kKeptTagBits) - 1];
    Value value = kept_->value_of(*sequence);
    if ((word & 7) == kLongTag) {
        kept_->last_word = word;
        kept_->last_value = value;
    }
    return value;
}

std::optional<std::size_t> KeyCodec::decode_list(Word word, std::span<Value> room) const {
    const std::optional<Sequence> sequence = kept_->sequence_in(word);
    if (!sequence || sequence->shape() != Shape::List || sequence->size() > room.size()) return std::nullopt;
    sequence->for_each([&](std::size_t i, std::int64_t item) { new (&room[i]) Value(Value::small(item)); });
    return sequence->size();
}

std::optional<std::size_t> KeyCodec::decode_text(Word word, std::span<Value> room) const {
    const std::optional<Sequence> sequence = kept_->sequence_in(word);
    if (!sequence || sequence->shape() != Shape::Text || sequence->size() > room.size()) return std::nullopt;
    unsigned all_bits = 0;
    sequence->for_each([&](std::size_t i, std::int64_t number) {
        const auto byte = static_cast<unsigned char>(kept_->letters[number]);
        all_bits |= byte;
        new (&room[i]) Value(Value::small(byte));
    });
    return all_bits < 0x80 ? std::optional(sequence->size()) : std::nullopt;
}

}  // namespace grundy
