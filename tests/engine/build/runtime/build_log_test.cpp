#include "engine/build/runtime/build_log.hpp"
#include "engine/os/linux/probe_layout.h"
#include "engine/os/linux/tool.hpp"
#include "tests/support/scratch.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

class BuildLog : public testing::Test {
protected:
  BuildLog() { fs::create_directory(log_); }

  void run_probe(std::vector<std::string> words) const {
    words.insert(words.begin(), probe_);
    tool_output({.arguments = words, .environment = {{CMUTATE_BUILD_LOG_VARIABLE, log_}}});
  }

  TemporaryFolder folder_;
  Path probe_ = put_probe_in(folder_.path());
  Path log_ = folder_.path() / "log";
};

TEST_F(BuildLog, HoldsEachCommandWithTheSwitchesThatItReached) {
  run_probe({"miss", "7", "miss", "300"});
  run_probe({});
  write_file(log_ / "seconds", "1");
  EXPECT_THAT(read_build_log(log_),
              UnorderedElementsAre(
                  testing::FieldsAre(probe_, ElementsAre("miss", "7", "miss", "300"), ElementsAre(7, 300)),
                  testing::FieldsAre(probe_, IsEmpty(), IsEmpty())));
  EXPECT_TRUE(fs::exists(log_ / "seconds"));
}

TEST_F(BuildLog, ForgetsAProgramThatWasRebuiltOrRemoved) {
  run_probe({"miss", "7"});
  fs::last_write_time(probe_, fs::file_time_type::clock::now() + std::chrono::hours(1));
  EXPECT_THAT(read_build_log(log_), IsEmpty());
  EXPECT_TRUE(fs::is_empty(log_));

  run_probe({});
  fs::remove(probe_);
  write_file(log_ / "cut.command", "/bin/sh");
  EXPECT_THAT(read_build_log(log_), IsEmpty());
}

} // namespace
} // namespace cmutate::test
