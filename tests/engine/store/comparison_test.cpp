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
      compare_runs({.mutants = {record("a", survived), record("b", no_coverage), record("c", survived),
                                record("d", killed), record("e", timeout), record("f", no_coverage),
                                record("g", killed), record("h", killed), record("i", killed)}},
                   {.mutants = {record("a", killed), record("b", timeout), record("c", survived),
                                record("d", survived), record("e", no_coverage), record("f", survived),
                                record("g", timeout), record("h", pending), record("j", survived),
                                record("k", killed), record("l", no_coverage)}});
  EXPECT_EQ(ids_of(found.new_uncovered), "l");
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
                           {.id = "d", .verdict = ignored},
                           {.id = "e", .verdict = no_coverage},
                           {.id = "f", .verdict = pending}}};
  Results results{.files = {{"a.c", "text"}}};
  for (const char* id : {"a", "b", "c", "d", "e", "f"})
    results.files[0].mutants.push_back({.id = id, .status = {.verdict = *id == 'c' ? killed : survived}});
  results.files[0].mutants.push_back({.id = "g", .status = {.verdict = no_coverage}});
  results.files[0].mutants.push_back({.id = "h", .status = {.passed_so_far = true}});
  results.files[0].mutants.push_back({.id = "i"});
  mark_what_is_new(results, before);
  std::string fresh;
  for (const MutantResult& mutant : results.files[0].mutants) fresh += mutant.is_new ? mutant.id : "";
  EXPECT_EQ(fresh, "bdfgh");
  EXPECT_EQ(results.compared_to, "run 3");
  EXPECT_EQ(ids_of(compare_runs(before, records_of(results)).newly_killed), "c");
  EXPECT_EQ(before.score().ms(), 50);
}

TEST(Comparison, FindsAMutantWhoseIdHasChangedWithItsNamesAndFile) {
  const RunRecords before{.mutants = {{.id = "a", .file = "a.c", .replacement = "x", .span = {22, 27}},
                                      {.id = "b", .file = "a.c", .replacement = "0", .span = {22, 27}}},
                          .texts = {{"a.c", "int f(int x) { return x + 1; }"}}};
  const RunRecords after{.mutants = {{.id = "c", .file = "b.c", .replacement = "0", .span = {20, 23}},
                                     {.id = "d", .file = "b.c", .replacement = "y", .span = {20, 23}},
                                     {.id = "e", .file = "b.c", .replacement = "1", .span = {20, 23}}},
                         .texts = {{"b.c", "int g(int y){return y+1;}"}}};
  std::string pairs;
  for (const auto& [id, was] : find_counterparts(before, after)) pairs += id + was->id;
  EXPECT_EQ(pairs, "cbda");
}

} // namespace
} // namespace cmutate
