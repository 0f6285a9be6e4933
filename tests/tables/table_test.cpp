#include "runtime/tables/table.h"

#include <gtest/gtest.h>

#include <map>
#include <random>
#include <vector>

#include "runtime/tables/mex.h"

namespace grundy {
namespace {

TEST(Table, AgreesWithAMapHoweverTheKeysAreSpread) {
    std::mt19937_64 random(1);
    for (int round = 0; round < 60; ++round) {
        const std::size_t width = round % 10 == 9 ? kMaxDenseAxes + 1 : 1 + round % 3;
        const std::int64_t spread = std::int64_t{3} << random() % 20, centre = round % 2 * -1'000'000'007LL;
        Table table(width);
        std::map<std::vector<Word>, Cell> expected;
        for (int step = 0; step < 2000; ++step) {
            std::vector<Word> key(width);
            for (Word& word : key) {
                const bool is_outlier = random() % 500 == 0 || (step == 0 && round % 4 == 0);
                word = is_outlier ? random() | 2 : int_word(centre + random() % spread);
            }
            ASSERT_EQ(with_width(width, [&](auto known) { return table.get<known>(key.data()); }), expected[key]);
            const Cell cell = random() >> (63 - step / 40);
            table.set(key.data(), expected[key] = cell);
        }
        for (const auto& [key, cell] : expected) ASSERT_EQ(table.get(key.data()), cell) << "round " << round;
    }
}

TEST(Table, KeepsAFullGridInNarrowDenseCells) {
    Table table(2);
    for (std::int64_t a = 0; a < 200; ++a) {
        for (std::int64_t b = 0; b < 200; ++b) table.set(std::array{int_word(a), int_word(b)}.data(), sg_cell(a ^ 5));
    }
    EXPECT_TRUE(table.is_mostly_dense());
    EXPECT_EQ(table.view().cell_bytes, 1);
    table.set(std::array{int_word(3), int_word(4)}.data(), 70'000);
    EXPECT_EQ(table.view().cell_bytes, 4);
    EXPECT_EQ(table.get(std::array{int_word(199), int_word(7)}.data()), sg_cell(199 ^ 5));
}

TEST(Table, HashesSparseKeys) {
    Table table(1);
    for (std::int64_t i = 0; i < 1000; ++i) table.set(std::array{int_word(i * i * i * 1009)}.data(), kWinCell);
    EXPECT_FALSE(table.is_mostly_dense());
}

TEST(Locator, PointsAtADenseCell) {
    Table table(3);
    Box box(3);
    box.low = {2, 0, 5};
    box.high = {9, 4, 30};
    ASSERT_TRUE(table.cover(box));
    const std::vector key{int_word(7), int_word(3), int_word(21)};
    table.set(key.data(), 4242);
    EXPECT_EQ(*static_cast<const std::uint16_t*>(table.locator().address_of(key.data(), 3)), 4242);
}

TEST(Locator, PointsWhereAHashedKeyBelongs) {
    for (const std::vector<Word>& key : {std::vector<Word>{1234}, {1234, 56}}) {
        HashTable table(key.size(), 5000);
        table.insert(key.data(), kWinCell);
        EXPECT_EQ(static_cast<const Word*>(table.locator().address_of(key.data(), key.size()))[key.size()], kWinCell);
    }
}

TEST(Cells, ScoresReadBack) {
    for (const std::int64_t score : {0L, 1L, -1L, 127L, -128L, kMaxCellScore - 1, 1 - kMaxCellScore}) {
        EXPECT_EQ(score_in(score_cell(score)), score);
        EXPECT_GE(score_cell(score), kFirstAnswer);
        EXPECT_LT(score_cell(score), kBoxedScore);
    }
}

TEST(Mex, FindsEachGapOnBothSidesOfTheMask) {
    Mex mex;
    for (std::uint64_t gap = 200; gap-- > 0;) {
        mex.start(200);
        for (std::uint64_t number = 0; number < 200; ++number) mex.add(number == gap ? 1'000'000 : number);
        ASSERT_EQ(mex.least_missing(), gap);
    }
}

}  // namespace
}  // namespace grundy
