#include "adapters/coverage/coverage.hpp"
#include "engine/os/linux/tool.hpp"
#include "engine/support/text.hpp"
#include "tests/support/in_place_build.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

// Lines are known by the names in their comments.
constexpr std::string_view header = R"(
template <class T> int size_of() {
  if (sizeof(T) == 1)
    return 1; // narrow
  return 2; // wide
}
inline int twice_built(int n) {
#ifdef OTHER
  if (n > 100) n = 0;
#endif
  return n + 1; // twice_built
}
)";

constexpr std::string_view shared_source = R"(
int in_library(int n) {
  return n > 0 ? n : -n; // library
}
int never(int n) {
  return n * 2; // never
}
)";

constexpr std::string_view main_source = R"(
#include "a folder/../code.hpp"
extern "C" int system(const char*);
extern "C" void _exit(int);
int in_library(int);
int main(int, char** argv) {
  switch (argv[1][0]) {
  case 'c': return size_of<char>() - 1;
  case 'i': return size_of<int>() - 2;
  case 'l': return in_library(1) - 1;
  case 't': return twice_built(-1);
  case 's': return system("./other t && ./plain l");
  case 'x': _exit(0);
  }
}
)";

/// A project built once with a tool's flags.
struct MeasuredProject {
  explicit MeasuredProject(const Toolchain& toolchain) {
    scratch.write("code.hpp", header);
    scratch.write("a folder/shared.cpp", shared_source);
    scratch.write("main.cpp", main_source);
    const Compiler compiler{find_program(toolchain.cxx).value_or(""),
                            toolchain.name == "gcc" ? CompilerFamily::gcc : CompilerFamily::clang,
                            must_run({toolchain.cxx, "-dumpversion"})};
    project = {.source_root = scratch.source(),
               .build_root = scratch.build(),
               .compilations = {{.compiler = compiler}}};
    for (const char* artifact : {"libshared.so", "plain", "other", "not built"})
      project.targets.push_back({.kind = TargetKind::program, .artifacts = {scratch.build() / artifact}});

    tool = make_coverage_tool(project);
    fs::create_directory(scratch.build());
    const auto make = [&](std::vector<std::string> words) {
      words.insert(words.begin(), {toolchain.cxx, "-O2"});
      for (std::string& flag : tool->flags()) words.push_back(std::move(flag));
      must_run(words, scratch.build());
    };
    const Path library = scratch.build() / "libshared.so";
    make({scratch.source() / "a folder/shared.cpp", "-shared", "-fPIC", "-o", library});
    make({scratch.source() / "main.cpp", library, "-o", "plain"});
    make({scratch.source() / "main.cpp", library, "-o", "other", "-DOTHER"});
    prepared = tool->prepare(InPlaceBuild(scratch),
                             {scratch.source() / "code.hpp", scratch.source() / "a folder/shared.cpp"});
  }

  ScratchProject scratch;
  Project project;
  std::unique_ptr<CoverageTool> tool;
  LineCoverage prepared;
};

class Coverage : public testing::TestWithParam<Toolchain> {
protected:
  static const MeasuredProject& measured() {
    static std::map<std::string, MeasuredProject> projects;
    return projects.try_emplace(GetParam().name, GetParam()).first->second;
  }

  static void run(const std::string& program, const std::string& argument, const Path& folder) {
    tool_output({.arguments = {measured().scratch.build() / program, argument},
                 .directory = measured().scratch.build(),
                 .environment = measured().tool->environment(folder)});
  }

  static std::vector<std::string> named_lines(const LineCoverage& coverage, bool ran) {
    std::vector<std::string> names;
    for (const auto& [file, lines] : coverage) {
      const std::string text = read_file(file);
      for (const auto& [line, line_ran] : lines) {
        const std::string_view code = split_lines(text).at(line - 1);
        if (const std::size_t comment = code.find("// ");
            comment != std::string_view::npos && line_ran == ran)
          names.emplace_back(code.substr(comment + 3));
      }
    }
    return names;
  }

  static std::vector<std::string> lines_run_by(const std::string& program, const std::string& argument) {
    const TemporaryFolder folder;
    run(program, argument, folder.path());
    const std::optional<LineCoverage> coverage = measured().tool->read(folder.path());
    return coverage ? named_lines(*coverage, true) : std::vector<std::string>{"unknown"};
  }
};

TEST_P(Coverage, PreparingGivesTheLinesOfTheWantedFilesAsNotRun) {
  EXPECT_EQ(measured().prepared.size(), 2U);
  EXPECT_THAT(named_lines(measured().prepared, false),
              ElementsAre("library", "never", "narrow", "wide", "twice_built"));
  EXPECT_THAT(named_lines(measured().prepared, true), IsEmpty());
}

TEST_P(Coverage, LineCountsAsRunIfAnyInstantiationRan) {
  EXPECT_THAT(lines_run_by("plain", "c"), ElementsAre("narrow"));
  EXPECT_THAT(lines_run_by("plain", "i"), ElementsAre("wide"));
}

TEST_P(Coverage, EachCopyOfCodeThatIsBuiltTwiceCounts) {
  EXPECT_THAT(lines_run_by("plain", "t"), ElementsAre("twice_built"));
  EXPECT_THAT(lines_run_by("other", "t"), ElementsAre("twice_built"));
}

TEST_P(Coverage, PartlyRunLineOfASharedLibraryCountsEveryTime) {
  EXPECT_THAT(lines_run_by("plain", "l"), ElementsAre("library"));
  EXPECT_THAT(lines_run_by("plain", "l"), ElementsAre("library"));
}

