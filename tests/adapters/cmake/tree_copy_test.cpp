#include "adapters/cmake/copy/manifest.hpp"
#include "adapters/cmake/copy/private_git.hpp"
#include "adapters/cmake/copy/tree_copy.hpp"
#include "adapters/cmake/shadow/shadow_build.hpp"
#include "tests/adapters/cmake/written_build.hpp"
#include "tests/support/listener.hpp"

#include <gmock/gmock.h>

#include <ranges>

namespace cmutate::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

class Tree : public WrittenBuild {
protected:
  Tree() {
    location.source_root = at("s");
    write("s/a", "a");
    write("s/sub/b", "b");
  }

  cmake::TreeCopy open() const { return {build_with(), {at("copy")}, plan}; }
  cmake::TreeCopy::Changes update() const { return open().update(cmake::list_files(build_with(), plan)); }
  Path copy_of(const Path& path) const { return at("copy") / at(path).relative_path(); }
  std::string copied(const Path& file) const { return read_file(copy_of(file)); }

  static void age(const Path& file) { fs::last_write_time(file, long_ago); }
  static bool is_aged(const Path& file) { return fs::last_write_time(file) == long_ago; }
  static inline const auto long_ago = fs::file_time_type::clock::now() - std::chrono::hours(1);

  cmake::CopyPlan plan{.copied = {at("s")}, .rebuilt = {at("build")}};
};

TEST_F(Tree, OnlyWhatDiffersIsWrittenAndLooksNew) {
  write("copy/left over");
  fs::create_directory(at("s/empty"));
  for (const char* file : {"s/a", "s/sub/b"}) age(at(file));
  fs::permissions(at("s/sub/b"), fs::perms::owner_read);
  EXPECT_THAT(names_of(update().files), ElementsAre("s/a", "s/sub/b"));
  EXPECT_TRUE(is_aged(copy_of("s/a")) && fs::is_directory(copy_of("build")) &&
              fs::is_directory(copy_of("s/empty")));
  EXPECT_EQ(fs::status(copy_of("s/sub/b")).permissions(), fs::perms::owner_read);
  EXPECT_FALSE(fs::exists(at("copy/left over")));
  EXPECT_THAT(update().files, IsEmpty());

  write("s/a", "A");
  age(at("s/a"));
  EXPECT_THAT(names_of(update().files), ElementsAre("s/a"));
  EXPECT_TRUE(copied("s/a") == "A" && !is_aged(copy_of("s/a")) && is_aged(copy_of("s/sub/b")));
  fs::permissions(at("s/a"), fs::perms::owner_all);
  EXPECT_THAT(update().files, SizeIs(1));
  EXPECT_NE(open().digest(at("s/a")), open().digest(at("s/sub/b")));
  EXPECT_EQ(open().digest(at("s/gone")), "");
}

TEST_F(Tree, WhatIsGoneGoesAndWhatWasDamagedComesBack) {
  fs::create_symlink("a", at("s/link"));
  write("s/c");
  update();
  for (const char* gone : {"s/sub", "s/link", "s/c"}) remove_tree(at(gone));
  write_file(copy_of("s/a"), "damaged");
  EXPECT_THAT(update().files, IsEmpty());
  EXPECT_THAT(std::vector<Path>(fs::directory_iterator(copy_of("s")), {}), ElementsAre(copy_of("s/a")));
  EXPECT_EQ(copied("s/a"), "a");
  fs::remove(copy_of("s/a"));
  open().set_texts({});
  EXPECT_EQ(copied("s/a"), "a");

  write("copy/.cmutate/tree", "damaged");
  write("copy/.cmutate/findings", "damaged");
  Listener listener;
  EXPECT_FALSE(cmake::verify_copy(at("copy"), at("copy"), listener));
  EXPECT_THAT(listener.warnings, SizeIs(2));
}

TEST_F(Tree, TheDigestIsOfTheBytesThatWereCopied) {
  write("s/twin", "saved meanwhile");
  update();
  cmake::TreeCopy copy = open();
  copy.set_texts({{at("s/a"), "edited"}});
  write("s/a", "saved meanwhile");
  copy.set_texts({});
  EXPECT_EQ(copied("s/a"), "saved meanwhile");
  EXPECT_EQ(copy.digest(at("s/a")), copy.digest(at("s/twin")));
  write("s/a", "a");
  EXPECT_THAT(names_of(update().files), ElementsAre("s/a"));
  EXPECT_EQ(copied("s/a"), "a");
}

TEST_F(Tree, AnEditStaysUntilOtherTextsAreSet) {
  fs::create_symlink(at("s/a"), at("s/link"));
  update();
  open().set_texts({{at("s/link"), "edited"}});
  update();
  EXPECT_EQ(copied("s/a"), "edited");
  EXPECT_EQ(read_file(at("s/a")), "a");
  open().set_texts({{at("s/sub/b"), "edited"}});
  EXPECT_EQ(copied("s/a"), "a");
  for (const char* foreign : {"elsewhere", "s/gone"})
    EXPECT_THAT([&] { open().set_texts({{at(foreign), ""}}); },
                fails_with("not among the project's sources"));
}

