#include "tests/end-to-end/support/tiny_project.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

struct BuildKind {
  std::string name;
  Toolchain toolchain;
  Words cmake;
  Words options;
};

std::ostream& operator<<(std::ostream& out, const BuildKind& kind) {
  return out << kind.name;
}

class Build : public testing::TestWithParam<BuildKind> {};

TEST_P(Build, GetsTheUsualVerdictsFromOneBuild) {
  const TinyProject project;
  project.add_test("unit");
  project.configure(GetParam().toolchain, GetParam().cmake);
  const Results results = mutate(project, GetParam().options);
  EXPECT_EQ(verdicts_by_function(results), usual_verdicts);
  EXPECT_THAT(name_of(mutants_in(results, "sum").at(0).status.lane), testing::AnyOf("fork", "exec"));
}

TEST(StaticTables, AreSwitchedUnlessTheyAreConstant) {
  const TinyProject project;
  project.write("src/calc.c",
                "static int open[] = {1, 2 + 1, 4 + 1};\nstatic const int shut[] = {1, 6 + 1};\n"
                "int sum(int a, int b) { return a ? open[b] : shut[b]; }\n");
  project.add_test("unit", "int main(void) { return sum(1, 1) != 3 || sum(0, 1) != 7; }");
  project.configure();
  std::vector<std::pair<Verdict, Lane>> seen;
  for (const MutantResult& mutant : mutants_in(mutate(project), ""))
    seen.emplace_back(mutant.status.verdict, mutant.status.lane);
  EXPECT_THAT(seen, testing::ElementsAre(std::pair(Verdict::killed, Lane::exec),
                                         std::pair(Verdict::survived, Lane::exec),
                                         std::pair(Verdict::killed, Lane::rebuild)));
}

const Words optimised = {"-DCMAKE_BUILD_TYPE=Release", "-DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON"};

INSTANTIATE_TEST_SUITE_P(
    Kind, Build,
    testing::Values(BuildKind{"MultiConfig", gcc, {"-GNinja Multi-Config"}, {"--config", "RelWithDebInfo"}},
                    BuildKind{"ThreadSanitizerOfGcc", gcc, {"-DCMAKE_C_FLAGS=-fsanitize=thread"}},
                    BuildKind{"ThreadSanitizerOfClang", clang, {"-DCMAKE_C_FLAGS=-fsanitize=thread"}},
                    BuildKind{"LinkTimeOptimisation", gcc, optimised},
                    BuildKind{"Static", gcc, {"-DCMAKE_EXE_LINKER_FLAGS=-static"}},
                    BuildKind{"StaticWithCoverage",
                              clang,
                              {"-DCMAKE_EXE_LINKER_FLAGS=-static"},
                              {"--targeting", "coverage"}}),
    testing::PrintToStringParamName());

TEST(Builds, AddressSanitizerKillsWhatOverflowsOrLeaks) {
  for (const Toolchain& toolchain : {gcc, clang}) {
    const TinyProject project;
    project.add_code(
        "void* malloc(unsigned long);\nvoid free(void*);\n"
        "void overflow(int n) { char* text = malloc(n); text[n - 1] = 0; free(text); }\n"
        "void leak(int n) { for (int i = 0; i < 9; ++i) { void* p = malloc(9); if (n + 1) free(p); } }");
    project.add_test("unit");
    project.add_test("memory", "void overflow(int), leak(int);\nint main(void) { overflow(4); leak(1); }");
    project.configure(toolchain, {"-DCMAKE_C_FLAGS=-fsanitize=address"});
    Verdicts expected = usual_verdicts;
    expected.insert({{"overflow", "killed"}, {"leak", "killed"}});
    EXPECT_EQ(verdicts_by_function(mutate(project)), expected) << toolchain.name;
  }
}

TEST(Builds, AModuleThatTheTestLoadsByItsPathIsMutated) {
  const TinyProject project("add_library(plugin MODULE src/plugin.c)");
  project.write("src/plugin.c", "int scale(int a) { return a * 3; }\n"
                                "int room(void) { static int size = 8 - 3; return size; }\n");
  project.add_test("host", R"(#include <dlfcn.h>
int main(void) {
  void* plugin = dlopen("./libplugin.so", RTLD_NOW);
  return ((int (*)(int))dlsym(plugin, "scale"))(6) != 18 || ((int (*)(void))dlsym(plugin, "room"))() != 5;
})");
  project.configure();
  EXPECT_EQ(verdicts_by_function(mutate(project, {"src/plugin.c"})),
            (Verdicts{{"scale", "killed"}, {"room", "killed"}}));
}

