#include <gmock/gmock.h>

#include "tests/lang/compile.h"
#include "tests/lang/ir_printer.h"

namespace grundy {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string ir_of(std::string_view code) {
    const Compilation compiled(code);
    return compiled.module ? ir::to_text(*compiled.module, kTestLibrary) : compiled.report;
}

TEST(Lowering, ATakeIsALoopOverAmounts) {
    EXPECT_THAT(ir_of("game G(n) { take t in 1..3 if t != 2 }"), HasSubstr(R"(rules G
  0  s2 = MakeRange 1, 3, 1
  1  s3 = BeginAmounts s2!, n
  2  t = Next s3 -> 9
  3  s6 = NotEqual t, 2
  4  JumpIfFalse s6! -> 8
  5  s6 = Subtract n, t!
  6  s6 = Admit[0] s6! -> 8
  7  Offer s6!, _, _
  8  Loop -> 2
  9  Return none
)"));
}

TEST(LastUse, LetsAListGrowInPlace) {
    EXPECT_THAT(ir_of("fn f(xs) { for i in 1..9 { xs += [i] }; return xs }"), HasSubstr("xs = Add xs!, "));
}

TEST(LastUse, SparesWhatALaterRoundOrBranchReads) {
    EXPECT_THAT(ir_of("fn f(xs) { while 1 { print(xs) } }"), Not(HasSubstr("xs!")));
    EXPECT_THAT(ir_of("fn f(xs, c) { print(xs); if c { return xs } }"), HasSubstr("Call print, xs\n"));
    EXPECT_THAT(ir_of("fn f(xs) = xs + xs"), HasSubstr("Add xs, xs\n"));
}

TEST(LastUse, SparesCapturesAndCoordinates) {
    EXPECT_THAT(ir_of("fn f(k) = x => x + k"), HasSubstr("Add x!, k\n"));
    EXPECT_THAT(ir_of("game G(m)(n) { move n - m }"), HasSubstr("Subtract n, m\n"));
}

TEST(LastUse, WorksBeyondSixtyFourSlots) {
    std::string code = "fn f() {\n";
    for (int index = 0; index < 200; ++index) code += "v" + std::to_string(index) + " = 1\n";
    EXPECT_THAT(ir_of(code + "x = v63 + v64; x += v64 + v199 }"),
                testing::AllOf(HasSubstr("Add v63!, v64\n"), HasSubstr("Add v64!, v199!\n")));
}

TEST(Lowering, ChecksOnlyLocalsThatMayBeUnset) {
    EXPECT_THAT(ir_of("fn f(c) { if c { x = 1 }; return x }"), HasSubstr("x = Copy x?"));
    EXPECT_THAT(ir_of("fn f(c) { for x in c { }; return x }"), HasSubstr("x = Copy x?"));
    for (const char* code : {"fn f(c) { if c { x = 1 } else { x = 2 }; return x }",
                             "fn f(c) { if c { x = 1 } else { return 0 }; return x }",
                             "fn f(c) { while true { x = 1; break }; return x }"}) {
        EXPECT_THAT(ir_of(code), Not(HasSubstr("?"))) << code;
    }
}

TEST(Compiler, AFailureLeavesTheNamesAsTheyWere) {
    Compilation session("a = 1", CompileMode::Repl);
    session.add("b = 2; nonsense", CompileMode::Repl);
    session.add("a + b", CompileMode::Repl);
    EXPECT_THAT(session.report, HasSubstr("unknown name `b`"));
}

TEST(Compiler, AScriptHidesLibraryNamesWithGlobalsOfItsOwn) {
    Compilation session("fn f() = 1", CompileMode::Library);
    session.add("fn f() = 2", CompileMode::Script);
    EXPECT_THAT(*session.module->global_names, testing::ElementsAre("f", "f"));
    EXPECT_EQ(session.module->definitions.at(0).global, 1);
}

TEST(Compiler, DescribesParamsResultsAndRules) {
    const Compilation compiled(R"(param n; param code = "0.7"; result r = 1; if n { result r = 2 }; result s = 3
                                  game G(m)(a, b: int, c: 1.., xs: sorted, v: any, k = 0) { take 1 gain 1 })");
    const ir::Module& module = *compiled.module;
    EXPECT_FALSE(module.params.at(0).has_default);
    EXPECT_TRUE(module.params.at(1).default_is_string);
    EXPECT_THAT(module.results, testing::ElementsAre("r", "s"));
    EXPECT_FALSE(module.has_print);
    using enum ir::Coordinate::Kind;
    std::vector<ir::Coordinate::Kind> kinds;
    for (const ir::Coordinate& coordinate : module.games.at(0).coordinates) kinds.push_back(coordinate.kind);
    EXPECT_THAT(kinds, testing::ElementsAre(Pile, Int, Member, Sorted, Any, Bookkeeping));
    EXPECT_NE(module.games[0].gain.file, nullptr);
    EXPECT_EQ(module.games[0].verdict.file, nullptr);
}

}  // namespace
}  // namespace grundy
