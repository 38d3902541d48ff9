#include "engine/build/runtime/runtime_library.hpp"
#include "engine/sandbox/sandbox.hpp"
#include "tests/support/inputs.hpp"
#include "tests/support/scratch.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::Contains;
using testing::IsSupersetOf;
using testing::Not;

TEST(ReportedVariables, AreThoseAskedForUnlessTheProgramHasItsOwnGetenv) {
  const TemporaryFolder work;
  const Path tree = work.path() / "tree";
  const RuntimeLibrary runtime(work.path());
  runtime.build({.compilations = {{.compiler = {.program = "gcc"}}}});
  write_file(tree / "asks.c", R"(#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
__attribute__((constructor)) static void early(void) { if (getenv("EARLY")) abort(); }
int main(void) { return printf("%s %s", getenv("PLAIN"), secure_getenv("SECURE")) < 0; }
)");
  write_file(tree / "stub.c", R"(char* getenv(const char* name) { return *name == 'P' ? "stub" : 0; })");
  must_run({"sh", "-ec", R"(gcc -c asks.c stub.c; ar rc stub.a stub.o; gcc -shared -fPIC stub.c -o stub.so
link() { gcc asks.o -Wl,--no-as-needed "$0" "$@"; }
link -o plain; link -o archived stub.a; link -o shared "$PWD/stub.so")",
            runtime.shared},
           tree);
  Sandbox sandbox({.tree = tree, .work_folder = work.path(), .probes = {1, 1}}, 0, Overlays::none);
  const auto command = [&](const char* program) {
    return Command{.arguments = {tree / program}, .environment = {{"PLAIN", "1"}, {"SECURE", "2"}}};
  };

  const int server = sandbox.server_for(command("plain"), {});
  ASSERT_NE(server, 0);
  for (const int used : {0, server, server}) {
    const ProcessResult result = sandbox.run(command("plain"), {.server = used});
    EXPECT_EQ(result.output, "1 2");
    EXPECT_THAT(inputs_of(result, tree), IsSupersetOf({"vEARLY", "vPLAIN", "vSECURE", "rplain"}));
    EXPECT_THAT(inputs_of(result, tree), Not(Contains("u")));
  }
  for (const char* stubbed : {"archived", "shared"}) {
    const ProcessResult result = sandbox.run(command(stubbed), {});
    EXPECT_EQ(result.output, "stub 2") << stubbed;
    EXPECT_THAT(inputs_of(result, tree), Contains("u")) << stubbed;
  }
}

} // namespace
} // namespace cmutate::test