TEST(Builds, FetchedCodeIsBuiltButNotMutated) {
  const TinyProject project("include(FetchContent)\n"
                            "FetchContent_Declare(extra URL ${CMAKE_SOURCE_DIR}/../extra.tar)\n"
                            "FetchContent_MakeAvailable(extra)\ntarget_link_libraries(calc extra)");
  write_file(project.root() / "extra/CMakeLists.txt", "add_library(extra extra.c)\n");
  write_file(project.root() / "extra/extra.c", "int five(void) { return 2 + 3; }\n");
  must_run({"cmake", "-E", "tar", "cf", "extra.tar", "extra"}, project.root());
  project.add_test("unit", "int five(void);\nint main(void) { return !gap(2, 1) || sum(2, 3) != five(); }");
  project.configure();
  fs::remove(project.root() / "extra.tar"); // as when the network has gone
  EXPECT_EQ(verdicts_by_function(mutate(project)), usual_verdicts);
}

TEST(Builds, AHeaderOnlyLibraryIsMutatedOnceForAllTheTestsThatIncludeIt) {
  const TinyProject project("add_library(headers INTERFACE)\n"
                            "target_include_directories(headers INTERFACE include)\nlink_libraries(headers)");
  project.write("include/shapes.h", "static inline int area(int a, int b) { return a * b; }\n"
                                    "static inline int fence(int a, int b) { return a + b; }\n"
                                    "static inline int slack(int a, int b) { return a - b; }\n");
  project.add_test("first", "#include <shapes.h>\nint main(void) { return area(2, 3) != 6; }");
  project.add_test("second",
                   "#include <shapes.h>\nint main(void) { return !area(1, 1) || fence(2, 0) != 2; }");
  project.configure(clang);
  EXPECT_EQ(verdicts_by_function(mutate(project, {"--subject", "headers"})),
            (Verdicts{{"area", "killed"}, {"fence", "survived"}, {"slack", "no-coverage"}}));
}

TEST(Builds, AMutantThatBreaksTheSingleBuildGetsABuildOfItsOwn) {
  const TinyProject project;
  // Only GCC sees the assembly, whose operand must be a constant.
  project.add_code("#ifdef __clang__\n#define FIXED(n) (n)\n#else\n"
                   "#define FIXED(n) ({ __asm__(\"\" : : \"i\"(n)); n; })\n#endif\n"
                   "int width(void) { return FIXED(4 + 3); }");
  project.add_test("unit");
  project.add_test("wide", "int width(void);\nint main(void) { return width() != 7; }");
  project.configure();
  const Results results = mutate(project);
  EXPECT_EQ(verdicts_by_function(results).at("width"), "killed");
  EXPECT_EQ(name_of(mutants_in(results, "width").at(0).status.lane), "rebuild");
  EXPECT_EQ(name_of(mutants_in(results, "sum").at(0).status.lane), "fork");
}

TEST(Builds, ATestThatRunsAfterLinkingKillsWithAndWithoutNamespaces) {
  for (const EnvironmentChanges& environment : {EnvironmentChanges(), no_namespaces}) {
    const TinyProject project;
    project.add_test("unit");
    project.add_code("int kept(int a) { return a * 2; }");
    project.add_program("self_check", "int kept(int);\nint main(void) { return kept(4) != 8; }");
    project.add_cmake("add_custom_command(TARGET unit POST_BUILD COMMAND unit)\n"
                      "add_custom_command(TARGET self_check POST_BUILD COMMAND self_check)");
    project.configure();
    Verdicts expected = usual_verdicts;
    expected["kept"] = "killed";
    EXPECT_EQ(verdicts_by_function(mutate(project, {}, environment)), expected);
  }
}

TEST(Builds, ATestThatMindsTheMutantsInTheSourceJudgesRealEdits) {
  const TinyProject project;
  project.add_test("unit", R"(int main(void) {
  FILE* source = fopen("../source/src/calc.c", "r");
  fseek(source, 0, SEEK_END);
  return ftell(source) > 130 || !gap(2, 1) || sum(2, 3) != 5;
})");
  project.configure();
  const Results results = mutate(project, {"sum", "gap"});
  EXPECT_EQ(verdicts_by_function(results), (Verdicts{{"sum", "killed"}, {"gap", "survived"}}));
  EXPECT_EQ(name_of(mutants_in(results, "sum").at(0).status.lane), "rebuild");
}

} // namespace
} // namespace cmutate::test
