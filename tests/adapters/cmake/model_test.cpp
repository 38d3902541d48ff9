#include "engine/support/parallel.hpp"
#include "tests/adapters/cmake/sample.hpp"

namespace cmutate::test {
namespace {

using testing::ElementsAre;

TEST_P(EachGenerator, TheModelHoldsTheUsersPathsAndExactFlags) {
  Sample sample("target_compile_definitions(answer PRIVATE [[TEXT=\"a $b\"]])\n"
                "target_compile_options(answer PRIVATE \"SHELL:-Wall -Wextra\")");
  sample.prepare(GetParam());
  sample.open_project();
  const Project& project = sample.project();
  EXPECT_EQ(project.name, "sample");
  EXPECT_EQ(project.configuration, "Debug");
  EXPECT_THAT(project.configure_inputs, ElementsAre(sample.source() / "CMakeLists.txt"));
  EXPECT_THAT(project.find_target("app")->artifacts, ElementsAre(sample.build() / "app"));
  EXPECT_THAT(project.find_target("app")->dependencies, ElementsAre("answer"));
  EXPECT_EQ(project.find_target("answer")->kind, TargetKind::static_library);

  const Compilation& answer = *std::ranges::find(project.compilations, "answer", &Compilation::target);
  EXPECT_EQ(answer.source, sample.source() / "answer.c");
  EXPECT_EQ(answer.directory, sample.build());
  EXPECT_EQ(answer.language, Language::c);
  EXPECT_EQ(answer.compiler.family, CompilerFamily::gcc);
  EXPECT_THAT(answer.flags, ElementsAre("-DTEXT=\"a $b\"", "-I" + (sample.source() / "include").string(),
                                        "-g", "-Wall", "-Wextra"));
}

TEST(Model, AHeaderOnlyLibraryIsATarget) {
  Sample sample(
      "add_library(headers INTERFACE)\n"
      "target_include_directories(headers INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>\n"
      "                                             $<INSTALL_INTERFACE:include>)\n"
      "add_library(listed INTERFACE include/answer.h)");
  sample.prepare();
  sample.open_project();
  EXPECT_EQ(sample.project().targets.size(), 4U);
  EXPECT_EQ(sample.project().find_target("headers")->kind, TargetKind::headers);
  EXPECT_THAT(sample.project().find_target("headers")->include_directories,
              ElementsAre(sample.source() / "include"));
  EXPECT_THAT(sample.project().find_target("listed")->sources,
              ElementsAre(sample.source() / "include/answer.h"));
}

TEST(Model, AStaleBuildFolderIsReadAsItWouldBeToday) {
  Sample sample("set_target_properties(answer PROPERTIES UNITY_BUILD ON)");
  sample.prepare();
  sample.write("more.c", "int more;");
  sample.replace("CMakeLists.txt", "answer.c", "answer.c more.c");
  const auto before = sample.snapshot();
  sample.open_project();
  const Compilation& unity =
      *std::ranges::find(sample.project().compilations, "answer", &Compilation::target);
  EXPECT_THAT(read_file(unity.source), testing::HasSubstr("\"" + (sample.source() / "more.c").string()));
  EXPECT_EQ(sample.snapshot(), before);
}

TEST(Model, SourcesMayLieInsideTheBuildFolder) {
  Sample sample("#here");
  sample.build_root = sample.root();
  sample.prepare();
  sample.open();
  sample.replace("CMakeLists.txt", "#here",
                 "add_executable(second main.c)\ntarget_link_libraries(second answer)");
  sample.open();
  EXPECT_NE(sample.project().find_target("second"), nullptr);
  sample.mutate("1");
  EXPECT_EQ(sample.output("second"), "1");
}

TEST(Model, SeveralReadersAtOnceConfigureOnce) {
  Sample sample("file(APPEND $ENV{XDG_CACHE_HOME}.log x)");
  sample.prepare();
  parallel_for(3, 3, [&](std::size_t, unsigned) {
    Observer observer;
    EXPECT_EQ(open_cmake_project({.build_dir = sample.build()}, observer)->project().targets.size(), 2U);
  });
  EXPECT_EQ(read_file(sample.root() / "cache.log"), "xx");
}

TEST(Model, DamagedWorkFilesAreMadeAgain) {
  Sample sample;
  sample.prepare();
  sample.open();
  for (const char* file : {"survey/.cmutate/findings", "survey/.cmutate/tree", "copy/.cmutate/tree"}) {
    write_file(sample.system->work_folder() / file, "damaged");
    sample.open();
    EXPECT_EQ(sample.output(), "42") << file;
  }
}

TEST(Model, TheUsersOwnHookStillRuns) {
  Sample sample("if(NOT HOOKED)\nmessage(FATAL_ERROR unhooked)\nendif()");
  sample.write("hook.cmake", "set(HOOKED ON)");
  sample.prepare({"-DCMAKE_PROJECT_INCLUDE_BEFORE=" + (sample.source() / "hook.cmake").string()});
  sample.open();
  EXPECT_EQ(sample.output(), "42");
}

TEST(Refusals, AProjectThatNoLongerConfiguresIsQuoted) {
  Sample sample("#here");
  sample.prepare();
  sample.replace("CMakeLists.txt", "#here", "message(FATAL_ERROR \"out of cheese\")");
  EXPECT_THAT([&] { sample.open_project(); }, fails_with("out of cheese"));
}

TEST(Refusals, ASuperbuildMustBeBuiltFirst) {
  Sample sample;
  sample.write("CMakeLists.txt",
               "cmake_minimum_required(VERSION 3.20)\nproject(outer NONE)\ninclude(ExternalProject)\n"
               "ExternalProject_Add(inner SOURCE_DIR ${PROJECT_SOURCE_DIR}/include)");
  sample.configure();
  EXPECT_THAT([&] { sample.open_project(); }, fails_with("superbuild"));
}

TEST(Refusals, AnotherCompilerOrGeneratorIsNamed) {
  Sample sample;
  sample.prepare();
  for (const auto& entry : fs::recursive_directory_iterator(sample.build()))
    if (entry.path().filename() == "CMakeCCompiler.cmake")
      sample.replace(entry, "ID \"GNU\"", "ID \"TinyCC\"");
  EXPECT_THAT([&] { sample.open_project(); }, fails_with("TinyCC"));
  sample.replace(sample.build() / "CMakeCache.txt", "INTERNAL=Ninja", "INTERNAL=Watcom WMake");
  EXPECT_THAT([&] { sample.open_project(); }, fails_with("Watcom WMake"));
}

TEST(ModuleSources, AreListedAndOnlyThenScannedFor) {
  const Path cmake = Path(CMUTATE_CONDA_PREFIX) / "bin/cmake";
  if (!cmake.is_absolute() || !fs::exists(cmake)) GTEST_SKIP() << "CMUTATE_CONDA_PREFIX has no cmake";
  Sample sample;
  sample.write("CMakeLists.txt",
               "cmake_minimum_required(VERSION 3.28)\nproject(modern CXX)\n"
               "add_library(code a.cpp)\ntarget_compile_features(code PUBLIC cxx_std_20)\n#here");
  sample.write("a.cpp", "int a;");
  sample.write("m.cppm", "export module m;");
  must_run({cmake, "-GNinja", "-S", sample.source(), "-B", sample.build(),
            "-DCMAKE_CXX_COMPILER=" + clang.cxx, "-DCMAKE_CXX_COMPILER_CLANG_SCAN_DEPS=/bin/false"});
  sample.open();
  EXPECT_THAT(sample.project().compilations.at(0).flags, ElementsAre("-std=gnu++20"));
  sample.build_copy();
  sample.replace("CMakeLists.txt", "#here", "target_sources(code PUBLIC FILE_SET CXX_MODULES FILES m.cppm)");
  sample.open();
  EXPECT_THAT(sample.project().module_sources, ElementsAre(sample.source() / "m.cppm"));
}

} // namespace
} // namespace cmutate::test
