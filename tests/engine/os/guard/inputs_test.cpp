#include "tests/engine/os/guard/guarded.hpp"
#include "tests/support/inputs.hpp"
#include "tests/support/scratch.hpp"

namespace cmutate::test {
namespace {

using testing::AnyOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsSupersetOf;
using testing::Not;
using testing::StartsWith;

using GuardedInputs = Guarded;
INSTANTIATE_TEST_SUITE_P(Namespaces, GuardedInputs, testing::Bool());

TEST_P(GuardedInputs, AreWhatARunReadsListsRunsAndLooksFor) {
  for (const char* name : {"read", "sized", "listed/inner", "moved/inner", "linked", "unused", "log"})
    write_file(spec_.tree / name, "text");
  write_script(spec_.tree / "script", "#!/bin/true\n");
  write_file(elsewhere_.path() / "far", "");
  const ProcessResult result =
      run("cat read $ELSEWHERE/far /dev/null /proc/self/stat; test -s sized; ls listed; "
          "test ! -e absent$slow; ./script; mv moved new; echo >>log; "
          "mkdir made; ln -s ../linked made/link; cat made/link");
  ASSERT_TRUE(result.succeeded()) << result.output;
  const std::set<std::string> inputs = inputs_of(result, spec_.tree);
  const std::vector<std::string> expected = {
      "rread",        "rsized",    "llisted",
      "mabsent",      "r./script", "r/bin/true",
      "rmoved/inner", "rlinked",   "vslow",
      "vPATH",        "u",         "r" + elsewhere_.path().native() + "/far"};
  EXPECT_THAT(inputs, IsSupersetOf(expected));
  EXPECT_THAT(inputs, Not(Contains(AnyOf("runused", "rlog", "rlisted/inner", HasSubstr("made/"),
                                         StartsWith("r/dev"), StartsWith("r/proc")))));
}

TEST_P(GuardedInputs, AreNotTheFilesThatTheRunHasMade) {
  write_file(spec_.tree / "output", "old");
  const std::string script = "echo >output; echo >fresh; mv fresh renamed; cat output renamed";
  const ProcessResult result = run(script);
  ASSERT_TRUE(result.succeeded()) << result.output;
  EXPECT_THAT(inputs_of(result, spec_.tree), Not(Contains(AnyOf("routput", "rfresh", "rrenamed"))));
  sandbox().reset();
  EXPECT_THAT(inputs_of(run("cat output"), spec_.tree), Contains("routput"));
}

TEST_P(GuardedInputs, AreSharedByLikeRunsAndUnknownIfNotRecorded) {
  EXPECT_EQ(run(":").inputs.lists, run(":").inputs.lists);
  EXPECT_THAT(inputs_of(run(":", {.records_inputs = false}), spec_.tree), ElementsAre("?"));
}

} // namespace
} // namespace cmutate::test
