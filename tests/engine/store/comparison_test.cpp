#include "engine/store/comparison.hpp"

#include <gtest/gtest.h>

namespace cmutate {
namespace {

std::string ids_of(const std::vector<MutantRecord>& records) {
  std::string ids;
  for (const MutantRecord& record : records) ids += record.id;
  return ids;
}

TEST(Comparison, PutsEachMutantInOneListAtMost) {
  using enum Verdict;
  const auto record = [](const char* id, Verdict verdict) {
    return MutantRecord{.id = id, .verdict = verdict};
  };
  const Comparison found =
      compare_runs({record("a", survived), record("b", no_coverage), record("c", survived),
                    record("d", killed), record("e", timeout), record("f", no_coverage), record("g", killed),
                    record("h", killed), record("i", killed)},
                   {record("a", killed), record("b", timeout), record("c", survived), record("d", survived),
                    record("e", no_coverage), record("f", survived), record("g", timeout),
                    record("h", pending), record("j", survived), record("k", killed)});
  EXPECT_EQ(ids_of(found.newly_killed), "ab");
  EXPECT_EQ(ids_of(found.still_alive), "c");
  EXPECT_EQ(ids_of(found.alive_again), "de");
  EXPECT_EQ(ids_of(found.new_survivors), "fj");
  EXPECT_EQ(ids_of(found.gone), "i");
}

TEST(Comparison, MarksOnlyWhatIsNewlyAlive) {
  using enum Verdict;
  const RunRecords before{"run 3",
                          {{.id = "a", .verdict = survived},
                           {.id = "b", .verdict = killed},
                           {.id = "c", .verdict = unresolved},
                           {.id = "d", .verdict = ignored}}};
  Results results{.files = {{"a.c", "text"}}};
  for (const char* id : {"a", "b", "c", "d"})
    results.files[0].mutants.push_back({.id = id, .status = {.verdict = *id == 'c' ? killed : survived}});
  mark_what_is_new(results, before);
  std::string fresh;
  for (const MutantResult& mutant : results.files[0].mutants) fresh += mutant.is_new ? mutant.id : "";
  EXPECT_EQ(fresh, "bd");
  EXPECT_EQ(results.compared_to, "run 3");
  EXPECT_EQ(ids_of(compare_runs(before.mutants, records_of(results)).newly_killed), "c");
  EXPECT_EQ(before.score().ms(), 50);
}

} // namespace
} // namespace cmutate
