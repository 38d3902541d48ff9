#include "engine/support/error.hpp"
#include "engine/support/files.hpp"
#include "engine/support/installation.hpp"
#include "engine/support/parallel.hpp"
#include "engine/support/stored.hpp"

#include <gmock/gmock.h>

#include <latch>

namespace cmutate {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

/// The cause and the cure; empty if it throws nothing.
std::string compiler_error_of(const std::function<void()>& action) try {
  action();
  return {};
} catch (const Error& error) {
  return error.what() + ("\n" + error.cure());
}

class Files : public testing::Test {
protected:
  std::set<std::string> names() const {
    std::set<std::string> found;
    for (const auto& entry : fs::directory_iterator(folder.path())) found.insert(entry.path().filename());
    return found;
  }

  TemporaryFolder folder;
  Path file = folder.path() / "100% a";
};

TEST_F(Files, KeepEveryByteAndGetTheirFolders) {
  const std::string bytes("a\r\n\0\xFF", 5);
  write_file(file / "b/c", bytes);
  replace_file(file / "d/e", bytes);
  EXPECT_EQ(read_file(file / "b/c"), bytes);
  EXPECT_EQ(read_file(file / "d/e"), bytes);
}

TEST_F(Files, AreWrittenOnlyIfTheyDiffer) {
  EXPECT_TRUE(write_file_if_changed(file, "one"));
  EXPECT_FALSE(write_file_if_changed(file, "one"));
  EXPECT_TRUE(write_file_if_changed(file, "two"));
  EXPECT_EQ(read_file(file), "two");
}

TEST_F(Files, AreReplacedWithoutTouchingTheOldBytes) {
  write_file(file, "old");
  fs::create_hard_link(file, folder.path() / "reader");
  replace_file(file, "new");
  EXPECT_EQ(read_file(file), "new");
  EXPECT_EQ(read_file(folder.path() / "reader"), "old");
}

TEST_F(Files, LeaveNoDraftWhenTheyCannotBeReplaced) {
  fs::create_directory(file);
  EXPECT_THAT(compiler_error_of([&] { replace_file(file, "new"); }), HasSubstr(file.native()));
  EXPECT_THAT(names(), ElementsAre("100% a"));
}

TEST_F(Files, ThatFailAreNamedWithTheCauseAndACure) {
  EXPECT_THAT(compiler_error_of([&] { read_file(file); }),
              AllOf(HasSubstr(file.native()), HasSubstr("No such file")));
  EXPECT_THAT(compiler_error_of([&] { write_file(folder.path(), "a"); }),
              AllOf(HasSubstr("Is a directory"), HasSubstr("permissions")));
  EXPECT_THAT(compiler_error_of([] { write_file("/dev/full", "a"); }), HasSubstr("Free some disk space"));
  write_file(file, "");
  EXPECT_THAT(compiler_error_of([&] { TemporaryFolder{file}; }), HasSubstr("cannot write " + file.native()));
}

TEST_F(Files, AreToldApartByTheirFirstBytes) {
  EXPECT_EQ(kind_of_file(file), FileKind::other);
  EXPECT_EQ(kind_of_file("/proc/self/exe"), FileKind::machine_code);
  for (const char* start : {"!<arch>\n", "!<thin>\n"}) {
    write_file(file, start);
    EXPECT_EQ(kind_of_file(file), FileKind::archive);
  }
}

TEST_F(Files, ThatAreSetAsideNeverOverwriteEachOther) {
  for (const char* text : {"first", "second", "third"}) {
    write_file(file, text);
    EXPECT_EQ(read_file(set_aside(file)), text);
  }
  EXPECT_THAT(names(), ElementsAre("100% a.damaged", "100% a.damaged-2", "100% a.damaged-3"));
}

TEST_F(Files, InATemporaryFolderGoWithItEvenIfReadOnly) {
  {
    const TemporaryFolder inner(folder.path() / "new");
    EXPECT_EQ(inner.path().parent_path(), folder.path() / "new");
    write_file(inner.path() / "locked/a", "");
    fs::permissions(inner.path() / "locked", fs::perms::owner_read);
  }
  EXPECT_TRUE(fs::is_empty(folder.path() / "new"));
  remove_tree(folder.path() / "new");
  EXPECT_TRUE(names().empty());
}

TEST_F(Files, BehindALinkThatCannotBeRemovedKeepTheirPermissions) {
  // Not even root can remove a link in /proc.
  const Path before = fs::current_path();
  fs::create_directory(file);
  fs::permissions(file, fs::perms::owner_read | fs::perms::owner_exec);
  fs::current_path(file);
  EXPECT_TRUE(try_remove_tree("/proc/self/cwd"));
  fs::current_path(before);
  EXPECT_EQ(fs::status(file).permissions(), fs::perms::owner_read | fs::perms::owner_exec);
}

TEST_F(Files, MayBeCalledByADash) {
  const Path before = fs::current_path();
  fs::current_path(folder.path());
  write_file("-", "text");
  fs::current_path(before);
  EXPECT_EQ(read_file(folder.path() / "-"), "text");
}

TEST_F(Files, ThatAreStoredLoadOnlyInTheirOwnFormatAndType) {
  EXPECT_EQ(load_stored<std::string>(file, "name/1"), std::nullopt);
  store(file, "name/1", std::string("caf\xE9"));
  EXPECT_EQ(load_stored<std::string>(file, "name/1"), "caf\xE9");
  EXPECT_EQ(load_stored<std::string>(file, "name/2"), std::nullopt);
  EXPECT_EQ(load_stored<int>(file, "name/1"), std::nullopt);
}

TEST_F(Files, ThatAreStoredAndDamagedAreKeptWithAWarning) {
  struct {
    void warn(const std::string& text) { warnings.push_back(text); }
    std::vector<std::string> warnings;
  } observer;
  set_aside_if_damaged(file, observer);
  store(file, "count/1", 1);
  set_aside_if_damaged(file, observer);
  write_file(file, "junk");
  set_aside_if_damaged(file, observer);
  write_file(file, "junk");
  set_aside_if_damaged(file, observer, folder.path() / "refuge");
  EXPECT_THAT(names(), ElementsAre("100% a.damaged", "refuge.damaged"));
  EXPECT_THAT(observer.warnings,
              ElementsAre(HasSubstr(file.native() + " is damaged"), HasSubstr("refuge.damaged")));
}

TEST(ReadFile, OfAnEmptyPathSaysThatItIsEmpty) {
  EXPECT_THAT([] { read_file(""); }, testing::ThrowsMessage<Error>(testing::HasSubstr("path is empty")));
}

TEST(Packs, NoticeAnyChangedOrMissingByte) {
  const std::string bytes = pack("count/1", 7);
  ASSERT_EQ(unpack<int>(bytes, "count/1"), 7);
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    std::string changed = bytes;
    ++changed[at];
    EXPECT_EQ(unpack<int>(changed, "count/1"), std::nullopt) << at;
    EXPECT_FALSE(is_intact_pack(bytes.substr(0, at))) << at;
  }
}

