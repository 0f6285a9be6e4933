#include "runtime/shortcuts/splitting/split_table.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <string>
#include <vector>

namespace grundy::splitting {
namespace {

/// The digit before the point is for taking nothing.
SplitRule octal(std::string code, bool unequal = false) {
    std::erase(code, '.');
    SplitRule rule;
    for (Pile amount = 0; amount < std::ssize(code); ++amount) {
        for (int parts = 0; parts <= 2; ++parts) {
            if ((code[amount] - '0') >> parts & 1)
                rule.push_back({.least = amount, .parts = parts, .unequal = unequal});
        }
    }
    return rule;
}

/// The definition: the mex over every move. It reads the smaller piles' values from the table under test.
class Definition {
public:
    Definition(const SplitTable& table, Pile count) : rule_(table.rule()) {
        for (Pile pile = 0; pile < count; ++pile) values_.push_back(table[pile]);
        seen_.resize(2 * *std::max_element(values_.begin(), values_.end()) + 2);
    }

    Nimber value_of(Pile pile) {
        std::fill(seen_.begin(), seen_.end(), 0);
        for (const Cut& cut : rule_) {
            for (Pile taken = cut.least; taken <= std::min(cut.most, pile); taken += cut.step) {
                mark(pile - taken, cut.parts, 1, cut.unequal, 0);
            }
        }
        return std::find(seen_.begin(), seen_.end(), 0) - seen_.begin();
    }

private:
    void mark(Pile total, int parts, Pile least, bool unequal, Nimber sum) {
        if (parts == 0 && total == 0) seen_[sum] = 1;
        if (parts == 1 && total >= least) seen_[sum ^ values_[total]] = 1;
        for (Pile part = least; parts == 2 && 2 * part + unequal <= total; ++part) {
            seen_[sum ^ values_[part] ^ values_[total - part]] = 1;
        }
        for (Pile part = least; parts > 2 && part * parts <= total; ++part) {
            mark(total - part, parts - 1, part + unequal, unequal, sum ^ values_[part]);
        }
    }

    SplitRule rule_;
    std::vector<Nimber> values_;
    std::vector<char> seen_;
};

void expect_definition_holds(const SplitRule& rule, Pile count, Pile stride = 1) {
    SplitTable table(rule);
    table.grow_to(count);
    Definition definition(table, count);
    for (Pile pile = 0; pile < count; pile += stride) ASSERT_EQ(table[pile], definition.value_of(pile)) << pile;
}

TEST(SplitTable, AgreesWithTheDefinitionOnRandomRules) {
    std::mt19937 random(4);
    for (int round = 0; round < 400; ++round) {
        SCOPED_TRACE(round);
        const bool is_general = round % 2 == 0;
        SplitRule rule(1 + random() % 4);
        for (Cut& cut : rule) {
            cut.parts = random() % (is_general ? 5 : 3);
            cut.least = random() % 4 + (cut.parts < 2 ? 1 : 0);
            cut.step = 1 + random() % 3;
            cut.most = is_general && random() % 4 == 0 ? kEndless : cut.least + random() % 2 * (random() % 9);
            cut.unequal = random() % 3 == 0;
        }
        expect_definition_holds(rule, is_general ? 60 : 500);
    }
}

// Long enough for several filters. Between them: a sparse space, none, one that needs the pile's parity, and two cuts.
TEST(SplitTable, AgreesWithTheDefinitionOnLongTables) {
    for (const char* code : {"0.6", "0.007", "0.106", "0.104", "0.16", "0.376", "0.644", "4.045"}) {
        SCOPED_TRACE(code);
        expect_definition_holds(octal(code), 20'000, 7);
    }
    expect_definition_holds(octal("4.", true), 36'000, 3);
    expect_definition_holds(octal("0.64", true), 20'000, 7);
}

TEST(SplitTable, HoldsValuesOfEveryWidth) {
    PileValues values;
    const std::vector<Nimber> pushed = {0, 255, 7, 256, 65535, 65536, 1};
    for (const Nimber value : pushed) {
        values.push_back(value);
        for (Pile pile = 0; pile < values.size(); ++pile) ASSERT_EQ(values[pile], pushed[pile]);
    }
    EXPECT_EQ(values.find_split(splits_of(7, false), 7 ^ 65536), 2);
    EXPECT_EQ(values.find_split(splits_of(7, false), 7), 0);
}

TEST(GuySmith, ProvesPublishedPeriodsFromJustEnoughPiles) {
    const struct {
        const char* code;
        Pile period, start, most_taken;
    } games[] = {{"0.77", 12, 71, 2}, {"0.07", 34, 53, 2}, {"0.156", 349, 3479, 3}, {"0.127", 4, 46578, 3}};
    for (const auto& game : games) {
        const Pile needed = 2 * (game.start + game.period) + game.most_taken;
        SplitTable table(octal(game.code));
        EXPECT_FALSE(table.find_period(needed - 1));
        const std::optional<ProvedPeriod> found = table.find_period(needed);
        ASSERT_TRUE(found);
        EXPECT_EQ(found->period, game.period);
        EXPECT_EQ(found->start, game.start);
        EXPECT_FALSE(table.find_period(needed - 1));
    }
}

TEST(GuySmith, WaitsForAMoveThatStartsLate) {
    SplitRule rule = octal("0.77");
    rule.push_back({.least = 1000, .parts = 2});
    EXPECT_FALSE(SplitTable(rule).find_period(900));
    expect_definition_holds(rule, 3000);
}

}  // namespace
}  // namespace grundy::splitting
