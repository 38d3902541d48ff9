#include "engine/model/command.hpp"
#include "engine/model/project.hpp"
#include "engine/model/report_files.hpp"
#include "engine/model/results.hpp"
#include "engine/model/test.hpp"

#include <gmock/gmock.h>

namespace cmutate {
namespace {

using testing::ElementsAre;

TEST(Verdicts, HaveTheNamesThatStoredReportsUse) {
  std::string names;
  for (std::size_t index = 0; index < verdict_count; ++index) {
    const auto verdict = static_cast<Verdict>(index);
    names.append(name_of(verdict)).append(is_detected(verdict) ? "! " : " ");
    EXPECT_EQ(verdict_named(name_of(verdict)), verdict);
  }
  EXPECT_EQ(names,
            "killed! timeout! survived no-coverage unresolved neutral equivalent ignored compile-error "
            "runtime-error pending ");
  EXPECT_EQ(verdict_named("Killed"), std::nullopt);
}

TEST(Lanes, HaveTheNamesThatStoredReportsUse) {
  EXPECT_EQ(name_of(Lane::none), "none");
  EXPECT_EQ(name_of(Lane::fork), "fork");
  EXPECT_EQ(lane_named("exec"), Lane::exec);
  EXPECT_EQ(lane_named("rebuild"), Lane::rebuild);
}

TEST(Scores, CountOnlyVerdictsThatSaySomethingOfTheTests) {
  Score score;
  for (std::size_t index = 0; index < verdict_count; ++index) score.add(static_cast<Verdict>(index));
  score.add(Verdict::killed, 5);
  EXPECT_EQ(score.total(), 16U);
  EXPECT_EQ(score.ms(), 87.5);
  EXPECT_EQ(score.msi(), 70);
}

TEST(Scores, AreEmptyWithNothingToDivideBy) {
  Score score;
  EXPECT_EQ(score.msi(), std::nullopt);
  score.add(Verdict::no_coverage);
  EXPECT_EQ(score.ms(), std::nullopt);
  EXPECT_EQ(score.msi(), 0);
}

TEST(Spans, ContainThemselvesButNothingThatSticksOut) {
  const Span span{2, 5};
  EXPECT_EQ(span.in("abcdefg"), "cde");
  EXPECT_TRUE(span.contains(span));
  EXPECT_FALSE(span.contains({1, 5}));
  EXPECT_FALSE(span.contains({2, 6}));
}

TEST(Mutants, BecomeResultsThatArePendingUnlessExempt) {
  const SourceFile file{.text = "a + b", .functions = {{.name = "first"}, {.name = "sum"}}};
  Mutant mutant{.id = "1f", .span = {2, 3}, .replacement = "<<", .function = 1};
  const MutantResult result = initial_result(file, mutant);
  EXPECT_EQ(result.function, "sum");
  EXPECT_EQ(result.status.verdict, Verdict::pending);
  EXPECT_EQ(file.mutated_text(mutant), "a << b");
  EXPECT_EQ(FileResults{.text = file.text}.mutated_text(result), "a << b");

  mutant.function.reset();
  mutant.exemption = {Verdict::equivalent, "no change"};
  const MutantResult exempt = initial_result(file, mutant);
  EXPECT_EQ(exempt.function, "");
  EXPECT_EQ(exempt.status.verdict, Verdict::equivalent);
  EXPECT_EQ(exempt.status.reason, "no change");
}

TEST(Projects, FollowDependenciesThroughCyclesAndUnknownNames) {
  const Project project{.targets = {{.name = "app", .dependencies = {"a"}},
                                    {.name = "a", .dependencies = {"b", "imported"}},
                                    {.name = "b", .dependencies = {"a"}},
                                    {.name = "other"}}};
  EXPECT_THAT(project.with_dependencies({"app"}), ElementsAre("a", "app", "b", "imported"));
  EXPECT_EQ(project.find_target("imported"), nullptr);
}

TEST(Projects, NameTheirRootsWhicheverLiesInTheOther) {
  const Project usual{.source_root = "/p", .build_root = "/p/out"};
  EXPECT_EQ(usual.without_roots("-I/p/src -I/p/out/gen"), "-I<source>/src -I<build>/gen");
  EXPECT_EQ(usual.relative("/p/src/a.c"), "src/a.c");
  const Project nested{.source_root = "/p/src", .build_root = "/p"};
  EXPECT_EQ(nested.without_roots("/p/src/a.c /p/a.o"), "<source>/a.c <build>/a.o");
  EXPECT_EQ(Project().without_roots("/p"), "/p");
}

TEST(ReportFiles, AreToldFromTheUsersOwn) {
  for (const char* name :
       {json_report_name, unreported_results_name, history_file_name, logs_folder_name,
        "mutation-history.sqlite3-journal", "mutation-report.html.1f.tmp", "mutation-logs"})
    EXPECT_TRUE(is_report_file(name)) << name;
  for (const char* name : {"mutation-reporter.cpp", "mutation-logs.txt", "notes"})
    EXPECT_FALSE(is_report_file(name)) << name;
}

TEST(Processes, SucceedOnlyByExitingWithZero) {
  EXPECT_TRUE(ProcessResult{.ending = Ending::exited}.succeeded());
  EXPECT_FALSE((ProcessResult{.ending = Ending::exited, .code = 1}.succeeded()));
  EXPECT_FALSE(ProcessResult{.ending = Ending::over_memory}.succeeded());
}

TEST(Settings, ByDefaultKeepEverySafeguardAndAskForNoExtraWork) {
  const Settings settings;
  EXPECT_TRUE(settings.baseline && settings.canary && settings.incremental && settings.checkpoints.enabled);
  EXPECT_TRUE(settings.mutation.ignore_noise && !settings.mutation.skip_raw_strings);
  EXPECT_FALSE(settings.confirm_survivors || settings.detect_equivalent || settings.force ||
               settings.all_logs);
  EXPECT_FALSE(settings.dry_run || settings.wait || settings.strict_exit_codes);
  EXPECT_FALSE(settings.show_disabled || settings.suggest_tests);
}

TEST(Tests, ThatDeclareNothingMayBeSplitAndRunBesideOthers) {
  const cmutate::Test test;
  EXPECT_TRUE(test.chosen && test.divisible);
  EXPECT_FALSE(test.serial || test.is_decided_by_output);
}

} // namespace
} // namespace cmutate
