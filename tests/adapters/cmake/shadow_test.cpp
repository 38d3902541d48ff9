#include "engine/os/linux/tool.hpp"
#include "tests/adapters/cmake/sample.hpp"

namespace cmutate::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

TEST_P(EachGenerator, AnEditIsBuiltInTheCopyAndTheUsersFilesStayAsTheyWere) {
  Sample sample;
  sample.prepare(GetParam());
  sample.compile();
  const auto before = sample.snapshot();
  sample.open();
  sample.mutate("1");
  EXPECT_EQ(sample.output(), "1");
  sample.shadow->set_sources({});
  EXPECT_EQ(sample.output(), "42");
  EXPECT_EQ(sample.snapshot(), before);
}

TEST_P(EachGenerator, ASecondRunConfiguresAndCompilesNothing) {
  Sample sample("file(APPEND $ENV{XDG_CACHE_HOME}.log x)");
  sample.prepare(GetParam());
  sample.open();
  sample.mutate("1");
  sample.build_copy();
  EXPECT_EQ(sample.shadow->counts().compiled, 2U);
  const std::string configure_runs = read_file(sample.root() / "cache.log");

  sample.open();
  sample.mutate("1");
  EXPECT_EQ(sample.output(), "1");
  EXPECT_EQ(sample.shadow->counts().compiled, 0U);
  EXPECT_EQ(read_file(sample.root() / "cache.log"), configure_runs);
}

TEST_P(EachGenerator, OnlyTheNamedTargetsAreBuiltAndTheirInputsAreKnown) {
  Sample sample("add_subdirectory(more)\nadd_library(flags INTERFACE)");
  sample.write("more/CMakeLists.txt", "add_library(more EXCLUDE_FROM_ALL more.c)");
  sample.write("more/more.c", "int more;");
  sample.prepare(GetParam());
  sample.open();
  sample.build_copy({"flags"});
  EXPECT_EQ(sample.shadow->counts().compiled, 0U);
  sample.build_copy({"answer", "more", "flags"});
  const auto inputs = sample.shadow->inputs_by_target();
  EXPECT_THAT(inputs, testing::ElementsAre(testing::Key("answer"), testing::Key("more")));
  EXPECT_THAT(inputs.at("answer"),
              testing::IsSupersetOf({sample.source() / "answer.c", sample.source() / "include/answer.h"}));
}

TEST_P(EachGenerator, AFailedPostBuildTestFailsAgainAndIsNoCompileError) {
  Sample sample("add_custom_command(TARGET app POST_BUILD COMMAND app | grep -q 42)");
  sample.prepare(GetParam());
  sample.open();
  sample.build_copy();
  sample.mutate("1");
  for (int attempt = 0; attempt < 2; ++attempt) {
    const ProcessResult result = sample.try_build({"app"});
    EXPECT_FALSE(result.succeeded());
    EXPECT_FALSE(sample.shadow->failed_to_compile(result.output));
  }
  for (const char* broken : {"+", "undefined_function()"}) {
    sample.mutate(broken);
    EXPECT_TRUE(sample.shadow->failed_to_compile(sample.try_build().output)) << broken;
  }
}

TEST_P(EachGenerator, SpacesAndAccentsInPathsChangeNothing) {
  Sample sample;
  sample.source_root = sample.root() / "mes données";
  sample.build_root = sample.root() / "mes données bâties";
  fs::rename(sample.source(), sample.source_root);
  sample.prepare(GetParam());
  must_run({"cmake", "--build", sample.build_root});
  sample.open(sample.with_runtime());
  sample.mutate("probe()");
  EXPECT_EQ(sample.output(), "7");
  EXPECT_EQ(sample.shadow->counts().reused, 1U);
  EXPECT_THAT(sample.shadow->inputs_by_target().at("app"), Contains(sample.source_root / "include/answer.h"));
}

TEST_P(EachGenerator, AnInSourceBuildKeepsItsOwnPrograms) {
  Sample sample("set_target_properties(answer PROPERTIES VERSION 1.2 SOVERSION 1)");
  sample.build_root = sample.source();
  sample.prepare({GetParam()[0], GetParam()[1], "-DBUILD_SHARED_LIBS=ON"});
  must_run({"cmake", "--build", sample.build_root});
  const auto before = sample.snapshot();
  for (int run = 0; run < 2; ++run) {
    sample.open();
    sample.mutate("1");
    EXPECT_EQ(sample.output(), "1");
  }
  EXPECT_EQ(sample.shadow->counts().compiled, 0U);
  EXPECT_EQ(sample.snapshot(), before);
}

TEST(Shadow, AMultiConfigBuildUsesTheChosenConfiguration) {
  Sample sample;
  sample.prepare({"-G", "Ninja Multi-Config"});
  must_run({"cmake", "--build", sample.build(), "--config", "Release"});
  sample.configuration = "release";
  sample.open();
  EXPECT_EQ(sample.project().configuration, "Release");
  EXPECT_THAT(sample.project().compilations, testing::SizeIs(2));
  sample.mutate("1");
  EXPECT_EQ(sample.output("Release/app"), "1");
  EXPECT_EQ(sample.shadow->counts().reused, 1U);

  sample.configuration = "Fast";
  EXPECT_THAT([&] { sample.open(); }, fails_with("no configuration \"Fast\""));
}

TEST(Shadow, ItWorksWithCMake4) {
  const Path cmake = Path(CMUTATE_CONDA_PREFIX) / "bin/cmake";
  if (!cmake.is_absolute() || !fs::exists(cmake)) GTEST_SKIP() << "CMUTATE_CONDA_PREFIX has no cmake";
  Sample sample;
  must_run({cmake, "-G", "Ninja", "-S", sample.source(), "-B", sample.build()});
  must_run({cmake, "--build", sample.build()});
  sample.open(sample.with_runtime());
  EXPECT_EQ(sample.project().test_driver, cmake.parent_path() / "ctest");
  sample.mutate("probe()");
  EXPECT_EQ(sample.output(), "7");
  EXPECT_EQ(sample.shadow->counts().reused, 1U);
}

TEST(Shadow, TheJobServerOfAnOuterMakeIsIgnored) {
  Sample sample;
  sample.prepare(with_make);
  sample.open();
  setenv("MAKEFLAGS", "n -j2 --jobserver-auth=3,4", 1);
  const ProcessResult result = sample.try_build({"app"});
  unsetenv("MAKEFLAGS");
  EXPECT_THAT(result.output, Not(HasSubstr("jobserver")));
  EXPECT_EQ(sample.shadow->counts().compiled, 2U);
}

TEST(Shadow, GeneratedFilesAreFoundInTheCopy) {
  Sample sample("add_custom_command(OUTPUT made.c COMMAND echo int made > made.c)\n"
                "add_custom_target(make DEPENDS made.c)\n"
                "add_library(made EXCLUDE_FROM_ALL made.c)\n"
                "target_include_directories(made PRIVATE ${PROJECT_BINARY_DIR} include)");
  sample.prepare();
  sample.open();
  sample.build_copy({"make"});
  const auto compilations = sample.shadow->compilations_with_generated_files();
  const Compilation& made = *std::ranges::find(compilations, "made", &Compilation::target);
  EXPECT_EQ(read_file(made.source), "int made\n");
  EXPECT_THAT(made.flags, testing::IsSupersetOf({"-I" + sample.shadow->to_shadow(sample.build()).string(),
                                                 "-I" + (sample.source() / "include").string()}));
}

} // namespace
} // namespace cmutate::test
