#include "engine/support/installation.hpp"
#include "engine/support/text.hpp"
#include "tests/end-to-end/toolchains/checks.hpp"

namespace cmutate::test {
namespace {

using testing::HasSubstr;

TEST(Archive, RunsWhereItIsUnpackedWithItsOwnLibrariesAndHeaders) {
  if (!find_program("patchelf")) GTEST_SKIP() << "patchelf is not on PATH";
  const TinyProject project;
  const Path folder = project.root() / "some where";
  EXPECT_THAT(must_run({repository_path("scripts/archive"), folder, installation_prefix()}),
              HasSubstr("needs glibc 2."));
  must_run({"tar", "-xf", fs::directory_iterator(folder)->path(), "--strip-components=1"}, folder);

  for (const char* program : {"bin/cmutate", "libexec/cmutate/cmutate-supervisor"}) {
    const std::string loaded = must_run({"ldd", folder / program});
    for (const std::string_view line : split_lines(loaded))
      if (contains(line, "=>") && !contains(line, folder.native())) {
        EXPECT_THAT(std::string(line), testing::ContainsRegex("lib[cm]\\.so|ld-linux"));
      }
  }

  // Only the archive's own copy of this header makes the code parse as it must.
  const Path header = folder / "lib/cmutate/clang/include/stddef.h";
  write_file(header, read_file(header) + "#define FROM_ARCHIVE 1\n");
  project.replace("src/calc.c", "int sum(int a, int b) {",
                  "#include <stddef.h>\n#define QUOTE(x) #x\n#define TEXT(x) QUOTE(x)\n"
                  "int sum(int a, int b) { _Static_assert(sizeof TEXT(FROM_ARCHIVE) == 2 || sizeof "
                  "TEXT(__clang__) > 2, \"\");");
  project.add_test("unit");
  project.configure();
  Command run = cmutate_call(project, {"run"});
  run.arguments.front() = folder / "bin/cmutate";
  EXPECT_THAT(run_tool(run).output, HasSubstr("3: 1 killed, 1 survived, 1 no-coverage"));
}

} // namespace
} // namespace cmutate::test
