#include "engine/reuse/changes.hpp"

#include <gtest/gtest.h>

namespace cmutate {
namespace {

class SnapshotChanges : public testing::Test {
protected:
  enum : Fingerprint {
    entered,
    skipped,
    ran,
    other_case,
    check
  }; // NOLINT(performance-enum-size): they are fingerprints

  std::string reason() { return Changes(then, now).affecting(evidence).value_or(""); }

  void edit_function(Fingerprint function) {
    now.files["a.c"] = "2";
    now.outlines["a.c"].functions[function].digest = "2";
  }

  Snapshot then{
      .files = {{"a.c", "1"}, {"a.h", "1"}, {"t.cpp", "1"}, {"tool.c", "1"}, {"data.txt", "1"}},
      .code = {"a.c", "a.h", "t.cpp", "tool.c"},
      .outlines = {{"a.c", {.functions = {{entered, {"entered", "1"}}, {skipped, {"skipped", "1"}}}}},
                   {"t.cpp", {.cases = {{ran, {"S.Ran", "1"}}, {other_case, {"S.Other", "1"}}}}}},
      .recipes = {{"lib", "1"}, {"tool", "1"}},
      .programs = {{.targets = {"lib"}}},
      .tests = {{check, {"check", "1"}}},
      .inputs = {{"lib", {"a.c", "a.h", "t.cpp"}}, {"tool", {"tool.c"}}}};
  Snapshot now = then;
  Evidence evidence{.tests = {check}, .functions = {entered}, .cases = {ran}};
};

TEST_F(SnapshotChanges, InAnotherProgramDoNotMatter) {
  now.files["tool.c"] = now.recipes["tool"] = "2";
  EXPECT_EQ(reason(), "");
  EXPECT_FALSE(Changes(then, now).anything_changed());
}

TEST_F(SnapshotChanges, InAFunctionMatterOnlyToRunsThatEnteredIt) {
  edit_function(skipped);
  EXPECT_EQ(reason(), "");
  EXPECT_TRUE(Changes(then, now).anything_changed());
  edit_function(entered);
  EXPECT_EQ(reason(), "the function entered changed");
}

TEST_F(SnapshotChanges, InAFunctionMatterWhereItsUseWasNotTraced) {
  edit_function(skipped);
  evidence.untraced_file = "a.c";
  EXPECT_EQ(reason(), "a.c changed");
  evidence = {.tests = {check}, .all_functions = true};
  EXPECT_EQ(reason(), "the function skipped changed");
  evidence.all_functions = then.outlines["a.c"].functions[skipped].traced = false;
  EXPECT_EQ(reason(), "the function skipped changed");
}

TEST_F(SnapshotChanges, InACaseMatterToItsOwnRunsAndThoseOfTheWhole) {
  now.files["t.cpp"] = "2";
  now.outlines["t.cpp"].cases.erase(other_case);
  EXPECT_EQ(reason(), "");
  evidence.all_cases = true;
  EXPECT_EQ(reason(), "the test case S.Other is gone");
}

TEST_F(SnapshotChanges, OutsideAnyFunctionMatterToAllRunsOfTheProgram) {
  now.files["a.c"] = now.outlines["a.c"].rest = "2";
  EXPECT_EQ(reason(), "a.c changed");
  now = then;
  now.files.erase("a.h");
  EXPECT_EQ(reason(), "a.h is gone");
  now = then;
  now.recipes["lib"] = "2";
  EXPECT_EQ(reason(), "the flags, sources or libraries of the target lib changed");
  now = then;
  now.inputs["lib"] = {"a.c", "nearer/a.h"};
  EXPECT_EQ(reason(), "nearer/a.h is new in the target lib");
}

TEST_F(SnapshotChanges, InDataMatterToEveryRun) {
  now.files["more.txt"] = "1";
  EXPECT_EQ(reason(), "more.txt, which a test may read, is new");
  now.files.erase("data.txt");
  EXPECT_EQ(reason(), "data.txt, which a test may read, is gone");
}

TEST_F(SnapshotChanges, CannotHideBehindATestThatIsNotListedToday) {
  now.tests.clear();
  EXPECT_EQ(reason(), "");
  now.configuration = "2";
  EXPECT_EQ(reason(), "the definition of the test check changed");
}

TEST_F(SnapshotChanges, NameTheCaseThatChangedOrCame) {
  now.files["t.cpp"] = "2";
  now.outlines["t.cpp"].cases[ran].digest = "2";
  EXPECT_EQ(reason(), "the test case S.Ran changed");
  EXPECT_TRUE(Changes(then, now).anything_changed());
  now = then;
  now.files["t.cpp"] = "2";
  then.outlines["t.cpp"].cases.erase(ran);
  EXPECT_EQ(reason(), "the test case S.Ran is new");
}

TEST_F(SnapshotChanges, InCommentsAloneAreNone) {
  now.files["a.c"] = now.files["t.cpp"] = "2";
  now.inputs["lib"] = {"a.c"};
  evidence.all_cases = evidence.all_functions = true;
  EXPECT_EQ(reason(), "");
  EXPECT_FALSE(Changes(then, now).anything_changed());
}

TEST_F(SnapshotChanges, InDataTheConfigurationOrAHeaderAreSomething) {
  for (const char* file : {"data.txt", "a.h"}) {
    now = then;
    now.files[file] = "2";
    EXPECT_TRUE(Changes(then, now).anything_changed()) << file;
  }
  now = then;
  now.configuration = "2";
  EXPECT_TRUE(Changes(then, now).anything_changed());
  EXPECT_EQ(reason(), "");
}

TEST_F(SnapshotChanges, ToAFileThatOnlyOneSideCompilesAreNoChangeOfData) {
  now.files["new.c"] = "1";
  now.code.insert("new.c");
  now.files.erase("tool.c");
  now.code.erase("tool.c");
  EXPECT_EQ(reason(), "");
}

TEST_F(SnapshotChanges, CountWhereEitherSideKnowsTooLittle) {
  now.files["a.c"] = "2";
  now.outlines.erase("a.c");
  EXPECT_EQ(reason(), "a.c changed");
  std::swap(then, now);
  EXPECT_EQ(reason(), "a.c changed");
  now.tests[check].definition = "2";
  EXPECT_EQ(reason(), "the definition of the test check changed");
  then.tests.clear();
  EXPECT_EQ(reason(), "its record is incomplete");
}

} // namespace
} // namespace cmutate
