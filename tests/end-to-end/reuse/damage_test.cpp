#include "engine/os/linux/tool.hpp"
#include "engine/store/result_store.hpp"
#include "engine/store/sqlite.hpp"
#include "tests/end-to-end/support/gates.hpp"
#include "tests/end-to-end/support/tiny_project.hpp"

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
  EXPECT_EQ(verdicts_of(load_results(project.report())), verdicts);

  // A second accident does not overwrite what the first left.
  for (const Path& file : {project.report(), project.history()}) {
    damaged.insert("this was " + file.native());
    write_file(file, "this was " + file.native());
  }
  EXPECT_EQ(verdicts_of(mutate(project)), verdicts);
  EXPECT_TRUE(contents_set_aside(project.build()) == damaged);
}

/// The work folder's files, but for the copies of the project, by the folder or name that tells their kind.
std::map<std::string, std::vector<Path>> work_files_by_kind(const Path& work) {
  std::map<std::string, std::vector<Path>> kinds;
  for (fs::recursive_directory_iterator entry(work), end; entry != end; ++entry) {
    const Path& path = entry->path();
    if (fs::exists(path / ".cmutate")) entry.disable_recursion_pending();
    if (!entry->is_regular_file() || path.extension().native().starts_with(".damaged")) continue;
    const std::string top = *path.lexically_relative(work).begin();
    kinds[top == "build-log" || top == "runtime" ? top + path.extension().native() : top].push_back(path);
  }
  return kinds;
}

TEST(Damage, EachKindOfWorkFileIsMadeAnewWhateverBecameOfIt) {
  // Only the build log tells that the build runs `unused`.
  const TinyProject project;
  project.add_program("generate", R"(int main(void) { printf("%d", unused(2, 3)); return 0; })");
  project.add_test("unit", R"(int main(void) { return !gap(2, 1) || sum(2, 3) != 5 || getchar() != '5'; })");
  project.replace("CMakeLists.txt", "COMMAND unit", R"(COMMAND sh -c "./unit < five")");
  project.add_cmake("add_custom_command(OUTPUT five COMMAND generate > five DEPENDS generate)\n"
                    "add_custom_target(generated ALL DEPENDS five)");
  project.configure();
  const Verdicts right = {{"sum", "killed"}, {"gap", "survived"}, {"unused", "killed"}};
  const auto verdicts = [&] {
    remove_tree(reports_of(project)); // so that each mutant is tested
    return verdicts_by_function(mutate(project, {"--detect-equivalent"}));
  };
  ASSERT_EQ(verdicts(), right);

  const Path work = project.build() / "cmutate/work/default";
  const std::vector<std::function<void(const Path&)>> accidents = {
      [](const Path& file) { write_file(file, ""); }, [](const Path& file) { cut_in_half(file); },
      [](const Path& file) { write_file(file, R"({"format": [1], "value": 2})"); },
      [](const Path& file) { fs::remove(file); }};
  const auto kinds = work_files_by_kind(work);
  EXPECT_THAT(kinds, testing::IsSupersetOf({testing::Key("build-log.slots"), testing::Key("runtime.so"),
                                            testing::Key("object-comparisons")}));
  std::size_t turn = 0;
  for (const auto& [kind, first_files] : kinds) {
    const std::vector<Path> files = work_files_by_kind(work)[kind];
    std::ranges::for_each(files, accidents[turn++ % accidents.size()]);
    EXPECT_EQ(verdicts(), right) << kind;
  }
  for (const auto& accident : accidents) {
    for (const auto& [kind, files] : work_files_by_kind(work)) std::ranges::for_each(files, accident);
    EXPECT_EQ(verdicts(), right);
  }
  EXPECT_EQ(mutate(project).work.objects_compiled, 0U);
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
    EXPECT_EQ(verdicts_of(load_results(project.report())), verdicts);
    EXPECT_THAT(rerun_functions(mutate(project)), IsEmpty());
  }
}

} // namespace
} // namespace cmutate::test