TEST(Paths, LieWithinAFolderOnlyByWholeNames) {
  for (const char* folder : {"/", "/a", "/a/", "/a/bc"}) EXPECT_TRUE(is_within("/a/bc", folder)) << folder;
  for (const char* folder : {"", "/b", "/a/b", "/a/bc/d"}) EXPECT_FALSE(is_within("/a/bc", folder)) << folder;
}

TEST(Paths, AreNormalWithoutDotsOrATrailingSlash) {
  EXPECT_EQ(normal_path("../b/./c/", "/x/a").native(), "/x/b/c");
  EXPECT_EQ(normal_path("/y", "/x").native(), "/y");
}

TEST(Installation, FindsItsHelpersOrSaysHowToGetThem) {
  EXPECT_TRUE(fs::is_regular_file(helper_program("supervisor")));
  EXPECT_THAT(compiler_error_of([] { helper_program("absent"); }),
              AllOf(HasSubstr("libexec/cmutate/cmutate-absent"), HasSubstr("cmake --install")));
  EXPECT_THAT(std::string(version()), testing::MatchesRegex("[0-9]+\\.[0-9]+\\.[0-9]+"));
}

TEST(ParallelFor, GivesEachJobASlotOfItsOwnAndEachIndexOneCall) {
  std::latch all_at_work(3);
  std::vector<unsigned> slots(50, 99);
  parallel_for(slots.size(), 3, [&](std::size_t index, unsigned slot) {
    if (index < 3) all_at_work.arrive_and_wait();
    slots.at(index) -= 99 - slot;
  });
  EXPECT_THAT(std::vector(slots.begin(), slots.begin() + 3), testing::UnorderedElementsAre(0, 1, 2));
  EXPECT_THAT(slots, testing::Each(testing::Lt(3U)));
}

TEST(ParallelFor, StopsAtTheFirstExceptionAndThrowsItAgain) {
  std::vector<std::size_t> called;
  const auto work = [&](std::size_t index, unsigned) {
    called.push_back(index);
    if (index == 1) throw Error("second", "cure");
  };
  EXPECT_EQ(compiler_error_of([&] { parallel_for(5, 1, work); }), "second\ncure");
  EXPECT_THAT(called, ElementsAre(0, 1));
}

} // namespace
} // namespace cmutate
