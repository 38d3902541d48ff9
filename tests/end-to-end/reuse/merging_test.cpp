#include "engine/store/history_file.hpp"
#include "engine/store/result_store.hpp"
#include "engine/store/run_log.hpp"
#include "tests/end-to-end/support/gates.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

Verdict verdict_at_boundary(const Results& results, const std::string& function) {
  return boundary_of(results, function).status.verdict;
}

TEST(Merging, OtherResultsStayWithTodaysPositionsUntilTheirInputsChange) {
  const Gates project;
  project.configure();
  const Results first = mutate(project, {"src/size.c"});
  EXPECT_EQ(first.files.size(), 1U);

  project.write("src/size.c", "\n\n" + project.read("src/size.c"));
  const Results merged = mutate(project, {"is_adult"});
  EXPECT_EQ(count_of(merged, Verdict::pending), 0U);
  EXPECT_EQ(verdict_at_boundary(merged, "is_adult"), Verdict::killed);
  EXPECT_EQ(verdict_at_boundary(merged, "is_large"), Verdict::survived);
  EXPECT_EQ(boundary_of(merged, "is_large").span.begin, boundary_of(first, "is_large").span.begin + 2);
  EXPECT_EQ(call_cmutate(project, {"run", "is_adult", "--min-score=100"}).code, 0)
      << "the exit code covers this run only";

  project.strengthen();
  EXPECT_EQ(verdict_at_boundary(mutate(project, {"is_adult"}), "is_large"), Verdict::pending);
}

TEST(Merging, MutantsAndFilesThatNoLongerExistGo) {
  const Gates project;
  project.write("src/spare.c", "int spare(int x) { return x > 1; }\n");
  project.write("src/size.c", project.read("src/size.c") + "int old(int x) { return x > 1; }\n");
  project.replace("CMakeLists.txt", "src/size.c", "src/size.c src/spare.c");
  project.configure();
  ASSERT_EQ(mutate(project).files.size(), 3U);

  fs::remove(project.source() / "src/spare.c");
  project.replace("CMakeLists.txt", " src/spare.c", "");
  project.replace("src/size.c", "int old(int x) { return x > 1; }", "");
  const Results merged = mutate(project, {"src/age.c"});
  EXPECT_EQ(merged.files.size(), 2U);
  EXPECT_THAT(mutants_in(merged, "old"), IsEmpty());
}

TEST(Merging, ANarrowerFilterNeverReplacesAKillThatStillHolds) {
  const Gates project;
  project.configure();
  mutate(project);
  const Words narrow = {"src/age.c", "--tests", "^age"};
  EXPECT_EQ(verdict_at_boundary(mutate(project, narrow), "is_adult"), Verdict::killed);
  const Results again = mutate(project, narrow);
  EXPECT_EQ(verdict_at_boundary(again, "is_adult"), Verdict::killed);
  EXPECT_EQ(again.work.test_runs, 0U);
  EXPECT_EQ(
      verdict_at_boundary(mutate(project, {"src/age.c", "--tests", "^age", "--no-incremental"}), "is_adult"),
      Verdict::killed);

  project.replace("tests/checks.c", "is_adult(18)", "is_adult(19)");
  EXPECT_EQ(verdict_at_boundary(mutate(project, narrow), "is_adult"), Verdict::survived);
}

TEST(Merging, SubjectsShareOneReportWhichVerifyChecksWithTheTestsOfEach) {
  const Gates project;
  project.configure_with_subjects();
  mutate(project, {"--subject", "age"});
  const Results merged = mutate(project, {"--subject", "size"});
  EXPECT_EQ(count_of(merged, Verdict::pending), 0U);
  EXPECT_EQ(merged.subjects.size(), 2U);
  EXPECT_EQ(verdict_at_boundary(merged, "is_adult"), Verdict::survived);

  const Words verify = {"verify", boundary_of(merged, "is_adult").id,
                        mutants_in(merged, "is_adult").front().id};
  EXPECT_THAT(call_cmutate(project, verify).output, HasSubstr("2 confirmed, 0 different, 0 not checked"));

  mutate(project, {"--subject", "age", "--tests", "^edge"});
  EXPECT_EQ(verdict_at_boundary(mutate(project, {"--subject", "size"}), "is_adult"), Verdict::killed);
  EXPECT_THAT(call_cmutate(project, verify).output, HasSubstr("2 confirmed, 0 different, 0 not checked"));
}

