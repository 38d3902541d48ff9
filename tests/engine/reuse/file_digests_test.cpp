#include "engine/reuse/file_digests.hpp"
#include "engine/reuse/variable_names.hpp"
#include "engine/support/files.hpp"

#include <gmock/gmock.h>

#include <thread>

namespace cmutate {
namespace {

using namespace std::string_view_literals;
using testing::ElementsAre;

TEST(VariableNames, CountAsWordsBeginningsOrEndsOfStrings) {
  const std::set<std::string> names = {"CI", "CI_JOB", "GTEST_FILTER", "HOME", "OLDPWD", "SLOW", "TERM"};
  EXPECT_THAT(variables_named_in("cd $OLDPWD; test ${SLOW}; echo ASCII CI_JOBS TERMS X_HOME", names),
              ElementsAre("SLOW"));
  EXPECT_THAT(variables_named_in("GTEST_\0XDG_HOME\0"sv, names), ElementsAre("GTEST_FILTER", "HOME"));
}

TEST(FileDigests, NoticeEveryChangeAndTellOneDuringTheRun) {
  const TemporaryFolder folder;
  const Path file = folder.path() / "data";
  const Path cache = folder.path() / "cache";
  write_file(file, "$ONE");
  while (FileDigests(cache, {}).is_recent(file)) std::this_thread::yield();
  const std::string first = FileDigests(cache, {}).of(file).text;

  FileDigests digests(cache, {"ONE", "TWO"});
  EXPECT_THAT(digests.variables_in(file), ElementsAre("ONE"));
  const fs::file_time_type time = fs::last_write_time(file);
  write_file(file, "$ONE");
  EXPECT_TRUE(digests.of(file).is_steady);
  write_file(file, "$TWO");
  fs::last_write_time(file, time);
  const FileDigests::Digest second = digests.of(file);
  EXPECT_NE(second.text, first);
  EXPECT_FALSE(second.is_steady);
  EXPECT_THAT(digests.variables_in(file), ElementsAre("TWO"));
}

} // namespace
} // namespace cmutate
