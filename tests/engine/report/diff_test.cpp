#include "engine/report/diff.hpp"
#include "tests/engine/report/sample_results.hpp"
#include "tests/support/scratch.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

void expect_git_applies(FileResults file, std::string_view before, std::string after) {
  const MutantResult mutant = add_mutant(file, before, std::move(after));
  const ScratchProject project;
  must_run({"git", "init", "-q"}, project.root()); // the sources are a folder within the repository
  project.write(file.path, file.text);
  write_file(project.root() / "patch", patch_of(file, mutant));
  must_run({"git", "-c", "core.autocrlf=false", "apply", "../patch"}, project.source());
  EXPECT_EQ(project.read(file.path), with_mutant(file, mutant)) << patch_of(file, mutant);
}

std::string shown_diff(std::string text, std::string_view before, std::string after) {
  FileResults file{"a.c", std::move(text)};
  const MutantResult mutant = add_mutant(file, before, std::move(after));
  return terminal_diff(file, LineIndex(file.text), mutant, {});
}

TEST(Patch, GitAppliesItAtAnyPlaceInAFile) {
  const std::string text = "a\nb\n\nd\ne\nf\ng\nh\ni\nj\n";
  for (const char* line : {"a", "b", "e", "i", "j", "j\n", "d\ne\nf"}) {
    expect_git_applies({"src/a.c", text}, line, "");
    expect_git_applies({"src/a.c", text}, line, "x\ny");
  }
}

TEST(Patch, GitAppliesItToFilesAsPeopleSaveThem) {
  expect_git_applies({"a.c", "a\r\nb + c\r\nd\r\n"}, "+", "-");
  expect_git_applies({"a.c", "\xEF\xBB\xBFx + caf\xE9\n"}, "+", "-");
  expect_git_applies({"a.c", "a\nb + c"}, "+", "-");
  expect_git_applies({"a.c", "a + b\nc"}, "+", "-");
  for (const char* path : {"my code/a b.c", "é \"x\".c"}) expect_git_applies({path, "a + b\n"}, "+", "-");
}

TEST(TerminalDiff, ShowsWholeLinesWithoutBomOrCarriageReturns) {
  EXPECT_EQ(shown_diff("\xEF\xBB\xBFx = f(1,\r\n  2);\r\nnext\r\n", "f(1,\r\n  2)", "0"),
            "     1 - x = f(1,\n"
            "     2 -   2);\n"
            "     1 + x = 0;\n");
}

TEST(TerminalDiff, ShortensLongEditsAndLongLines) {
  const std::string body = "{" + std::string(30, '\n') + "}";
  EXPECT_THAT(shown_diff(body, body, "{}"), testing::HasSubstr("23 more lines"));
  EXPECT_LT(shown_diff(std::string(9000, 'a') + "+" + std::string(9000, 'b'), "+", "-").size(), 600U);
}

TEST(Patch, HasThreeLinesOfContext) {
  FileResults file{"a b.c", "1\n2\n3\n4\n5\n6\n7\n8\n9\n"};
  EXPECT_EQ(patch_of(file, add_mutant(file, "5", "x")),
            "--- a/a b.c\t\n+++ b/a b.c\t\n@@ -2,7 +2,7 @@\n 2\n 3\n 4\n-5\n+x\n 6\n 7\n 8\n");
}

TEST(TerminalDiff, KeepsWhatIsNearestToTheEditOfALongLine) {
  const std::string near(120, 'a');
  EXPECT_THAT(shown_diff(near + "+" + near, "+", "-"), testing::EndsWith("+ " + near + "-" + near + "\n"));
  EXPECT_THAT(shown_diff("x" + near + "+" + near + "y", "+", "-"),
              testing::EndsWith("+ …" + near + "-" + near + "…\n"));
  EXPECT_THAT(shown_diff("\xEF\xBB\xBF\nabc + d", "+", "-"), testing::EndsWith("2 + abc - d\n"));
}

} // namespace
} // namespace cmutate::test