TEST(Merging, SinceRunsTheChangedLinesAlone) {
  const Gates project;
  project.configure();
  make_repository(project.source());
  const auto full = verdicts_of(mutate(project));
  EXPECT_EQ(verdicts_of(mutate(project, {"--since", "HEAD"})), full);

  project.replace("src/size.c", "> 9", "> 2");
  const Results merged = mutate(project, {"--since", "HEAD"});
  EXPECT_EQ(verdict_at_boundary(merged, "is_large"), Verdict::killed);
  EXPECT_EQ(verdicts_of(merged).size(), full.size());
  EXPECT_EQ(count_of(merged, Verdict::pending), 0U);
}

TEST(Merging, SurvivorsFromTriesThemAloneListsTheGoneAndLeavesTheTrend) {
  const Gates project;
  project.configure();
  const std::string gone = boundary_of(mutate(project, {"--exclude-tests", "edge"}), "is_adult").id;
  const Path saved = project.root() / "saved.json";
  fs::copy(project.report(), saved);
  project.replace("src/age.c", "age >= 18", "!(age < 18)");
  project.strengthen();

  const ProcessResult result = call_cmutate(project, {"run", "--survivors-from", saved});
  EXPECT_EQ(result.code, 0);
  EXPECT_THAT(result.errors, HasSubstr("no longer exist: " + gone));
  const Results merged = load_results(project.report());
  EXPECT_EQ(verdict_at_boundary(merged, "is_large"), Verdict::killed);
  EXPECT_EQ(count_of(merged, Verdict::killed), 1U);
  EXPECT_EQ(RunLog(open_existing_history(reports_of(project))).runs().size(), 1U);
}

TEST(Merging, DoesNotBringBackReportsThatWereRemoved) {
  const Gates project;
  project.configure();
  mutate(project);
  fs::remove(project.report());
  EXPECT_EQ(call_cmutate(project, {"report", "--reporters", "markdown"}).code, 2);
  const Results own = mutate(project, {"is_adult"});
  EXPECT_EQ(all_mutants(own).size(), mutants_in(own, "is_adult").size());
  EXPECT_EQ(count_reused(own), all_mutants(own).size());
}

TEST(StoredReport, DoesNotChangeWhichMutantsAScopeHas) {
  const ScratchProject project;
  project.write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.20)\nproject(p C)\nenable_testing()\n"
                                  "add_executable(t src/both.c tests/t.c)\nadd_test(NAME t COMMAND t)\n");
  project.write("src/more.h",
                "#define MORE(a, b) ((a) > (b))\nstatic inline int twice(int a) { return a * 2; }\n");
  project.write("src/both.c",
                "#include \"more.h\"\n"
                "int both(int a, int b) { if (a && b) return twice(a); return MORE(a, b) || a == 7; }\n");
  project.write("tests/t.c",
                "int both(int, int);\nint main(void) { return both(2, 1) != 4 || both(0, 1); }\n");
  project.configure();
  const auto count_in = [&](Words scope) {
    scope.insert(scope.begin(), "run");
    const std::string output = call_cmutate(project, scope).output;
    const std::size_t line = output.find("Mutants  ");
    return output.substr(line, output.find(':', line) - line);
  };
  const std::vector<std::pair<Words, Words>> runs = {
      {{}, {"src/more.h"}},
      {{"--operators", "clause-constant"}, {"src/both.c", "--operators", "operand-promotion"}}};
  for (const auto& [earlier, scope] : runs) {
    remove_tree(reports_of(project));
    const std::string alone = count_in(scope);
    const std::size_t reported = all_mutants(mutate(project, earlier)).size();
    EXPECT_EQ(count_in(scope), alone);
    EXPECT_GE(all_mutants(load_results(reports_of(project))).size(), reported);
  }
}

} // namespace
} // namespace cmutate::test
