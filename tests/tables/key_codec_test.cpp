#include "runtime/tables/key_codec.h"

#include <gtest/gtest.h>

#include <map>
#include <random>

#include "runtime/value/collections.h"
#include "runtime/value/list.h"
#include "runtime/value/operators.h"
#include "runtime/value/print.h"

namespace grundy {
namespace {

Value random_coordinate(std::mt19937_64& random) {
    const std::size_t size = random() % (random() % 2 == 0 ? 5 : 64);
    const std::uint64_t most = std::uint64_t{2} << random() % (random() % 2 == 0 ? 6 : 62);
    std::vector<Value> items;
    std::string text;
    for (std::size_t i = 0; i < size; ++i) {
        items.push_back(Value::integer(static_cast<std::int64_t>(random() % most) - (random() % 99 == 0 ? 3 : 0)));
        text += random() % 99 == 0 ? "石" : std::string(1, static_cast<char>('a' + random() % most % 26));
    }
    switch (random() % 4) {
        case 0: return make_string(text);
        case 1: return make_set(items);
        case 2: return items.empty() ? Value::none() : items[0];
        default: return make_list(items);
    }
}

TEST(KeyCodec, GivesEachValueOneWordOfItsOwn) {
    std::mt19937_64 random(2);
    KeyCodec codec;
    std::map<Value, Word, ValueOrder> words;
    for (int round = 0; round < 20'000; ++round) {
        const Value value = random_coordinate(random);
        const Word word = codec.encode(value);
        ASSERT_NE(word, kNoWord);
        ASSERT_EQ(words.try_emplace(value, word).first->second, word) << brief(value);
        if (value.is<List>()) {
            ASSERT_EQ(codec.encode_list(value.as<List>().items()), word);
        }
    }
    for (const auto& [value, word] : words) ASSERT_TRUE(equal(codec.decode(word), value)) << brief(value);
}

TEST(KeyCodec, UnpacksSequencesOfAnyLengthIntoTheRoomGiven) {
    KeyCodec codec;
    std::vector<Value> items, room(100);
    std::string text;
    const auto starts_room = [&] { return std::equal(items.begin(), items.end(), room.begin(), ValueEqual{}); };
    for (std::size_t size = 0; size <= room.size(); ++size) {
        const Word list = codec.encode_list(items), string = codec.encode_text(items);
        ASSERT_EQ(string, codec.encode(make_string(text)));
        ASSERT_EQ(codec.decode_list(list, room), size);
        ASSERT_TRUE(starts_room());
        room.assign(room.size(), Value::none());
        ASSERT_EQ(codec.decode_text(string, room), size);
        ASSERT_TRUE(starts_room());
        ASSERT_FALSE(codec.decode_text(list, room) || codec.decode_list(string, room));
        text += static_cast<char>('a' + size / 4);
        items.push_back(Value::small(text.back()));
    }
    EXPECT_FALSE(codec.decode_list(codec.encode_list(items), room));
    EXPECT_FALSE(codec.decode_text(codec.encode(make_string("石")), room));
    EXPECT_FALSE(codec.decode_list(codec.encode(make_list(std::array{Value::none()})), room));
    EXPECT_FALSE(codec.decode_list(int_word(3), room));
}

}  // namespace
}  // namespace grundy
