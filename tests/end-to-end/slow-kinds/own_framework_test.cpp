// Slow test programs of no known framework.
#include "tests/end-to-end/support/tiny_project.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::HasSubstr;

/// Adds `many`, which has enough mutants to make a test of 0.3 s worth splitting. `many(1)` is 9.
class SlowProgram : public TinyProject {
public:
  explicit SlowProgram(const std::string& test) {
    add_code("int many(int n) { return n + n + n + n + n + n + n + n + n; }");
    add_test("slow", "int many(int);\n" + test);
    configure();
  }
};

TEST(OwnFramework, IsSplitIntoItsFunctionsAndACaseThatNeedsTheOthersKillsOnlyWithThem) {
  const SlowProgram project(R"(static int drawn;
static void test_wait(void) { drawn = 1; usleep(300000); }
static void test_many(void) { if (many(1) != 9) exit(1); }
static void test_drawn(void) { const int b = !drawn; if (sum(2, b) != 2 + b) exit(1); }
static void (*const table[])(void) = {test_wait, test_many, test_drawn};
int main(void) { for (int at = 0; at < 3; ++at) table[at](); })");
  project.replace("src/calc.c", "return a + b;", "return b ? a + b : a;");
  const Results results = mutate(project);
  for (const MutantResult& mutant : mutants_in(results, "many"))
    EXPECT_THAT(results.tests.at(mutant.status.killed_by.value()).id, HasSubstr("test_many"));
  EXPECT_NE(verdicts_by_function(results).at("sum"), "killed");
}

std::size_t count_stopped_early(const Results& results) {
  return static_cast<std::size_t>(std::ranges::count_if(all_mutants(results), [](const MutantResult& mutant) {
    return mutant.status.reason.find("recorded a failure") != std::string::npos;
  }));
}

TEST(UndividedTest, StopsAtTheFirstFailureThatItRecords) {
  const SlowProgram project(R"(static int failures;
static void check(int holds) { if (!holds) ++failures; }
int main(void) { check(many(1) == 9); usleep(300000); check(sum(1, 1) == 2); return failures != 0; })");
  const Results results = mutate(project, {"many"});
  EXPECT_EQ(count_of(results, Verdict::killed), 8U);
  EXPECT_GE(count_stopped_early(results), 6U);
}

TEST(UndividedTest, RunsToItsEndIfItAllowsAFailureOrCountsThemForEachCall) {
  for (const char* test : {
           R"(static int failures;
static void check(int holds) { if (!holds) ++failures; }
int main(void) { check(many(1) == 9); usleep(300000); return failures > 1; })",
           R"(static int differs(int got, int wanted) { int bad = 0; if (got != wanted) bad = 1; return bad; }
int main(void) {
  usleep(300000);
  return differs(1, 1) || (differs(many(1), 9) && differs(many(1), 7)) || differs(2, 2);
})"}) {
    const Results results = mutate(SlowProgram(test), {"many"});
    EXPECT_EQ(count_of(results, Verdict::survived), 8U) << test;
  }
}

} // namespace
} // namespace cmutate::test
