#include "engine/sandbox/shared_tree.hpp"
#include "tests/support/scratch.hpp"

#include <gmock/gmock.h>

#include <array>
#include <csignal>
#include <fstream>
#include <map>

namespace cmutate::test {
namespace {

/// Each entry with its permissions, and its text and time or its target.
std::map<Path, std::string> contents_of(const Path& tree) {
  std::map<Path, std::string> all;
  for (const auto& entry : fs::recursive_directory_iterator(tree)) {
    std::string& text = all[entry] = std::to_string(static_cast<int>(entry.symlink_status().permissions()));
    if (entry.is_symlink())
      text += fs::read_symlink(entry);
    else if (entry.is_regular_file())
      text += read_file(entry) + std::to_string(entry.last_write_time().time_since_epoch().count());
  }
  return all;
}

class Shared : public testing::Test {
protected:
  Shared() {
    write_file(tree_ / "file", "text");
    write_file(tree_ / "folder/deep/inner", "inner");
    fs::permissions(tree_ / "folder", fs::perms::owner_all);
    fs::create_symlink("file", tree_ / "link");
  }

  TemporaryFolder work_;
  Path tree_ = work_.path() / "tree";
};

TEST_F(Shared, EveryKindOfChangeIsNoticedAndUndone) {
  const auto before = contents_of(tree_);
  {
    SharedTree shared(tree_, work_.path());
    EXPECT_TRUE(shared.fully_watched());
    for (const char* damage : {"cp -p file same; echo txe >file; touch -r same file", "ln -sf folder link",
                               "rm -r folder; : >folder", ": >folder/deep/new", "chmod 755 folder",
                               "rm file; mkdir file", "chmod +x file", "mv folder moved"}) {
      EXPECT_FALSE(shared.changed());
      must_run({"sh", "-ec", damage}, tree_);
      EXPECT_TRUE(shared.changed()) << damage;
      shared.restore();
      EXPECT_EQ(contents_of(tree_), before) << damage;
    }
    write_file(tree_ / "file", "last");
  }
  EXPECT_EQ(contents_of(tree_), before);
}

TEST_F(Shared, TheSpareFollowsWhatABuildHasChangedSince) {
  for (const char* change : {"true", "touch -d yesterday file", "chmod +x file",
                             "cp -p file same; echo longer >file; touch -r same file", "rm -r folder"}) {
    must_run({"sh", "-ec", change}, tree_);
    SharedTree::recover(work_.path());
    const auto before = contents_of(tree_);
    SharedTree shared(tree_, work_.path());
    must_run({"sh", "-ec", "rm file; mkdir -p folder"}, tree_);
    shared.restore();
    EXPECT_EQ(contents_of(tree_), before) << change;
  }
  write_file(tree_ / "built", "");
  SharedTree::recover(work_.path());
  EXPECT_TRUE(fs::exists(tree_ / "built"));
}

TEST(SharedTree, TheNextRunRecoversFromAKilledOne) {
  const TemporaryFolder work;
  const Path tree = work.path() / "tree";
  write_file(tree / "source.c", "original");
  GTEST_FLAG_SET(death_test_style, "fast");
  EXPECT_EXIT(
      {
        const SharedTree shared(tree, work.path());
        write_file(tree / "source.c", "mutated");
        write_file(tree / "litter", "");
        raise(SIGKILL);
      },
      testing::KilledBySignal(SIGKILL), "");
  for (const auto& note : fs::directory_iterator(work.path() / "spare"))
    if (note.is_regular_file()) write_file(note, "damaged");
  SharedTree::recover(work.path());
  EXPECT_EQ(read_file(tree / "source.c"), "original");
  EXPECT_FALSE(fs::exists(tree / "litter"));
  write_file(tree / "built", "");
  SharedTree::recover(work.path());
  EXPECT_TRUE(fs::exists(tree / "built"));
}

TEST_F(Shared, RestoringAFolderCopiesOnlyWhatDiffers) {
  SharedTree shared(tree_, work_.path());
  fs::create_hard_link(tree_ / "folder/deep/inner", work_.path() / "witness");
  fs::permissions(tree_ / "folder", fs::perms::group_read, fs::perm_options::add);
  shared.restore();
  EXPECT_EQ(fs::status(tree_ / "folder").permissions(), fs::perms::owner_all);
  EXPECT_TRUE(fs::equivalent(tree_ / "folder/deep/inner", work_.path() / "witness"));
}

TEST_F(Shared, AChangeIsUndoneEvenIfTheKernelHadNoRoomToTellOfIt) {
  int room = 0;
  ASSERT_TRUE(std::ifstream("/proc/sys/fs/inotify/max_queued_events") >> room);
  if (room > 100'000) GTEST_SKIP() << "the kernel's queue takes too long to fill";
  const auto before = contents_of(tree_);
  SharedTree shared(tree_, work_.path());
  // Two files take turns, because the kernel merges an event with its twin before it.
  const std::array files = {tree_ / "file", tree_ / "folder/deep/inner"};
  for (int event = 0; event <= room; ++event) fs::permissions(files.at(event % 2), fs::perms::owner_all);
  write_file(tree_ / "unheard", "");
  shared.restore();
  EXPECT_EQ(contents_of(tree_), before);
}

TEST_F(Shared, RecoveryLeavesATreeOutsideTheWorkFolderAlone) {
  const Path other_work = work_.path() / "other";
  const SharedTree shared(tree_, other_work);
  write_file(tree_ / "file", "the user's");
  SharedTree::recover(other_work);
  EXPECT_EQ(read_file(tree_ / "file"), "the user's");
}

} // namespace
} // namespace cmutate::test
