#include "tests/end-to-end/support/gates.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::ElementsAre;

/// One test, since GoogleTest takes seconds to compile.
TEST(Reuse, AnEditRerunsOnlyWhatItCanAffect) {
  const ScratchProject project;
  project.write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.25)
project(cases C CXX)
enable_testing()
find_package(GTest REQUIRED)
add_library(gates src/gates.c)
add_executable(checks tests/checks.cpp)
target_link_libraries(checks gates GTest::gtest_main)
target_precompile_headers(checks PRIVATE <gtest/gtest.h>)
add_test(NAME checks COMMAND checks)
)");
  project.write("src/gates.c", R"(int is_adult(int age) { return age >= 18; }
int is_large(int size) { return size > 9; }
int is_bulky(int size) { return is_large(size / 2); }
)");
  project.write("tests/checks.cpp", R"(extern "C" int is_adult(int), is_large(int), is_bulky(int);
TEST(Gates, Age) { EXPECT_TRUE(is_adult(30) && !is_adult(3)); }
TEST(Gates, Size) { EXPECT_TRUE(is_large(10) && !is_large(9)); }
TEST(Gates, Bulk) { EXPECT_TRUE(is_bulky(40) && !is_bulky(8)); }
)");
  project.configure();
  const auto run_after = [&](const Path& file, std::string_view before, std::string_view after) {
    project.replace(file, before, after);
    return mutate(project);
  };
  const auto rerun_in = [](const Results& results, const std::string& function) {
    std::vector<std::string> replacements;
    for (const MutantResult& mutant : mutants_in(results, function))
      if (!mutant.status.from_cache) replacements.push_back(mutant.replacement);
    return replacements;
  };
  const Results cold = mutate(project);
  EXPECT_EQ(boundary_of(cold, "is_adult").status.verdict, Verdict::survived);

  const WorkDone idle = mutate(project).work;
  EXPECT_EQ(idle.files_parsed, 0U);
  EXPECT_EQ(idle.objects_compiled + idle.objects_reused, 0U);
  EXPECT_EQ(idle.baseline_runs, 0U);
  EXPECT_EQ(idle.test_runs, 0U);

  const std::string edge = "TEST(Gates, Edge) { EXPECT_TRUE(is_adult(18)); }\n";
  const Results added = run_after("tests/checks.cpp", "TEST(Gates, Size)", edge + "TEST(Gates, Size)");
  EXPECT_THAT(rerun_functions(added), ElementsAre("is_adult"));
  EXPECT_THAT(rerun_in(added, "is_adult"), ElementsAre(">"));
  EXPECT_EQ(boundary_of(added, "is_adult").status.verdict, Verdict::killed);
  EXPECT_LT(added.work.baseline_runs, cold.work.baseline_runs);

  const Results renamed = run_after("tests/checks.cpp", "Edge", "Brink");
  EXPECT_THAT(rerun_in(renamed, "is_adult"), ElementsAre(">"));
  EXPECT_THAT(rerun_functions(renamed), ElementsAre("is_adult"));
  EXPECT_EQ(renamed.tests.at(boundary_of(renamed, "is_adult").status.killed_by.value_or(0)).case_name,
            "Gates.Brink");

  const Results weakened = run_after("tests/checks.cpp", "!is_large(9)", "!is_large(8)");
  EXPECT_THAT(rerun_functions(weakened), ElementsAre("is_large"));
  EXPECT_EQ(boundary_of(weakened, "is_large").status.verdict, Verdict::survived);

  const Results deleted =
      run_after("tests/checks.cpp", "TEST(Gates, Brink) { EXPECT_TRUE(is_adult(18)); }\n", "");
  EXPECT_THAT(rerun_functions(deleted), ElementsAre("is_adult"));
  EXPECT_EQ(boundary_of(deleted, "is_adult").status.verdict, Verdict::survived);

  const Results edited = run_after("src/gates.c", "size > 9", "size > 8");
  EXPECT_THAT(rerun_functions(edited), ElementsAre("is_bulky", "is_large"));
  EXPECT_EQ(boundary_of(edited, "is_large").status.verdict, Verdict::killed);
}

} // namespace
} // namespace cmutate::test
