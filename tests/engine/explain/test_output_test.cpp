#include "engine/explain/test_output.hpp"

#include <gtest/gtest.h>

namespace cmutate::test {
namespace {

TEST(TestOutput, AFailureIsFoundInTheWordsOfAnyFramework) {
  for (const std::string line :
       {"[  FAILED  ] test_add", "sum.c:12:test_add:FAIL: Expected 3 Was 4", "not ok 2 - adds",
        "sum.cpp:9: Failure", "Pass 9, Fail 1", "CHECK(a == b) failed."})
    EXPECT_TRUE(new_failure_in("start\nPass 10, Fail 0\n", "start\n" + line + "\r\n")) << line;
  EXPECT_EQ(new_failure_in("", std::string(70, '-') + " failed\nFAIL add\n"), "FAIL add");
}

TEST(TestOutput, NamesTimesAndUsualReportsAreNoFailure) {
  EXPECT_FALSE(new_failure_in("", "[ OK ] Parse.Failure (1 ms)\ntest_fail passed\nfail-safe\n"));
  EXPECT_FALSE(new_failure_in("12:01:07 open failed after 3 ms\n", "12:01:09 open failed after 0 ms\n"));
  EXPECT_FALSE(new_failure_in("7 passed, 0 failed\n", "6 passed, 0 failed\n"));
}

TEST(TestOutput, OtherOutputIsToldByItsFirstLineUnlessThatHoldsAnAddress) {
  EXPECT_EQ(other_output_text("a\nb\n", "a\nc\n"), "printed `c`, not `b`");
  EXPECT_EQ(other_output_text("OK (1 ms)\nin 0.5s\n", "OK (15 ms)\nin 2s\n"), "");
  EXPECT_EQ(other_output_text("1 sum\n", "2 sum\n"), "printed `2 sum`, not `1 sum`");
  EXPECT_EQ(other_output_text("a\nb\n", "a\n"), "did not print `b`");
  EXPECT_EQ(other_output_text("a\n", "a\nb\n"), "also printed `b`");
  EXPECT_EQ(other_output_text("a\n", "  a\n"), "printed another form of `a`");
  EXPECT_EQ(other_output_text("at 0x10\n", "at 0x20\n"), "");
  EXPECT_EQ(other_output_text("a\n", "a\n"), "");
}

} // namespace
} // namespace cmutate::test
