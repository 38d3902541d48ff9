// A command must see the same in the copy as in the user's own folders.
#include "engine/os/linux/tool.hpp"
#include "tests/adapters/cmake/sample.hpp"

#include <fmt/core.h>

#include <unistd.h>

namespace cmutate::test {
namespace {

using testing::HasSubstr;

std::string in_original(const Sample& sample, const std::string& script) {
  return run_tool({{"sh", "-c", script}, sample.source_root}).output;
}

void expect_same(const Sample& sample, const std::string& script) {
  const std::string in_copy = sample.shell(script);
  EXPECT_EQ(in_copy, in_original(sample, script)) << script;
  EXPECT_NE(in_copy, "") << script;
}

TEST_P(InEachMode, ModesAreTheOriginalsAndAReadOnlySourceIsStillMutated) {
  Sample sample;
  sample.write("locked/key", "secret");
  sample.write("locked/old", "");
  in_original(sample, "chmod 444 answer.c; chmod 600 locked/key; chmod 2750 include; chown 65534 locked/key");
  sample.prepare();
  const std::string modes = "stat -c '%n %a %u' answer.c main.c include locked locked/*";
  for (const char* change : {"chmod 555 locked", "chmod 640 main.c; chmod 400 locked/key",
                             "chmod 755 locked; mv locked/old locked/new; chmod 500 locked"}) {
    in_original(sample, change);
    sample.open();
    sample.mutate("1");
    EXPECT_EQ(sample.output(), "1");
    expect_same(sample, modes);
    sample.shadow->set_sources({});
    expect_same(sample, modes + "; cat answer.c");
  }
}

TEST_P(InEachMode, EveryNameOfALinkedFileLeadsToItsOneCopy) {
  Sample sample("file(CREATE_LINK ${PROJECT_SOURCE_DIR}/include ${PROJECT_BINARY_DIR}/made SYMBOLIC)");
  write_file(sample.root() / "far/deep/a.h", "far");
  in_original(sample, "ln -s include near; ln -s \"$PWD/include\" absolute; ln -s ../far/deep out;"
                      "ln -s source ../again; ln -s ../again/include round");
  sample.prepare();
  const auto before = sample.snapshot();
  sample.open();
  sample.shadow->set_sources({{sample.source() / "round/answer.h", "1"}, {sample.source() / "out/a.h", "2"}});
  EXPECT_EQ(sample.shell("cat include/answer.h near/answer.h absolute/answer.h round/answer.h "
                         "../build/made/answer.h out/a.h"),
            "111112");
  const Path copy = sample.shadow->to_shadow(sample.source() / "include/answer.h");
  for (const char* name : {"source/near", "source/absolute", "source/round", "build/made"})
    EXPECT_EQ(sample.shadow->to_shadow(sample.root() / name / "answer.h"), copy) << name;
  expect_same(sample, is_mounted() ? "readlink near absolute out round" : "readlink near out");
  EXPECT_EQ(sample.snapshot(), before);
}

TEST_P(InEachMode, ABuildFolderMayBeALinkOutOfTheSources) {
  Sample sample;
  fs::create_directory(sample.build());
  sample.build_root = sample.source() / "out";
  fs::create_directory_symlink(sample.build(), sample.build_root);
  sample.prepare();
  must_run({"cmake", "--build", sample.build_root});
  const auto before = sample.snapshot();
  sample.open();
  sample.mutate("1");
  EXPECT_EQ(sample.output(), "1");
  EXPECT_EQ(sample.shadow->counts().reused, 1U);
  EXPECT_EQ(sample.snapshot(), before);
}

const std::string git_state = "git describe --tags --dirty; git status --porcelain -uno; git stash list";
/// Unlike the others, this trusts the times and inodes in the index.
const std::string plumbing = "git diff-index --quiet HEAD; echo $?";

TEST_P(InEachMode, GitAnswersAsForTheOriginal) {
  Sample sample;
  sample.write("left out/CMakeCache.txt", "");
  make_repository(sample.source());
  git(sample.source(), {"config", "core.splitIndex", "true"});
  git(sample.source(), {"update-index", "--split-index"});
  git(sample.source(), {"tag", "v7"});
  sample.prepare();
  sample.open();
  EXPECT_EQ(sample.shell(plumbing), "0\n");
  EXPECT_EQ(sample.shell(git_state), "v7\n");
  sample.mutate("1");
  sample.shadow->set_sources({});
  EXPECT_EQ(sample.shell(plumbing), "0\n");

  sample.replace("answer.c", "42", "43");
  git(sample.source(), {"stash"});
  sample.open();
  for (const char* file : {"left out/CMakeCache.txt", "include/answer.h"}) {
    sample.write(file, "int answer();");
    const auto before = sample.snapshot();
    sample.open();
    EXPECT_THAT(sample.shell(git_state), testing::AllOf(HasSubstr("v7-dirty"), HasSubstr("stash@{0}")))
        << file;
    EXPECT_EQ(sample.snapshot(), before);
  }
}

TEST_P(InEachMode, ARepositoryAroundTheSourcesIsCleanAndStaysUntouched) {
  for (const bool is_work_tree : {false, true}) {
    Sample sample;
    const Path first = sample.root() / "first";
    write_file(first / "sibling/notes", "");
    fs::rename(sample.source(), first / "source");
    make_repository(first);
    git(first, {"tag", "v7"});
    if (is_work_tree) git(first, {"worktree", "add", "../second"});
    sample.source_root = sample.root() / (is_work_tree ? "second" : "first") / "source";
    sample.prepare();
    const auto before = sample.snapshot();
    sample.open();
    EXPECT_EQ(sample.shell(fmt::format("{}; {}", plumbing, git_state)), "0\nv7\n");
    sample.mutate("1");
    EXPECT_THAT(sample.shell("git add answer.c; " + git_state), HasSubstr("v7-dirty"));
    EXPECT_EQ(sample.snapshot(), before);
  }
}

TEST_P(InEachMode, ABuildThatATestStartsHasTheProjectsWarningsAndNoneOfThePreludes) {
  for (const Toolchain& toolchain : {gcc, clang}) {
    Sample sample("add_compile_options(-Wall -Wundef -Werror)\n"
                  "add_library(good OBJECT good.c)\nadd_library(bad OBJECT bad.c)");
    sample.write("good.c", "int good;\n");
    sample.write("bad.c", "void bad(void) { int unused; }\n");
    sample.prepare({}, toolchain);
    const ShadowOptions options = sample.with_runtime();
    write_file(options.prelude, "#if NEVER_DEFINED\n#endif\n");
    sample.open(options);
    EXPECT_THAT(sample.shell("cmake --build ../build --target good && echo built"), HasSubstr("built\n"));
    EXPECT_THAT(sample.shell("cmake --build ../build --target bad || echo rejected"),
                testing::AllOf(HasSubstr("unused-variable"), HasSubstr("rejected\n")));
    sample.build_copy({"bad"});
  }
}

TEST_P(InEachMode, AnotherUserCanRunAndReadWhatTheyCouldBeforeAndNoMore) {
  if (geteuid() != 0 || !find_program("setpriv")) GTEST_SKIP() << "it takes root and setpriv to switch users";
  Sample sample;
  sample.build_root = sample.source() / "build";
  sample.write("key", "secret");
  fs::create_directory(sample.root() / "cache");
  in_original(sample, "chmod 755 ..; chmod 700 ../cache; chmod 600 key");
  const std::string as_nobody = "setpriv --reuid=65534 --regid=65534 --clear-groups sh -c ";
  if (in_original(sample, as_nobody + "\"echo -n open <'$PWD/main.c'\"") != "open")
    GTEST_SKIP() << "the temporary folder is closed to other users";
  sample.prepare({"-DBUILD_SHARED_LIBS=ON"});
  const ShadowOptions options = sample.with_runtime();
  fs::permissions(options.shared_runtime.parent_path(), fs::perms::owner_all);
  sample.open(options);
  sample.mutate("probe()");
  sample.build_copy();
  const std::string attempt = as_nobody + "\"'$PWD/build/app'; cat '$PWD/key'\" 2>/dev/null";
  EXPECT_EQ(sample.shell(attempt), "7");

  fs::permissions(sample.root(), fs::perms::owner_all);
  sample.open(options);
  EXPECT_EQ(sample.shell(attempt), "");
}

} // namespace
} // namespace cmutate::test