TEST_P(Coverage, ChildProgramsCount) {
  EXPECT_THAT(lines_run_by("plain", "s"), ElementsAre("library", "twice_built"));
}

TEST_P(Coverage, ProcessThatWritesNoCountsIsUnknown) {
  EXPECT_THAT(lines_run_by("plain", "x"), ElementsAre("unknown"));
}

TEST_P(Coverage, DamagedCountsAreUnknown) {
  for (const std::string_view damage : {"", "not counts at all"}) {
    const TemporaryFolder folder;
    run("plain", "l", folder.path());
    for (const auto& entry : fs::recursive_directory_iterator(folder.path()))
      if (entry.is_regular_file()) write_file(entry.path(), damage);
    EXPECT_EQ(measured().tool->read(folder.path()), std::nullopt) << damage;
  }
}

TEST_P(Coverage, ProductsOlderThanTheirSourceGiveNoRecords) {
  const Path edited = measured().scratch.source() / "main.cpp";
  const auto tool = make_coverage_tool(measured().project);
  EXPECT_THAT(tool->prepare(InPlaceBuild(measured().scratch), {edited}), testing::SizeIs(1));
  fs::last_write_time(edited, fs::file_time_type::clock::now());
  EXPECT_THAT(tool->prepare(InPlaceBuild(measured().scratch), {edited}), IsEmpty());
}

TEST(Gcov, IsAskedOnceAboutEqualCountsOfMeasuredFiles) {
  const ScratchProject scratch;
  scratch.write("a.c", "");
  write_script(scratch.root() / "gcov", R"(#!/bin/sh
[ $1 != --version ] || { echo ') 77'; exit; }
echo "$LC_ALL" >>"$0.asked"
echo 'a remark' >&2
cat "${3%.*}.gcno")");
  write_script(scratch.root() / "cc", "");
  const Project project{.build_root = scratch.build(),
                        .compilations = {{.compiler = {scratch.root() / "cc", CompilerFamily::gcc, "77"}}}};
  for (const std::string name : {"a", "other"})
    write_file(scratch.build() / (name + ".gcno"),
               R"({"current_working_directory": ")" + scratch.source().string() +
                   R"(", "files": [{"file": ")" + name +
                   R"(.c", "lines": [{"line_number": 1, "count": 1}]}]})");
  const auto tool = make_coverage_tool(project);
  const auto questions_about = [&](const std::string& summary) {
    const TemporaryFolder folder;
    for (const char* name : {"a.gcda", "other.gcda", "unknown.gcda"})
      write_file(folder.path() / scratch.build().relative_path() / name,
                 std::string("0123456789abcdef\0\0\0\xa1", 20) + summary);
    write_file(scratch.root() / "gcov.asked", "");
    EXPECT_TRUE(tool->read(folder.path()).value().at(scratch.source() / "a.c").at(1));
    return read_file(scratch.root() / "gcov.asked");
  };
  for (int build = 0; build < 2; ++build) {
    tool->prepare(InPlaceBuild(scratch), {scratch.source() / "a.c", scratch.source() / "gone.c"});
    EXPECT_EQ(questions_about("one summary."), "C\n");
    EXPECT_EQ(questions_about("another one."), "");
  }
  EXPECT_EQ(tool->read(scratch.root() / "missing"), std::nullopt);
  EXPECT_EQ(tool->environment("/f").at("GCOV_PREFIX_STRIP"), std::nullopt);
}

TEST(LlvmCov, CountsALineWhereASegmentWithACountHoldsCode) {
  const ScratchProject scratch;
  scratch.write("a.c", "__attribute__((section(\"__llvm_covfun\"))) int n = 1;\n/* 2 */ ;\n  /* 3 */\n/* 4 "
                       "*/\n/* 5 */\n/* 6 */\n");
  must_run({"gcc", "-c", "a.c"}, scratch.source());
  for (const char* name : {"cc", "llvm-profdata"})
    write_script(scratch.root() / name, "#!/bin/sh\necho LLVM version 77");
  write_script(scratch.root() / "llvm-cov",
               "#!/bin/sh\n[ $1 != --version ] || { echo LLVM version 77; exit; }\ncat \"$0.out\"");
  write_file(scratch.root() / "llvm-cov.out", R"({"data": [{"files": [{"filename": ")" +
                                                  (scratch.source() / "a.c").string() + R"(", "segments": [
    [2, 8, 1, true, true, false], [3, 3, 0, false, true, false], [4, 1, 0, true, true, true], [5, 7, 0, true, true, false],
    [9, 1, 0, false, false, false]]}]}]})");
  Project project{.targets = {{.kind = TargetKind::program, .artifacts = {scratch.source() / "a.o"}}},
                  .compilations = {{.compiler = {scratch.root() / "cc", CompilerFamily::clang, "77"}}}};
  const auto tool = make_coverage_tool(project);
  const auto lines = [&] {
    return tool->prepare(InPlaceBuild(scratch), {scratch.source() / "a.c"})[scratch.source() / "a.c"];
  };
  EXPECT_THAT(lines(), ElementsAre(testing::Key(5), testing::Key(6)));
  project.targets = {{.kind = TargetKind::objects, .artifacts = {scratch.source() / "a.o"}},
                     {.kind = TargetKind::program, .artifacts = {"/bin/true"}}};
  EXPECT_THAT(lines(), IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(Tools, Coverage, testing::Values(gcc, clang),
                         [](const auto& tested) { return tested.param.name; });

} // namespace
} // namespace cmutate::test
