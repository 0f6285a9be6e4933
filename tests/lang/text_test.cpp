#include "lang/text.h"

#include <gmock/gmock.h>

#include "lang/suggest.h"
#include "tests/lang/compile.h"

namespace grundy {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

TEST(DecodeText, DropsTheMarkAndUnifiesLineEnds) {
    EXPECT_EQ(decode_text("\xEF\xBB\xBFx\r\ny\rz\n\r\r\n"), "x\ny\nz\n\n\n");
    EXPECT_EQ(decode_text(""), "");
}

TEST(DecodeText, ReadsUtf16InBothOrders) {
    EXPECT_EQ(decode_text("\xFF\xFEx\0\xF3\x77\r\0\n\0\x3D\xD8\x00\xDE"s), "x石\n😀");
    EXPECT_EQ(decode_text("\xFE\xFF\0x\x77\xF3\xD8\x3D\xDE\x00"s), "x石😀");
}

TEST(DecodeText, ReplacesBrokenUtf16) { EXPECT_EQ(decode_text("\xFF\xFE\x3D\xD8x\0y"s), "\uFFFDx\uFFFD"); }

TEST(SourceText, BadBytesAreToleratedOnlyInComments) {
    EXPECT_EQ(Compilation("x = 1  # \xCA\xAF\xD7\xD3\xFF\n").report, "");
    EXPECT_THAT(Compilation("x = \"\xD7\xD3\"").report, HasSubstr("1:6: error: this is not UTF-8"));
    EXPECT_THAT(Compilation("x\0 \0=\0"s).report, HasSubstr("UTF-16 with a byte-order mark"));
}

TEST(SourceText, WideSpacesAreSpaces) { EXPECT_EQ(Compilation("x\u00A0=\u30001").report, ""); }

TEST(SourceText, HasASizeLimit) {
    EXPECT_THAT(Compilation(std::string(kMaxScriptBytes + 1, ' ')).report, HasSubstr("64 MiB"));
}

TEST(NearestName, ForgivesSlipsButNotOtherWords) {
    const std::vector<std::string> names = {"outcome", "winning_moves", "Nim", "n", "len"};
    EXPECT_EQ(nearest_name("outcom", names), "outcome");
    EXPECT_EQ(nearest_name("otucome", names), "outcome");
    EXPECT_EQ(nearest_name("winningMoves", names), "winning_moves");
    EXPECT_EQ(nearest_name("nim", names), "Nim");
    EXPECT_EQ(nearest_name("x", names), std::nullopt);
    EXPECT_EQ(nearest_name("banana", names), std::nullopt);
}

TEST(Render, MarksThePlaceUnderWideCharactersAndTabs) {
    EXPECT_EQ(Compilation("石子 = 1\n\tprint(石子, outcom)").report,
              "t.game:2:12: error: unknown name `outcom`\n"
              "    2 |  print(石子, outcom)\n"
              "      |              ^~~~~~\n"
              "help: did you mean `outcome`?\n");
}

TEST(Render, ShowsOnlyPartOfALongLine) {
    const std::string report =
        Compilation("x = [" + repeated("1, ", 5000) + "y, " + repeated("1, ", 5000) + "]").report;
    EXPECT_THAT(report, HasSubstr("1, y, 1"));
    EXPECT_LT(report.size(), 400);
}

TEST(Render, KeepsControlCharactersFromTheTerminal) {
    const Diagnostic diagnostic{Severity::Error, {}, "a\x1b[2J\nb", "", {"c\a"}};
    EXPECT_EQ(render(diagnostic, false), "error: a\uFFFD[2J\nb\nnote: c\uFFFD\n");
    EXPECT_THAT(render(diagnostic, true), HasSubstr("\x1b[1;31merror:\x1b[0m"));
}

}  // namespace
}  // namespace grundy
