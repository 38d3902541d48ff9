#include "engine/report/outcome.hpp"
#include "tests/end-to-end/support/tiny_project.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

TEST(SwitchingOff, DirectivesAndSettingsKeepMutantsInTheReportWithTheirReasons) {
  const TinyProject project;
  project.add_test("check");
  project.add_code("int tally(int);\nint marked(int a) { return a * 3; } // cmutate:equivalent: a is 0");
  project.add_code(
      "int by_pattern(int a) { a = a + 1; return 0; }\nint tally(int a) { return tally(a - 1); }");
  project.write(".cmutate.yml",
                "schema_version: 1\nmutation:\n  ignore_patterns: '^a ='\n  ignore_calls: ['tal*']\n");
  const Words run = {"run", "--operators", "arithmetic", "--min-score", "0"};
  EXPECT_THAT(call_cmutate(project, run).output, Not(HasSubstr("a is 0")));

  const std::string shown = call_cmutate(project, {"report", "--show-disabled"}).output;
  EXPECT_THAT(shown, HasSubstr("note: equivalent: marked by cmutate:equivalent: a is 0"));
  EXPECT_THAT(shown, HasSubstr("note: ignored: its statement matches '^a =' of ignore_patterns"));
  EXPECT_THAT(shown, HasSubstr("note: ignored: in tally, which ignore_calls names as 'tal*'"));

  project.add_code("// cmutate:disable-end");
  const ProcessResult refused = call_cmutate(project, run);
  EXPECT_EQ(refused.code, 2);
  EXPECT_THAT(refused.errors,
              testing::ContainsRegex("src/calc.c:[0-9]+: this cmutate:disable-end ends no region"));
}

TEST(SwitchingOff, APatternThatIsNotValidIsRefusedWithItsLine) {
  const TinyProject project;
  project.write(".cmutate.yml", "mutation:\n  ignore_patterns: ['(open']\n");
  const ProcessResult refused = call_cmutate(project, {"run"});
  EXPECT_EQ(refused.code, 2);
  EXPECT_THAT(refused.errors,
              testing::AllOf(HasSubstr(".cmutate.yml:2"), HasSubstr("ignore_patterns"), HasSubstr("(open")));
}

class DetectEquivalent : public testing::TestWithParam<Toolchain> {};

TEST_P(DetectEquivalent, ClaimsOnlyWhatNoTestCouldKill) {
  const TinyProject project;
  project.add_code("int idle(int a) { int unused = a + 1; return a; }");
  project.add_code("static inline int in_line(int a) { int unused = a + 1; return a; }");
  project.add_code("int calls_it(int a) { return in_line(a); }");
  // An optimiser would drop the division, which traps for 0.
  project.add_code("int traps(int a) { int unused = 6 * a; return a; }");
  project.add_test("check", "int idle(int), calls_it(int), traps(int);\n"
                            "int main(void) { return !(gap(2, 1) && idle(1) && calls_it(1) && traps(1)); }");
  project.configure(GetParam());
  const Words options = {"--operators", "arithmetic", "--detect-equivalent"};
  const Verdicts expected = {{"sum", "no-coverage"}, {"gap", "survived"},     {"unused", "no-coverage"},
                             {"idle", "equivalent"}, {"in_line", "survived"}, {"traps", "survived"}};
  EXPECT_EQ(verdicts_by_function(mutate(project, options)), expected);
  const Results again = mutate(project, options);
  EXPECT_EQ(verdicts_by_function(again), expected);
  EXPECT_EQ(again.work.test_runs, 0U);
  EXPECT_EQ(verdicts_by_function(mutate(project, {"--operators", "arithmetic"})).at("idle"), "survived");
}

INSTANTIATE_TEST_SUITE_P(Compilers, DetectEquivalent, testing::Values(gcc, clang),
                         [](const auto& instance) { return instance.param.name; });

TEST(DetectEquivalents, LeavesASourceAloneThatATestIncludes) {
  const TinyProject project;
  project.add_code("static int hidden(int a) { return a + 1; }");
  project.write("tests/inside.c", "#include \"../src/calc.c\"\nint main(void) { return hidden(5) == 0; }");
  project.add_cmake("add_executable(inside tests/inside.c)\nadd_test(NAME inside COMMAND inside)");
  EXPECT_EQ(verdicts_by_function(mutate(project, {"--operators", "arithmetic", "--detect-equivalent"}))
                .at("hidden"),
            "survived");
}

TEST(DetectEquivalents, MindsTargetsThatTheChosenTestsDoNotNeed) {
  const TinyProject project;
  project.add_code("#ifndef EXTRA\n#define EXTRA 0\n#endif\nint more(int a) { return a + EXTRA; }");
  project.add_test("small", "int more(int);\nint main(void) { return more(1) != 1; }");
  project.add_cmake("add_library(larger src/calc.c)\ntarget_compile_definitions(larger PRIVATE EXTRA=2)");
  const Words options = {"--operators", "arithmetic", "--detect-equivalent", "--tests", "small"};
  EXPECT_EQ(verdicts_by_function(mutate(project, options)).at("more"), "survived");
}

TEST(PseudoTested, FunctionsWhoseWholeBodyCanGoAreNamedInTheSummary) {
  const TinyProject project;
  project.add_code("int seen;\nvoid touch(int a) { seen += a; seen *= 2; }");
  project.add_test("check",
                   "void touch(int);\nint main(void) { touch(1); return !gap(2, 1) || sum(2, 3) != 5; }");
  const std::vector<PseudoTested> functions =
      pseudo_tested_functions(mutate(project, {"--operators", "function-body"}));
  EXPECT_THAT(functions, ElementsAre(testing::Field(&PseudoTested::function, "touch")));
  EXPECT_THAT(call_cmutate(project, {"report"}).output,
              testing::ContainsRegex("Pseudo-tested.*\n +src/calc.c:[0-9]+: touch\n"));
}

TEST(Operators, AScopedRunTakesItsOwnWhateverTheStoredReportHolds) {
  const TinyProject project;
  project.add_test("check");
  const std::size_t light = mutants_in(mutate(project), "sum").size();
  const std::size_t full = mutants_in(mutate(project, {"--operators", "full"}), "sum").size();
  ASSERT_GT(full, light);
  EXPECT_THAT(call_cmutate(project, {"run", "sum"}).output,
              HasSubstr("Mutants  " + std::to_string(light) + ":"));
  EXPECT_THAT(call_cmutate(project, {"run", "sum", "--operators", "function-body"}).output,
              HasSubstr("Mutants  3:"));
  EXPECT_EQ(mutants_in(mutate(project, {"gap"}), "sum").size(), full);
}

} // namespace
} // namespace cmutate::test
