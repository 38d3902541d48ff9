#include "engine/store/result_store.hpp"
#include "tests/end-to-end/support/gates.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

TEST(Reuse, AReportsFolderServesACheckoutAtAnotherPath) {
  const Gates first;
  const Gates second;
  for (const Gates* project : {&first, &second}) {
    project->write("config.h.in", "#define SOURCES \"@PROJECT_SOURCE_DIR@\"\n");
    project->write("CMakeLists.txt", project->read("CMakeLists.txt") + R"(configure_file(config.h.in config.h)
target_compile_options(checks PRIVATE -include ${PROJECT_BINARY_DIR}/config.h)
set_tests_properties(age PROPERTIES ENVIRONMENT DATA=${PROJECT_SOURCE_DIR}/tests)
)");
    project->configure();
  }
  const Results cold = mutate(first);
  fs::create_directories(reports_of(second));
  fs::copy(reports_of(first), reports_of(second), fs::copy_options::recursive);

  const Results restored = mutate(second);
  EXPECT_EQ(verdicts_of(restored), verdicts_of(cold));
  EXPECT_THAT(rerun_functions(restored), IsEmpty());
  EXPECT_EQ(restored.work.test_runs, 0U);
}

TEST(Reuse, CommentsPaperworkAndItsOwnReportsAreNoChange) {
  const Gates project;
  project.configure();
  mutate(project);
  project.write("src/age.c", "// Who may enter.\n\n" + project.read("src/age.c"));
  project.write("README.md", "All about gates\n");
  fs::copy(reports_of(project), project.source() / "saved", fs::copy_options::recursive);
  EXPECT_THAT(rerun_functions(mutate(project)), IsEmpty());
}

TEST(Reuse, ShowSaysWhyAMutantWasRunOrReused) {
  const Gates project;
  project.configure();
  const std::string id = boundary_of(mutate(project), "is_large").id;
  const auto shown_after = [&](const Words& options) {
    mutate(project, options);
    return call_cmutate(project, {"show", id}).output;
  };
  EXPECT_THAT(call_cmutate(project, {"show", id}).output, HasSubstr("the history has no verdict on it"));
  EXPECT_THAT(call_cmutate(project, {"run"}).output,
              testing::ContainsRegex("[0-9]+ verdicts reused from history .[0-9]+ killed, 1 survived"));
  EXPECT_THAT(shown_after({}), HasSubstr("Reused, because the same tests cover it"));
  EXPECT_THAT(shown_after({"--force"}), HasSubstr("--force was given"));
  remove_tree(reports_of(project) / "mutation-logs");
  EXPECT_THAT(boundary_of(mutate(project, {"--all-logs"}), "is_adult").status.history_note,
              HasSubstr("--all-logs"));
  project.strengthen();
  EXPECT_THAT(shown_after({}), HasSubstr("Run again, because tests/checks.c changed"));
}

TEST(Reuse, WithoutIncrementalTheHistoryIsNeitherReadNorWritten) {
  const Gates project;
  project.configure();
  mutate(project);
  const std::string history = read_file(project.history());
  const Results results = mutate(project, {"--no-incremental"});
  EXPECT_EQ(count_reused(results), 0U);
  EXPECT_GT(results.work.baseline_runs, 0U);
  EXPECT_TRUE(read_file(project.history()) == history);
}

TEST(Reuse, ANewHeaderThatHidesAnotherIsAChange) {
  const Gates project;
  project.write("CMakeLists.txt",
                project.read("CMakeLists.txt") + "target_include_directories(gates PRIVATE include)\n");
  project.write("include/most.h", "#define MOST 9\n");
  project.write("src/size.c", "#include \"most.h\"\nint is_large(int size) { return size > MOST; }\n");
  project.configure();
  EXPECT_EQ(boundary_of(mutate(project), "is_large").status.verdict, Verdict::survived);

  project.write("src/most.h", "#define MOST 2\n");
  project.write("src/size.c", project.read("src/size.c") + "// compiled again\n");
  EXPECT_EQ(boundary_of(mutate(project), "is_large").status.verdict, Verdict::killed);
}

TEST(Reuse, WhatOnlyTheBuildDecidedIsReusedUntilAnythingChanges) {
  const Gates project;
  project.write("CMakeLists.txt",
                project.read("CMakeLists.txt") + R"(add_executable(selfcheck tools/selfcheck.c)
target_link_libraries(selfcheck gates)
add_custom_command(TARGET selfcheck POST_BUILD COMMAND selfcheck)
add_dependencies(checks selfcheck)
)");
  project.write("tools/selfcheck.c",
                "int is_large(int), sample(void);\nint main(void) { return is_large(sample()); }\n");
  project.write("src/age.c", project.read("src/age.c") + "int sample(void) { return 9; }\n");
  project.configure();
  const Words scope = {"--mutant", boundary_of(mutate(project, {"src/size.c"}), "is_large").id};
  const MutantStatus again = boundary_of(mutate(project, scope), "is_large").status;
  EXPECT_EQ(again.verdict, Verdict::killed);
  EXPECT_TRUE(again.from_cache);

  project.replace("src/age.c", "return 9", "return 8");
  EXPECT_EQ(boundary_of(mutate(project, scope), "is_large").status.verdict, Verdict::survived);
}

TEST(Reuse, TheLineMapIsMeasuredAgainOnlyAfterAChange) {
  const Gates project;
  project.configure();
  const auto measures = [&] {
    return call_cmutate(project, {"run", "--targeting=coverage"}).errors.find("Building with coverage") !=
           std::string::npos;
  };
  EXPECT_TRUE(measures());
  const auto verdicts = verdicts_of(load_results(project.report()));
  EXPECT_FALSE(measures());
  EXPECT_EQ(verdicts_of(load_results(project.report())), verdicts);
  EXPECT_THAT(rerun_functions(load_results(project.report())), IsEmpty());
  project.write("src/age.c", "\n" + project.read("src/age.c"));
  EXPECT_TRUE(measures());
}

} // namespace
} // namespace cmutate::test
