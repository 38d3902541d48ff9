// Projects in which most switches would be compiled for nothing.
#include "tests/end-to-end/support/tiny_project.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

/// Ten mutants.
constexpr std::string_view long_sum = "n + n + n + n + n + n + n + n + n + n + n";

/// How many switches the single build's copy of `src/calc.c` holds.
std::size_t switches_in_copy(const TinyProject& project) {
  std::size_t most = 0;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(project.root()))
    if (entry.path().filename() == "calc.c") {
      const std::string text = read_file(entry.path());
      most = std::max(most, static_cast<std::size_t>(std::ranges::count(text, '?')));
    }
  return most;
}

TEST(LargeSource, GetsSwitchesOnlyWhereATestArrivesAndMoreWhenANewTestDoes) {
  const TinyProject project;
  std::string cases;
  for (int label = 0; label < 110; ++label) cases += fmt::format("case {}: return {};\n", label, long_sum);
  project.add_code("int step(int state, int n) { switch (state) {\n" + cases + "} return 0; }");
  project.add_test("first", "int step(int, int);\nint main(void) { return step(7, 1) != 11; }");
  project.configure();
  const Results first = mutate(project, {"step"});
  EXPECT_EQ(count_of(first, Verdict::killed), 10U);
  EXPECT_EQ(count_of(first, Verdict::no_coverage), 1090U);
  for (const MutantResult& mutant : all_mutants(first)) EXPECT_NE(mutant.status.lane, Lane::rebuild);
  EXPECT_THAT(switches_in_copy(project), testing::AllOf(testing::Ge(10U), testing::Lt(30U)));

  project.replace("tests/first.c", "!= 11", "!= 11 || step(99, 1) != 11");
  EXPECT_EQ(count_of(mutate(project, {"step"}), Verdict::killed), 20U);
}

TEST(IncludedSource, GivesEachTestTheSwitchesThatItReachesEvenByAHiddenName) {
  const TinyProject project;
  for (int number = 0; number < 12; ++number)
    project.add_code(fmt::format("static int part{}(int n) {{ return {}; }}", number, long_sum));
  for (const std::string call : {"part0", "part1", "PART(2)"}) {
    const std::string name = call == "PART(2)" ? "pasted" : "of_" + call;
    project.add_test(name, "#include \"../src/calc.c\"\n#define PART(n) part##n\n"
                           "int main(void) { return " +
                               call + "(1) != 11; }");
  }
  project.configure();
  const Results results = mutate(project, {"part*"});
  EXPECT_EQ(count_of(results, Verdict::killed), 30U);
  EXPECT_EQ(count_of(results, Verdict::no_coverage), 90U);
  EXPECT_THAT(verdicts_by_function(results).at("part2"), testing::StartsWith("killed"));
}

} // namespace
} // namespace cmutate::test
