#include "adapters/git/changed_files.hpp"
#include "adapters/git/revision.hpp"
#include "engine/support/error.hpp"
#include "tests/support/scratch.hpp"

#include <gmock/gmock.h>

namespace cmutate {
namespace {

using testing::HasSubstr;
/// By name, the earlier text of each changed file.
using Changes = std::map<std::string, std::string>;

const std::string five_lines = "one\ntwo\nthree\nfour\nfive\n";

class Repository : public testing::Test {
protected:
  Repository() {
    files.write("a.c", five_lines);
    test::make_repository(files.source());
    git({"checkout", "-b", "topic"});
  }

  void git(const std::vector<std::string>& words) const { test::git(files.source(), words); }
  void commit() const {
    git({"add", "--all"});
    git({"commit", "--message=Change"});
  }
  Changes changes() const { return changes_in(files.source()); }
  static Changes changes_in(const Path& folder) {
    const ChangedFiles found = changed_files_since("main", folder);
    Changes texts;
    for (const std::string& name : found.names)
      texts[name] = found.is_new(name) ? "new" : read_file(found.earlier_version(name));
    return texts;
  }

  static std::string refusal(const std::string& revision, const Path& folder) {
    try {
      changed_files_since(revision, folder);
      return "accepted";
    } catch (const Error& error) {
      return std::string(error.what()) + ". " + error.cure();
    }
  }

  test::ScratchProject files;
};

TEST_F(Repository, CommittedUncommittedAndUntrackedFilesCountButNoBuildFolder) {
  EXPECT_EQ(changes(), Changes());
  files.write("added.c", "new\n");
  commit();
  files.replace("a.c", "five", "5");
  for (const char* name :
       {"new.c", "ignored.c", "out/CMakeCache.txt", "out/made.c", "ci/mutation-report.json"})
    files.write(name, "new\n");
  files.write(".git/info/exclude", "ignored.c\n");
  EXPECT_EQ(changes(), (Changes{{"a.c", five_lines}, {"added.c", "new"}, {"new.c", "new"}}));
}

TEST_F(Repository, LaterWorkOnTheOtherBranchDoesNotCount) {
  git({"checkout", "main"});
  files.replace("a.c", "one", "1");
  commit();
  git({"checkout", "topic"});
  EXPECT_EQ(changes(), Changes());
}

TEST_F(Repository, ARenamedFileIsGoneAndNewWhateverItsName) {
  const std::string name = "pr\xC3\xA9 \"x\"\t\\.c";
  git({"mv", "a.c", name});
  commit();
  EXPECT_EQ(changes(), (Changes{{name, "new"}, {"a.c", five_lines}}));
}

TEST_F(Repository, PathsStartAtTheSourceRoot) {
  files.write("inner/b.c", "new\n");
  files.write("a.c", "");
  fs::create_directory_symlink(files.source() / "inner", files.root() / "link");
  EXPECT_EQ(changes_in(files.root() / "link"), (Changes{{"b.c", "new"}, {"../a.c", five_lines}}));
}

TEST_F(Repository, TheFilesOfASubmoduleCountFromItsCommitAtTheBase) {
  write_file(files.root() / "library/b.c", "first\n");
  test::make_repository(files.root() / "library");
  git({"-c", "protocol.file.allow=always", "submodule", "add", files.root() / "library", "sub"});
  commit();
  EXPECT_EQ(changes(), (Changes{{".gitmodules", "new"}, {"sub/b.c", "new"}}));
  git({"branch", "--force", "main"});
  files.write("sub/b.c", "second\n");
  EXPECT_EQ(changes(), (Changes{{"sub/b.c", "first\n"}}));
  test::git(files.source() / "sub", {"commit", "--all", "--message=Second"});
  commit();
  EXPECT_EQ(changes(), (Changes{{"sub/b.c", "first\n"}}));
}

TEST_F(Repository, TheIndexIsNotRefreshed) {
  fs::last_write_time(files.source() / "a.c", fs::file_time_type::clock::now() - std::chrono::hours(1));
  const std::string index = files.read(".git/index");
  EXPECT_EQ(changes(), Changes());
  EXPECT_EQ(files.read(".git/index"), index);
}

TEST_F(Repository, WhatGitCannotAnswerComesWithACure) {
  EXPECT_THAT(refusal("mian", files.source()), HasSubstr("git knows no revision 'mian'"));
  EXPECT_THAT(refusal("--all", files.source()), HasSubstr("git knows no revision"));
  EXPECT_THAT(refusal("main", files.root()), HasSubstr("in a git repository"));
  files.write("b.c", "new\n");
  commit();
  git({"clone", "--depth=1", "--no-single-branch", "file://" + files.source().string(), "../shallow"});
  EXPECT_THAT(refusal("origin/main", files.root() / "shallow"), HasSubstr("git fetch --unshallow"));
}

TEST_F(Repository, KnowsItsBranchAndCommitUnlikeAPlainFolder) {
  EXPECT_EQ(current_branch(files.source()), "topic");
  EXPECT_EQ(current_commit(files.source()) + "\n",
            test::must_run({"git", "rev-parse", "main"}, files.source()));
  EXPECT_EQ(current_branch(files.root()) + current_commit(files.root()), "");
}

TEST_F(Repository, ABranchWithoutACommonCommitIsToldFromAnUnknownOne) {
  git({"checkout", "--orphan", "apart"});
  files.write("b.c", "new\n");
  commit();
  EXPECT_THAT(refusal("main", files.source()), HasSubstr("no commit in common. Give --since a branch"));
}

TEST_F(Repository, LineEndingsOfACheckoutAndTheVariablesOfAHookMakeNoChange) {
  git({"config", "core.autocrlf", "true"});
  files.write("a.c", "one\r\ntwo\r\nthree\r\nfour\r\nfive\r\n");
  files.write("b.c", "");
  const std::map<std::string, std::string> variables = {{"GIT_DIR", files.root() / "none"},
                                                        {"GIT_WORK_TREE", files.root()},
                                                        {"GIT_INDEX_FILE", files.root() / "index"}};
  for (const auto& [name, value] : variables) setenv(name.c_str(), value.c_str(), 1);
  EXPECT_EQ(changes(), (Changes{{"b.c", "new"}}));
  EXPECT_EQ(current_branch(files.source()), "topic");
  for (const auto& [name, value] : variables) unsetenv(name.c_str());
}

} // namespace
} // namespace cmutate
