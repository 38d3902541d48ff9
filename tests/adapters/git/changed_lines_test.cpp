#include "adapters/git/changed_lines.hpp"
#include "adapters/git/revision.hpp"
#include "engine/support/error.hpp"
#include "tests/support/scratch.hpp"

#include <gmock/gmock.h>

namespace cmutate {
namespace {

using testing::HasSubstr;
using Changes = std::map<std::string, std::vector<LineRange>>;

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
  Changes changes() const { return changed_lines_since("main", files.source()); }

  static std::string refusal(const std::string& revision, const Path& folder) {
    try {
      changed_lines_since(revision, folder);
      return "accepted";
    } catch (const Error& error) {
      return std::string(error.what()) + ". " + error.cure();
    }
  }

  test::ScratchProject files;
};

TEST_F(Repository, CommittedUncommittedAndUntrackedLinesCount) {
  EXPECT_EQ(changes(), Changes());
  files.replace("a.c", "two\n", "++ b/2\n@@ -1 +99 @@\n");
  commit();
  files.replace("a.c", "five", "5");
  files.write("new.c", "new\n");
  files.write(".git/info/exclude", "ignored.c\n");
  files.write("ignored.c", "new\n");
  EXPECT_EQ(changes(), (Changes{{"a.c", {{2, 3}, {6, 6}}}, {"new.c", {{}}}}));
}

TEST_F(Repository, LaterWorkOnTheOtherBranchAndDeletionsDoNotCount) {
  git({"checkout", "main"});
  files.replace("a.c", "one", "1");
  commit();
  git({"checkout", "topic"});
  files.replace("a.c", "four\n", "");
  EXPECT_EQ(changes(), Changes());
}

TEST_F(Repository, ARenamedFileKeepsItsLinesWhateverItsNameAndTheSettings) {
  const std::string name = "pr\xC3\xA9 \"x\"\t\\.c";
  git({"mv", "a.c", name});
  files.replace(name, "three", "3");
  files.write("with space.c", "new\n");
  commit();
  files.write(".git/info/attributes", "*.c -diff\n");
  files.write(".git/config", files.read(".git/config") +
                                 "[diff]\nrenames=false\ncontext=9\ninterHunkContext=9\n"
                                 "mnemonicPrefix=true\nexternal=false\n[color]\nui=always\n");
  EXPECT_EQ(changes(), (Changes{{name, {{3, 3}}}, {"with space.c", {{1, 1}}}}));
}

TEST_F(Repository, PathsStartAtTheSourceRoot) {
  files.write("inner/b.c", "new\n");
  fs::create_directory_symlink(files.source() / "inner", files.root() / "link");
  EXPECT_EQ(changed_lines_since("main", files.root() / "link"), (Changes{{"b.c", {{}}}}));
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

TEST_F(Repository, LineEndingsAndTheVariablesOfAHookMakeNoChange) {
  files.write("a.c", "one\r\ntwo\r\n3\r\nfour\r\nfive\r\n");
  const std::map<std::string, std::string> variables = {{"GIT_DIR", files.root() / "none"},
                                                        {"GIT_WORK_TREE", files.root()},
                                                        {"GIT_INDEX_FILE", files.root() / "index"},
                                                        {"GIT_DIFF_OPTS", "-u9"}};
  for (const auto& [name, value] : variables) setenv(name.c_str(), value.c_str(), 1);
  EXPECT_EQ(changes(), (Changes{{"a.c", {{3, 3}}}}));
  EXPECT_EQ(current_branch(files.source()), "topic");
  for (const auto& [name, value] : variables) unsetenv(name.c_str());
}

TEST(Patch, APathThatIsCutOffIsTakenAsFarAsItGoes) {
  for (const auto& [written, path] : {std::pair("\"", ""), {"\"a\\", "a\\"}, {"\"a\\7", "a7"}})
    EXPECT_TRUE(read_patch(std::string("diff --git a b\n+++ ") + written + "\n@@ -1 +1 @@\n").contains(path))
        << written;
}

} // namespace
} // namespace cmutate