TEST_F(Tree, ALinkLeadsIntoTheCopyWhereThatHasItsTarget) {
  write("outside");
  const std::map<std::string, std::pair<Path, Path>> links = {{"s/near", {"a", "a"}},
                                                              {"s/dangling", {"../gone", "../gone"}},
                                                              {"s/out", {"../outside", at("outside")}},
                                                              {"s/absolute", {at("s/a"), copy_of("s/a")}}};
  for (const auto& [link, targets] : links) fs::create_symlink(targets.first, at(link));
  for (const char* file : {"s/a", "s/sub/b", "outside"}) age(at(file));
  update();
  update();
  for (const auto& [link, targets] : links) EXPECT_EQ(fs::read_symlink(copy_of(link)), targets.second);
  EXPECT_TRUE(is_aged(copy_of("s/a")));
  for (const auto& [link, destination] : {std::pair("s/near", "sub/b"), {"s/dangling", "../outside"}}) {
    fs::remove(at(link));
    fs::create_symlink(destination, at(link));
  }
  update();
  EXPECT_TRUE(!is_aged(copy_of("s/sub/b")) && is_aged(at("outside")));
}

TEST_F(Tree, WhatConfiguringOrTheBuildWroteIsLeftToThem) {
  plan.products = {at("s/sub/b")};
  write("s/same", "same");
  update();
  for (const char* file : {"s/a", "s/sub/b", "s/same"}) write_file(copy_of(file), "same");
  open().keep_configured_files();
  for (const char* file : {"s/a", "s/sub/b", "s/same"}) write_file(copy_of(file), "again");
  EXPECT_FALSE(update().undid_configuring);
  EXPECT_EQ(copied("s/a") + copied("s/sub/b") + copied("s/same"), "againagainsame");
  write("s/sub/b", "new");
  EXPECT_FALSE(update().undid_configuring);
  write("s/a", "new");
  EXPECT_TRUE(update().undid_configuring);
}

TEST_F(Tree, DigestsCoverWhatWasGeneratedButNotTheBookkeeping) {
  plan.products = {at("s/sub/b"), at("s/made"), at("s/unmade"), at("build/CMakeFiles/x")};
  fs::create_symlink("a", at("s/link"));
  update();
  const Path build = copy_of("build");
  for (const char* file : {"CMakeFiles/x", "a.ninja", "cmake_install.cmake", "CPackConfig.cmake", "a.gcno",
                           "Testing/Temporary/x", "own/Testing/x", "own_tests.cmake"})
    write_file(build / file, "");
  write_file(build / "a_tests.cmake", "add_test(a)");
  fs::copy_file("/bin/true", build / "program");
  write_file(build / "config.h", copy_of("s/a").native());
  for (const char* file : {"s/made", "s/a"}) write_file(copy_of(file), at("s/a").native());
  open().keep_configured_files();
  const auto digests = cmake::digests_in_copy(
      open(), {.project = {.source_root = at("s"), .build_root = at("build")}, .plan = plan});
  EXPECT_THAT(names_of(digests | std::views::keys),
              ElementsAre("build/config.h", "build/own/Testing/x", "build/own_tests.cmake", "s/a", "s/link",
                          "s/made", "s/sub/b"));
  for (const char* alike : {"s/a", "s/made"})
    EXPECT_EQ(digests.at(at(alike)), digests.at(at("build/config.h")));
  EXPECT_NE(digests.at(at("s/link")), digests.at(at("s/a")));
}

TEST_F(Tree, ARepositoryGetsItsOwnReferencesAndBorrowsTheObjects) {
  write("s/.git", "gitdir: ../main/worktrees/s\n");
  write("main/worktrees/s/commondir", "../..\n");
  for (const char* own : {"HEAD", "index", "logs/HEAD"}) write(Path("main/worktrees/s") / own);
  for (const char* common : {"refs/heads/gone", "reftable/x", "packed-refs", "shallow", "info/x", "hooks/x"})
    write(Path("main") / common);
  update();
  EXPECT_FALSE(fs::exists(copy_of("s/.git")));
  write("main/config", "[core]\n\tBare = true\n\tworktree = x\n\tfsmonitor\n\tkept = 1\n");
  update();
  fs::remove(at("main/refs/heads/gone"));
  update();
  EXPECT_EQ(copied("s/.git/config"), "[core]\n\tkept = 1\n");
  EXPECT_EQ(copied("s/.git/objects/info/alternates"), spelled("@/main/objects\n"));
  for (const char* kept :
       {"HEAD", "index", "logs/HEAD", "refs/heads", "reftable/x", "packed-refs", "shallow", "info/x"})
    EXPECT_TRUE(fs::exists(copy_of("s/.git") / kept)) << kept;
  for (const char* left : {"hooks", "refs/heads/gone"}) EXPECT_FALSE(fs::exists(copy_of("s/.git") / left));
}

} // namespace
} // namespace cmutate::test
