#include "engine/store/result_store.hpp"
#include "tests/end-to-end/support/gates.hpp"
#include "tests/end-to-end/support/json_answer.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace cmutate::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

TEST(HistoryCommands, ListShowCompareAndCollectRuns) {
  const Gates project;
  project.configure();
  EXPECT_THAT(call_cmutate(project, {"history", "list"}).output, HasSubstr("No run is stored"));
  const std::string survivor = boundary_of(mutate(project), "is_large").id;
  const Path saved = project.root() / "saved.json";
  fs::copy(project.report(), saved);
  project.strengthen();
  mutate(project);

  const nlohmann::json runs = json_answer(project, {"history", "list"}).at("runs");
  ASSERT_EQ(runs.size(), 2U);
  EXPECT_LT(runs[0]["score"]["ms"], 100);
  EXPECT_EQ(runs[1]["score"]["ms"], 100);
  EXPECT_THAT(call_cmutate(project, {"history", "list"}).output, HasSubstr(" +"));
  EXPECT_THAT(call_cmutate(project, {"history", "show", "1"}).output, HasSubstr(survivor));
  EXPECT_THAT(call_cmutate(project, {"history", "show", "7"}).errors, HasSubstr("no run `7`"));
  EXPECT_EQ(json_answer(project, {"compare", "previous", "last"})["newlyKilled"][0]["id"], survivor);
  EXPECT_EQ(json_answer(project, {"compare", "2", saved})["aliveAgain"][0]["id"], survivor);

  EXPECT_EQ(json_answer(project, {"history", "gc"})["removed"], 0);
  EXPECT_EQ(json_answer(project, {"history", "gc", "--older-than", "0s"})["removed"], 2);
  EXPECT_THAT(rerun_functions(mutate(project)), IsEmpty());
}

TEST(HistoryCommands, CompareToMarksWhatIsNewAndReportWritesItAgain) {
  const Gates project;
  project.configure();
  mutate(project);
  project.replace("tests/checks.c", "is_adult(18)", "is_adult(19)");
  const Results compared = mutate(project, {"--compare-to", "last"});
  EXPECT_EQ(compared.compared_to, "run 1");
  EXPECT_TRUE(boundary_of(compared, "is_adult").is_new);
  EXPECT_FALSE(boundary_of(compared, "is_large").is_new);

  const Path page = reports_of(project) / "mutation-report.html";
  fs::remove(page);
  EXPECT_THAT(call_cmutate(project, {"report"}).output, HasSubstr("src/age.c:1:"));
  EXPECT_TRUE(read_file(page).find("\"isNew\":true") != std::string::npos);
  call_cmutate(project, {"report", "--compare-to", "last"});
  EXPECT_FALSE(boundary_of(load_results(project.report()), "is_adult").is_new);
}

TEST(Clean, KeepsTheHistoryUnlessAskedAndNeverTouchesTheUsersFiles) {
  const Gates project;
  project.configure();
  mutate(project);
  EXPECT_EQ(call_cmutate(project, {"clean"}).code, 0);
  EXPECT_FALSE(fs::exists(project.build() / "cmutate/work"));
  const Results again = mutate(project);
  EXPECT_GT(again.work.files_parsed, 0U);
  EXPECT_THAT(rerun_functions(again), IsEmpty());

  write_file(reports_of(project) / "notes.txt", "mine");
  EXPECT_EQ(call_cmutate(project, {"clean", "--all"}).code, 0);
  EXPECT_FALSE(fs::exists(project.report()) || fs::exists(project.history()));
  EXPECT_EQ(read_file(reports_of(project) / "notes.txt"), "mine");
}

} // namespace
} // namespace cmutate::test
