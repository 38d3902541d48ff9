#include "engine/os/linux/tool.hpp"
#include "tests/adapters/cmake/sample.hpp"

namespace cmutate::test {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(Launcher, NoWarningStopsTheBuild) {
  for (const Toolchain& toolchain : {gcc, clang}) {
    Sample sample("target_compile_options(answer PRIVATE -std=c89 -Wall -Werror -pedantic-errors "
                  "-Werror=unused-value)\n"
                  "set_target_properties(answer PROPERTIES C_CLANG_TIDY false)");
    sample.prepare({}, toolchain);
    sample.open();
    sample.mutate("(1, (int)(long long)5)");
    EXPECT_EQ(sample.output(), "5") << toolchain.name;
  }
}

TEST(Launcher, TheRuntimeReachesEveryKindOfLink) {
  const std::vector<std::pair<std::string, std::string>> builds = {
      {"-DBUILD_SHARED_LIBS=ON", "7"},
      {"-DCMAKE_EXE_LINKER_FLAGS=-static", "8"},
      {"-DCMAKE_EXE_LINKER_FLAGS=-Wl,--as-needed", "7"},
      {"-DCMAKE_C_FLAGS=-flto -O2", "7"},
      {"-DCMAKE_C_FLAGS=-fsanitize=address,undefined", "7"}};
  for (const auto& [definition, expected] : builds) {
    Sample sample;
    sample.prepare({definition});
    sample.open(sample.with_runtime());
    sample.mutate("probe()");
    EXPECT_EQ(sample.output(), expected) << definition;
  }
}

TEST(Launcher, AModuleCarriesTheRuntimeAndItPrecedesLibc) {
  Sample sample("add_library(plugin MODULE answer.c)\n"
                "target_link_libraries(plugin PRIVATE c answer)\n"
                "target_link_options(plugin PRIVATE -Wl,--no-undefined)");
  sample.prepare(with_make);
  sample.open(sample.with_runtime());
  sample.mutate("probe() + getpid()");
  sample.build_copy({"plugin"});
  const std::string needed =
      must_run({"readelf", "-d", sample.shadow->to_shadow(sample.build() / "libplugin.so")});
  ASSERT_THAT(needed, HasSubstr("libc.so"));
  EXPECT_LT(needed.find("libprobe.so"), needed.find("libc.so"));
}

TEST(Launcher, ThePreludeComesFirstAndThePrecompiledHeaderIsStillUsed) {
  for (const Toolchain& toolchain : {gcc, clang}) {
    Sample sample("target_precompile_headers(answer PRIVATE early.h)\n"
                  "target_compile_options(answer PRIVATE -H)\n"
                  "set_target_properties(answer PROPERTIES UNITY_BUILD ON)");
    sample.write("early.h", "enum { early = 1 };\n");
    sample.prepare({}, toolchain);
    sample.open(sample.with_runtime());
    sample.shadow->set_sources(
        {{sample.source() / "early.h", "enum { early = PRELUDE };\n"},
         {sample.source() / "answer.c", "int answer(void) { return early + probe(); }"}});
    const std::string log = sample.try_build().output;
    if (toolchain.name == "gcc") {
      EXPECT_THAT(log, HasSubstr("\n! ")); // how -H marks a precompiled header that is taken
    }
    EXPECT_EQ(sample.output(), "8") << log;
    EXPECT_THAT(sample.shadow->inputs_by_target().at("answer"),
                testing::Contains(sample.source() / "early.h"));
  }
}

TEST(Launcher, ACompilerCacheIsSkippedAndOtherLaunchersStay) {
  Sample sample("set_property(GLOBAL PROPERTY RULE_LAUNCH_COMPILE ${PROJECT_SOURCE_DIR}/missing/ccache)\n"
                "set_target_properties(answer PROPERTIES C_COMPILER_LAUNCHER "
                "\"env;CPATH=${PROJECT_SOURCE_DIR}/more\")");
  sample.write("more/more.h", "#define MORE 3\n");
  sample.prepare();
  sample.open();
  sample.mutate("\n#include <more.h>\nMORE");
  EXPECT_EQ(sample.output(), "3");
}

TEST(Launcher, ExtraFlagsReachCompilerAndLinkerAndRuleOutReuse) {
  Sample sample;
  sample.prepare();
  sample.compile();
  sample.open();
  sample.build_copy();
  sample.open({.name = "copy", .extra_flags = {"--coverage"}});
  EXPECT_EQ(sample.output(), "42");
  EXPECT_EQ(sample.shadow->counts().reused, 0U);
  EXPECT_TRUE(fs::exists(sample.shadow->to_shadow(sample.build() / "CMakeFiles/answer.dir/answer.c.gcda")));
}

TEST(Launcher, OtherLanguagesAreBuiltButNotMutated) {
  Sample sample("enable_language(ASM)\ntarget_sources(answer PRIVATE data.S)");
  sample.write("data.S", ".data\n.long 1\n");
  sample.prepare();
  sample.open(sample.with_runtime());
  EXPECT_EQ(sample.output(), "42");
  EXPECT_EQ(sample.project().compilations.size(), 2U);
}

TEST(Launcher, AFasterLinkerIsUsedOnlyWithShortcutsAndWhereItWorks) {
  if (!find_program("ld.mold")) GTEST_SKIP() << "mold is not installed";
  Sample sample(
      "add_executable(picky main.c)\ntarget_link_libraries(picky answer -Wl,--reduce-memory-overheads)");
  sample.prepare();
  const auto linker_of = [&](const char* program) {
    EXPECT_EQ(sample.output(program), "42");
    return must_run({"readelf", "-p", ".comment", sample.shadow->to_shadow(sample.build() / program)});
  };
  sample.open();
  EXPECT_THAT(linker_of("app"), HasSubstr("mold"));
  EXPECT_THAT(linker_of("picky"), Not(HasSubstr("mold")));
  sample.open({.name = "plain", .shortcuts = false});
  EXPECT_THAT(linker_of("app"), Not(HasSubstr("mold")));
}

} // namespace
} // namespace cmutate::test
