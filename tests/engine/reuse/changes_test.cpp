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
    check,
    reads
  }; // NOLINT(performance-enum-size): they are fingerprints

  Changes changes() {
    return {then,
            now,
            {[this](Fingerprint id) { return id == reads ? std::optional(read) : std::nullopt; },
             [this](const std::string& input) { return today[input]; }}};
  }
  std::string reason() { return changes().affecting(evidence).value_or(""); }

  void edit_function(Fingerprint function) {
    now.files["a.c"] = "2";
    now.outlines["a.c"].functions[function].digest = "2";
  }

  Snapshot then{
      .files = {{"a.c", "1"}, {"a.h", "1"}, {"t.cpp", "1"}, {"tool.c", "1"}, {"data.txt", "1"}},
      .outlines = {{"a.c", {.functions = {{entered, {"entered", "1"}}, {skipped, {"skipped", "1"}}}}},
                   {"t.cpp", {.cases = {{ran, {"S.Ran", "1"}}, {other_case, {"S.Other", "1"}}}}}},
      .recipes = {{"lib", "1"}, {"tool", "1"}},
      .programs = {{.targets = {"lib"}}},
      .tests = {{check, {"check", "1"}}},
      .inputs = {{"lib", {"a.c", "a.h", "t.cpp"}}, {"tool", {"tool.c"}}},
      .input_sets = {reads}};
  Snapshot now = then;
  Evidence evidence{.tests = {check}, .functions = {entered}, .cases = {ran}};
  InputSet read{.states = {{"r<source>/data.txt", "1"}, {"f/etc/shop", ""}, {"wrun.sh", "A=1\nB=1\n"}}};
  std::map<std::string, std::string> today = read.states;
};

TEST_F(SnapshotChanges, InAnotherProgramDoNotMatter) {
  now.files["tool.c"] = now.recipes["tool"] = "2";
  EXPECT_EQ(reason(), "");
  EXPECT_FALSE(changes().anything_changed());
}

TEST_F(SnapshotChanges, InAFunctionMatterOnlyToRunsThatEnteredIt) {
  edit_function(skipped);
  EXPECT_EQ(reason(), "");
  EXPECT_TRUE(changes().anything_changed());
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

TEST_F(SnapshotChanges, InDataMatterOnlyToRunsThatReadIt) {
  now.files["more.txt"] = now.files["data.txt"] = "2";
  EXPECT_FALSE(changes().anything_changed());
  today["wrun.sh"] = "A=1\nB=1\nC=1\n";
  EXPECT_EQ(reason(), "");
  EXPECT_TRUE(changes().anything_changed());
  evidence.input_sets = {reads};
  EXPECT_EQ(reason(), "the environment variable C changed");
  today["r<source>/data.txt"] = "";
  EXPECT_EQ(reason(), "data.txt, which a test read, is gone");
  today["f/etc/shop"] = "1";
  EXPECT_EQ(reason(), "/etc/shop, which a test looked for, is new");
}

TEST_F(SnapshotChanges, InAnotherProgramMatterToRunsThatStartedIt) {
  now.recipes["tool"] = "2";
  read.built.targets = {"tool"};
  evidence.input_sets = {reads};
  EXPECT_EQ(reason(), "the flags, sources or libraries of the target tool changed");
  EXPECT_TRUE(changes().anything_changed());
}

TEST_F(SnapshotChanges, AreAssumedWhereInputsAreNotKnown) {
  evidence.input_sets = then.input_sets = {unknown_inputs};
  EXPECT_EQ(reason(), "what its tests read could not be recorded");
  EXPECT_TRUE(changes().anything_changed());
  EXPECT_FALSE(changes().any_input_changed());
  evidence.input_sets = {reads + 1};
  EXPECT_EQ(reason(), "its record is incomplete");
  evidence.input_sets = {reads};
  today["f/etc/shop"] = read.states["f/etc/shop"] = unsteady_state;
  EXPECT_EQ(reason(), "/etc/shop, which a test read, was saved during its last run");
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
  EXPECT_TRUE(changes().anything_changed());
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
  EXPECT_FALSE(changes().anything_changed());
}

TEST_F(SnapshotChanges, InTheConfigurationOrAHeaderAreSomething) {
  now.files["a.h"] = "2";
  EXPECT_TRUE(changes().anything_changed());
  now = then;
  now.configuration = "2";
  EXPECT_TRUE(changes().anything_changed());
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
