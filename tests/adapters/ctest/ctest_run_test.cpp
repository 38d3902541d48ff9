#include "engine/support/error.hpp"
#include "tests/adapters/ctest/scripted_tests.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::ElementsAre;

class CTestRuns : public testing::Test {
protected:
  CTestFailures failures(const CTestRun& run) const {
    return read_ctest_failures(scripted_.run_ctest(run).output);
  }

  ScriptedTests scripted_{R"cmake(
enable_testing()
add_test(NAME "a.b (c) - d" COMMAND false)
add_test(NAME "axb (c) - d" COMMAND false)
add_test(NAME slow COMMAND sleep 100)
add_test(NAME mutation.all COMMAND false)
set_tests_properties(mutation.all PROPERTIES LABELS mutation)
)cmake"};
};

TEST_F(CTestRuns, ChooseByExactName) {
  EXPECT_THAT(failures({.only = {"a.b (c) - d"}}).failed, ElementsAre("a.b (c) - d"));
  EXPECT_THAT(failures({.except = {"a.b (c) - d", "slow"}}).failed, ElementsAre("axb (c) - d"));
}

TEST_F(CTestRuns, StopAtTheFirstFailureIfAsked) {
  EXPECT_THAT(failures({.stop_on_failure = true}).failed, ElementsAre("a.b (c) - d"));
}

TEST_F(CTestRuns, TellTimeoutsFromFailures) {
  const CTestFailures slow = failures({.only = {"slow"}, .timeout = 1});
  EXPECT_THAT(slow.timed_out, ElementsAre("slow"));
  EXPECT_THAT(slow.failed, testing::IsEmpty());
}

TEST_F(CTestRuns, RefuseToRunNothing) {
  EXPECT_THROW(failures({.only = {"renamed"}}), Error);
}

} // namespace
} // namespace cmutate::test
