#include "engine/plan/carry_over.hpp"
#include "tests/engine/run/run_fixture.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::SizeIs;
using testing::StartsWith;

using CarryOver = RunFixture;

TEST_F(CarryOver, KeepsAVerdictThatLastsUnlessTheRunDetectsTheMutantItself) {
  add_file("b.c", "abcde");
  add_file("a.c", "fg").source.mutants[1].exemption = Exemption();
  Results stored = pending_results();
  stored.tests = {{.id = "old"}, {.id = "both"}};
  for (FileResults& file : stored.files)
    for (MutantResult& mutant : file.mutants)
      mutant.status = {.verdict = Verdict::timeout, .covered_by = {0, 1}, .killed_by = 1};
  stored.files[0].mutants[1].subjects = {"core", "dropped", "own"};
  stored.files[0].mutants.pop_back();
  request.subject_settings = {{"core", {.thresholds = {.low = 7}}}, {"own", {}}, {"far", {}}};
  inventory.in_scope = {{0, 1, {"own"}}, {0, 2}, {0, 3}, {0, 4}};
  inventory.earlier = {{0, 0}, {1, 0, {"far"}}, {1, 1}};
  Results run = pending_results();
  run.tests = {{.id = "both"}};
  statuses_in(run)[1]->verdict = Verdict::killed;
  statuses_in(run)[2]->verdict = Verdict::survived;

  const Results merged =
      merge_results(run, carry_over(stored, {"b", "c", "f"}, request, described, inventory));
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

} // namespace
} // namespace cmutate::test
