#include "engine/report/json_report.hpp"
#include "engine/report/reporters.hpp"
#include "engine/store/results/report_merger.hpp"
#include "engine/store/results/run_results.hpp"
#include "tests/engine/run/desk.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::SizeIs;
using testing::StartsWith;

using Merging = Desk;

TEST_F(Merging, AStoredVerdictStandsIfItIsKeptAndNotBettered) {
  add_file("b.c", "abcde");
  add_file("a.c", "fg").source.mutants[1].exemption = Exemption();
  Results stored = RunResults(context, inventory).results();
  stored.tests = {{.id = "old"}, {.id = "both"}};
  for (FileResults& file : stored.files)
    for (MutantResult& mutant : file.mutants)
      mutant.status = {.verdict = Verdict::timeout, .covered_by = {0, 1}, .killed_by = 1};
  stored.files[0].mutants[1].subjects = {"core", "dropped", "own"};
  stored.files[0].mutants.pop_back();
  context.subject_settings = {{"core", {.thresholds = {.low = 7}}}, {"own", {}}, {"far", {}}};
  inventory.entries = {{0, 1, {"own"}}, {0, 2}, {0, 3}, {0, 4}};
  inventory.reported = {{0, 0}, {1, 0, {"far"}}, {1, 1}};
  RunResults run_results(context, inventory);
  run_results.results().tests = {{.id = "both"}};
  run_results.status(1).verdict = Verdict::killed;
  run_results.status(2).verdict = Verdict::survived;

  ReportMerger merger(context, inventory, stored);
  EXPECT_EQ(merger.stored_status("e"), nullptr);
  for (const char* id : {"b", "c", "f", "g"}) merger.keep(id);
  const Results merged = merger.merged_with(run_results.results());
  Texts verdicts;
  for (const FileResults& file : merged.files)
    for (const MutantResult& mutant : file.mutants)
      verdicts.push_back(file.path + " " + mutant.id + " " + std::string(name_of(mutant.status.verdict)));
  ASSERT_THAT(verdicts, ElementsAre("a.c f timeout", "a.c g ignored", "b.c a pending", "b.c b timeout",
                                    "b.c c killed", "b.c d survived", "b.c e pending"));
  EXPECT_THAT(merged.files[1].mutants[0].status.history_note, StartsWith("Not run"));
  const MutantResult& kept = merged.files[1].mutants[1];
  EXPECT_THAT(merged.tests, ElementsAre(Field(&TestUnit::id, "both"), Field(&TestUnit::id, "old")));
  EXPECT_THAT(kept.status.covered_by, ElementsAre(1, 0));
  EXPECT_EQ(kept.status.killed_by, 0U);
  EXPECT_THAT(kept.subjects, ElementsAre("own", "core"));
  ASSERT_THAT(merged.subjects, SizeIs(3));
  EXPECT_EQ(merged.subjects[0].thresholds.low, 7);
}

TEST_F(Merging, OnlyANarrowedRunMergesAndADamagedReportIsSetAside) {
  Settings& settings = context.settings;
  write_reports(RunResults(context, inventory).results(), {"json"}, settings.reports_dir, {});
  EXPECT_FALSE(report_to_merge_into(context));
  settings.tests.names = {"a"};
  EXPECT_TRUE(report_to_merge_into(context));
  settings.tests = {};
  settings.scope.selectors = {"a.c"};
  EXPECT_TRUE(report_to_merge_into(context));
  settings.scope.shard = Shard();
  EXPECT_FALSE(report_to_merge_into(context));

  write_file(stored_results_file(settings.reports_dir), "{");
  for (int time = 0; time < 2; ++time) EXPECT_FALSE(stored_report_in(settings.reports_dir, listener));
  EXPECT_THAT(listener.warnings, ElementsAre(HasSubstr("a new report begins")));
}

} // namespace
} // namespace cmutate::test
