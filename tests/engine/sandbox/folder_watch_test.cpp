#include "engine/os/linux/folder_watch.hpp"
#include "tests/support/scratch.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::SizeIs;

TEST(FolderWatch, NamesWhatChangedDirectlyInItsFolders) {
  const TemporaryFolder folder;
  const Path& top = folder.path();
  write_file(top / "watched/below/old", "");
  write_file(top / "apart/old", "");
  fs::create_directory_symlink("../apart", top / "watched/link");
  FolderWatch watch;
  EXPECT_FALSE(watch.add(top / "missing"));
  EXPECT_TRUE(watch.add_tree(top / "watched"));

  write_file(top / "apart/new", "");
  write_file(top / "watched/below/new", "");
  fs::permissions(top / "watched", fs::perms::owner_all);
  FolderWatch::Changes changes;
  watch.collect(changes);
  EXPECT_THAT(changes.paths, ElementsAre(top / "watched", top / "watched/below/new"));
  EXPECT_FALSE(changes.overflowed);

  fs::remove_all(top / "watched/below");
  watch.collect(changes = {});
  EXPECT_THAT(changes.paths, AllOf(SizeIs(3), Contains(top / "watched/below/old")));
}

} // namespace
} // namespace cmutate::test
