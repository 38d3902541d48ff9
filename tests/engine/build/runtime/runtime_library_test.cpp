#include "engine/build/runtime/runtime_library.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "tests/support/scratch.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

/// With a compiler that only notes its arguments.
class RuntimeBuild : public testing::Test {
protected:
  RuntimeBuild() { write_script(compiler_, "#!/bin/sh\necho \"$*\" >>../calls\n"); }

  std::string build() const {
    write_file(work_.path() / "calls", "");
    runtime_.build(project_);
    return replace_all(read_file(work_.path() / "calls"), runtime_.folder.native(), ".");
  }

  TemporaryFolder work_;
  Path compiler_ = work_.path() / "compiler";
  RuntimeLibrary runtime_{work_.path()};
  Project project_{.compilations = {{.compiler = {.program = compiler_, .version = "12"},
                                     .flags = {"-m32", "-Wall", "--sysroot=/r", "--target=t"}}}};
};

TEST_F(RuntimeBuild, TakesOnlyTheFlagsThatChooseTheMachine) {
  EXPECT_EQ(build(), "-m32 --sysroot=/r --target=t -O1 -w -fPIC -fno-plt -x c -c runtime.c -o ./runtime.o\n"
                     "-m32 --sysroot=/r --target=t -O1 -w -fPIC -fno-plt -shared -nodefaultlibs ./runtime.o "
                     "-x c shared.c -o ./libcmutate-runtime.so "
                     "-Wl,-z,nodelete,-z,now,--version-script=variables.map -ldl -lpthread -lc -lgcc\n");
}

TEST_F(RuntimeBuild, IsRepeatedOnlyForAnotherCompilerOrAfterAFailure) {
  build();
  EXPECT_EQ(build(), "");
  project_.compilations[0].compiler.version = "13";
  write_script(compiler_, "#!/bin/sh\necho called >>../calls; test -e ../mended\n");
  EXPECT_THROW(build(), Error);
  write_file(work_.path() / "mended", "");
  EXPECT_EQ(build(), "called\ncalled\n");
}

TEST_F(RuntimeBuild, IsRepeatedAfterDamage) {
  build();
  write_file(runtime_.shared, "damaged");
  EXPECT_THAT(build(), HasSubstr("-shared"));
}

TEST_F(RuntimeBuild, NeedsAProjectWithCode) {
  EXPECT_THAT([&] { runtime_.build({}); }, ThrowsMessage<Error>(HasSubstr("compiles no C or C++ file")));
}

} // namespace
} // namespace cmutate::test
