#include "tests/end-to-end/support/tiny_project.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

TEST(OwnCode, ALibraryUnderAnotherLicenceIsStillTheProjects) {
  const TinyProject project;
  project.write("LICENSE", "The tools are under the GNU General Public License.\n");
  project.write("src/LICENSE", "The library is under the BSD licence.\n");
  project.add_test("unit");
  project.configure();
  EXPECT_EQ(verdicts_by_function(mutate(project)), usual_verdicts);
}

TEST(OwnCode, LosesOnlyTheFunctionThatClangCannotParse) {
  const TinyProject project;
  project.add_code("int outer(int a) { int nested(void) { return a + 1; } return nested(); }");
  project.add_test("unit");
  project.configure();
  EXPECT_THAT(call_cmutate(project, {"run", "--dry-run"}).errors,
              testing::HasSubstr("the function outer at src/calc.c:4 is not mutated"));
  EXPECT_EQ(verdicts_by_function(mutate(project)), usual_verdicts);
}

TEST(OwnCode, MayUseAsNamesTheKeywordsThatItsCompilerLacks) {
  if (std::stoi(must_run({"gcc", "-dumpversion"})) >= 13) GTEST_SKIP() << "this GCC has C23's keywords";
  const TinyProject project("set_target_properties(calc PROPERTIES C_STANDARD 23)");
  project.add_code("typedef enum { false, true } bool;");
  project.add_test("unit");
  project.configure();
  EXPECT_EQ(verdicts_by_function(mutate(project)), usual_verdicts);
}

} // namespace
} // namespace cmutate::test
