#include "engine/history/sqlite.hpp"
#include "engine/process/tool.hpp"
#include "engine/report/json_report.hpp"
#include "tests/end-to-end/support/gates.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

std::string cut_in_half(const Path& file) {
  const std::string half = read_file(file).substr(0, fs::file_size(file) / 2);
  write_file(file, half);
  return half;
}

std::set<std::string> contents_set_aside(const Path& folder) {
  std::set<std::string> contents;
  for (const auto& entry : fs::recursive_directory_iterator(folder))
    if (entry.path().extension().native().starts_with(".damaged")) contents.insert(read_file(entry));
  return contents;
}

TEST(Damage, EveryDamagedFileIsNamedSetAsideAndMadeAnew) {
  const Gates project;
  project.configure();
  const auto verdicts = verdicts_of(mutate(project));
  const Path work = project.build() / "cmutate/work/default";
  const std::vector<Path> files = {project.report(),
                                   project.history(),
                                   work / "slots",
                                   work / "mutants/.cmutate/tree",
                                   work / "survey/.cmutate/findings",
                                   work / "survey/.cmutate/tree",
                                   *fs::directory_iterator(work / "analysis"),
                                   *fs::directory_iterator(work / "maps")};
  std::set<std::string> damaged;
  for (const Path& file : files) damaged.insert(cut_in_half(file));
  const ProcessResult result = call_cmutate(project, {"run"});
  for (const Path& file : files) EXPECT_THAT(result.errors, HasSubstr(file.native()));
  EXPECT_EQ(verdicts_of(read_report(project.report())), verdicts);

  // A second accident does not overwrite what the first left.
  for (const Path& file : {project.report(), project.history()}) {
    damaged.insert("this was " + file.native());
    write_file(file, "this was " + file.native());
  }
  EXPECT_EQ(verdicts_of(mutate(project)), verdicts);
  EXPECT_TRUE(contents_set_aside(project.build()) == damaged);
}

TEST(Damage, WhatANewerVersionWroteIsRefusedByNameAndLeftAlone) {
  const Gates project;
  project.configure();
  mutate(project);
  const auto expect_refusal = [&](const Path& file) {
    const std::string before = read_file(file);
    const ProcessResult result = call_cmutate(project, {"run"});
    EXPECT_EQ(result.code, 2);
    EXPECT_THAT(result.errors,
                testing::AllOf(HasSubstr(file.native()), HasSubstr("format 91"), HasSubstr("newer")));
    EXPECT_TRUE(read_file(file) == before);
  };
  Database(project.history()).execute("PRAGMA user_version = 91");
  expect_refusal(project.history());
  fs::remove(project.history());
  project.replace(project.report(), "\"formatVersion\":1", "\"formatVersion\":91");
  expect_refusal(project.report());
}

TEST(Damage, AFullDiskIsNamedAndLosesNothingThatWasStored) {
  if (!run_tool({{"unshare", "-rm", "true"}}).succeeded())
    GTEST_SKIP() << "there are no mount namespaces here";
  const Gates project;
  project.configure();
  const auto verdicts = verdicts_of(mutate(project));
  // Moves the reports to a small disk, leaves a little room there, runs, and brings back what is left.
  constexpr const char* script = R"(
    mkdir -p "$0.disk" && mount -t tmpfs -o size=4m tmpfs "$0.disk" && cp -r "$0"/. "$0.disk" || exit 99
    cat /dev/zero 2>/dev/null >"$0.disk/filler"; truncate -s -"$ROOM" "$0.disk/filler"
    "$@" --reports-dir "$0.disk"; code=$?
    rm -r "$0" "$0.disk/filler" && cp -r "$0.disk" "$0" && exit $code)";
  for (const char* room : {"0", "16K", "200K"}) {
    SCOPED_TRACE(room);
    Command command = cmutate_call(project, {"run", "--force"}, {{"ROOM", room}});
    command.arguments.insert(command.arguments.begin(),
                             {"unshare", "-rm", "sh", "-c", script, reports_of(project)});
    const ProcessResult result = run_tool(command);
    EXPECT_EQ(result.code, 2) << result.output;
    EXPECT_THAT(result.output, HasSubstr("Free some disk space"));
    EXPECT_EQ(verdicts_of(read_report(project.report())), verdicts);
    EXPECT_THAT(rerun_functions(mutate(project)), IsEmpty());
  }
}

} // namespace
} // namespace cmutate::test
