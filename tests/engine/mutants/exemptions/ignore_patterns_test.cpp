#include "engine/mutants/exemptions/ignore_patterns.hpp"
#include "engine/support/error.hpp"
#include "tests/engine/mutants/analysis/snippets.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::ElementsAre;
using testing::StartsWith;

std::vector<std::string> lines_under(const std::vector<std::string>& patterns, const std::string& operators,
                                     const std::string& code) {
  Workspace workspace;
  workspace.add("unit.c", code);
  workspace.request.mutation.operators = {operators};
  AnalysedFile file = workspace.analyse().files.at(0);
  IgnorePatterns(patterns).apply_to(file.source);
  return mutated_lines(file);
}

TEST(IgnorePatterns, AreSearchedForInTheMutatedStatement) {
  const std::string ignored = "[its statement matches '^STAT_' of ignore_patterns] ";
  EXPECT_THAT(lines_under({"^STAT_", R"(\bslow\b)"}, "arithmetic", R"(
    #define STAT_RUN(x) do { x; } while (0)
    void STAT_add(int);
    int f(int n, int slow) {
      STAT_add(
        n + 1);
      STAT_RUN(n = n + 2);
      if (n + 3) STAT_add(n);
      return n + slow;
    })"),
              ElementsAre(ignored + "n - 1);", ignored + "STAT_RUN(n = n - 2);", "if (n - 3) STAT_add(n);",
                          StartsWith("[its statement")));
}

TEST(IgnorePatterns, LeaveAWholeBodyAloneThatOnlyHoldsSuchAStatement) {
  EXPECT_THAT(lines_under({"stat"}, "function-body", "void stat(void);\nvoid f(int* n) { stat(); ++*n; }"),
              ElementsAre("void f(int* n) {}"));
}

TEST(IgnorePatterns, CopeWithAVeryLongStatement) {
  const std::string code = "int f(int n) { return n + sizeof \"" + std::string(1'000'000, 'a') + "\"; }";
  EXPECT_THAT(lines_under({"^return.*a$"}, "arithmetic", code), ElementsAre(StartsWith("[its statement")));
}

TEST(IgnorePatterns, OneThatIsNotValidIsRefused) {
  EXPECT_THROW(IgnorePatterns({"(open"}), Error);
}

} // namespace
} // namespace cmutate::test
