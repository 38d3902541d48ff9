// A line of a fixture that is marked `expect:` has one binary operator, and the marker says what changing
// that by hand does: the tests notice (detected), pass (survived) or never run it (uncovered), or it is no
// valid mutant (none).
#include "engine/support/digest.hpp"
#include "engine/support/text.hpp"
#include "tests/end-to-end/support/tiny_project.hpp"

#include <gmock/gmock.h>

#include <set>

namespace cmutate::test {
namespace {

/// By "file:line".
using Markers = std::map<std::string, std::string>;

Markers markers_in(const Path& source) {
  constexpr std::string_view sign = " expect: ";
  Markers markers;
  for (const auto& entry : fs::recursive_directory_iterator(source)) {
    if (!entry.is_regular_file()) continue;
    const std::string text = read_file(entry.path());
    std::size_t number = 0;
    for (const std::string_view line : split_lines(text)) {
      ++number;
      if (const std::size_t at = line.find(sign); at != std::string_view::npos) {
        const std::string_view rest = line.substr(at + sign.size());
        markers[entry.path().lexically_relative(source).native() + ":" + std::to_string(number)] =
            rest.substr(0, rest.find_first_of(" ,:;"));
      }
    }
  }
  return markers;
}

std::string marker_for(Verdict verdict) {
  if (is_detected(verdict)) return "detected";
  if (verdict == Verdict::survived || verdict == Verdict::equivalent) return "survived";
  return verdict == Verdict::no_coverage ? "uncovered" : "";
}

/// What the marked lines should say, going by the results.
Markers markers_earned(const Results& results, Markers markers) {
  std::map<std::string, std::set<std::string>> outcomes;
  for (const FileResults& file : results.files) {
    const LineIndex lines(file.text);
    for (const MutantResult& mutant : file.mutants)
      if (const std::string marker = marker_for(mutant.status.verdict); !marker.empty())
        outcomes[file.path + ":" + std::to_string(lines.position(mutant.span.begin).line)].insert(marker);
  }
  for (auto& [place, marker] : markers) {
    const std::set<std::string>& found = outcomes[place];
    marker = found.empty() ? "none" : join(Words(found.begin(), found.end()), " and ");
  }
  return markers;
}

/// The digest and time of each file of the user's.
std::map<Path, std::string> users_files(const ScratchProject& project) {
  std::map<Path, std::string> files;
  for (const Path& folder : {project.source(), project.build()})
    for (fs::recursive_directory_iterator entry(folder); entry != fs::end(entry); ++entry) {
      if (entry->path() == project.build() / "cmutate") entry.disable_recursion_pending();
      if (entry->is_regular_file())
        files[entry->path()] = digest_of(read_file(entry->path())) + " " +
                               std::to_string(entry->last_write_time().time_since_epoch().count());
    }
  return files;
}

/// The ways to run are spread over the fixtures, since all combinations would take an hour.
struct Marked {
  std::string fixture;
  Toolchain toolchain;
  Words cmake;
  Words options;
  EnvironmentChanges environment;
  /// For the `frameworks` fixture: the one that must be recognised.
  std::string framework;

  bool has_definition(const std::string& definition) const {
    return std::ranges::count(cmake, definition) > 0;
  }
};

const std::string make = "-GUnix Makefiles";
const std::string discovery = "-DDISCOVERY=ON";
const Words many_jobs = {"--jobs", "8"};

const std::vector<Marked> traps = {
    {"traps/constant-contexts", clang},
    {"traps/ctest-properties", gcc, {}, many_jobs, no_namespaces},
    {"traps/encodings-and-spaces", clang, {make}},
    {"traps/generated-pch-unity", gcc, {make}, {}, no_namespaces},
    {"traps/lambdas-and-scopes", clang, {}, many_jobs},
    {"traps/macro-arguments", gcc},
    {"traps/operand-types", gcc, {make}},
    {"traps/process-lifecycle", clang, {}, many_jobs},
    {"traps/red-baseline", clang, {}, many_jobs, no_namespaces},
    {"traps/runaway", gcc, {}, many_jobs},
    {"traps/strict-c", clang, {}, {}, no_namespaces},
    {"traps/two-configs-shared", gcc, {make}, many_jobs},
};

std::vector<Marked> frameworks() {
  const std::string catch2_3 = "-DCatch2_DIR=" CMUTATE_CONDA_PREFIX "/lib/cmake/Catch2";
  return {
      {"frameworks", clang, {}, many_jobs, {}, "GoogleTest"},
      {"frameworks", gcc, {discovery}, {}, no_namespaces, "GoogleTest"},
      {"frameworks", gcc, {"-DFRAMEWORK=catch2", make}, {}, {}, "Catch2 2"},
      {"frameworks", clang, {"-DFRAMEWORK=catch2", discovery}, {}, {}, "Catch2 2"},
      {"frameworks", clang, {"-DFRAMEWORK=catch2", catch2_3}, {}, no_namespaces, "Catch2 3"},
      {"frameworks", gcc, {"-DFRAMEWORK=catch2", catch2_3, discovery}, many_jobs, {}, "Catch2 3"},
      {"frameworks", clang, {"-DFRAMEWORK=doctest", "-DSHARED_FRAMEWORK=ON"}, {}, {}, "doctest"},
      {"frameworks", clang, {"-DFRAMEWORK=doctest", discovery, make}, {}, {}, "doctest"},
      {"frameworks", gcc, {"-DFRAMEWORK=boost-test"}, {}, {}, "Boost.Test"},
      {"frameworks",
       clang,
       {"-DFRAMEWORK=boost-test", "-DSHARED_FRAMEWORK=ON", discovery},
       {},
       {},
       "Boost.Test"},
  };
}

std::string label_of(const testing::TestParamInfo<Marked>& info) {
  const Marked& marked = info.param;
  std::string label = marked.framework.empty() ? Path(marked.fixture).filename().native() : marked.framework;
  std::ranges::replace_if(label, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
  return label + (marked.has_definition(discovery) ? "_with_discovery" : "");
}

std::ostream& operator<<(std::ostream& out, const Marked& marked) {
  return out << marked.fixture << " with " << marked.toolchain.name;
}

void expect_one_forked_case_to_kill(const Results& results, const Marked& marked) {
  const MutantStatus gross = mutants_in(results, "gross").at(0).status;
  ASSERT_TRUE(gross.killed_by);
  const TestUnit& killer = results.tests.at(gross.killed_by.value_or(0));
  EXPECT_EQ(killer.framework, marked.framework);
  EXPECT_NE(killer.case_name, "") << killer.id;
  EXPECT_EQ(gross.tests_completed, 1U);
  EXPECT_EQ(name_of(gross.lane), "fork");
}

class Fixture : public testing::TestWithParam<Marked> {};

TEST_P(Fixture, GetsTheVerdictsOfItsMarkersAndStaysUnchanged) {
  const Marked& marked = GetParam();
  if (marked.framework == "Catch2 3" && !fs::exists(CMUTATE_CONDA_PREFIX "/include/catch2/catch_all.hpp"))
    GTEST_SKIP() << "CMUTATE_CONDA_PREFIX has no Catch2 3";
  const ScratchProject project(marked.fixture);
  project.configure(marked.toolchain, marked.cmake);
  if (marked.framework.empty()) project.compile(); // so both built and unbuilt folders are tried
  const std::map<Path, std::string> before = users_files(project);

  Words options = marked.options;
  options.emplace_back("--operators=arithmetic,relational-negation,equality,logical");
  const Results results = mutate(project, options, marked.environment);

  const Markers markers = markers_in(project.source());
  ASSERT_FALSE(markers.empty());
  EXPECT_THAT(markers_earned(results, markers), testing::ContainerEq(markers));
  EXPECT_THAT(users_files(project), testing::ContainerEq(before));
  if (!marked.framework.empty()) expect_one_forked_case_to_kill(results, marked);
}

INSTANTIATE_TEST_SUITE_P(Trap, Fixture, testing::ValuesIn(traps), label_of);
INSTANTIATE_TEST_SUITE_P(Framework, Fixture, testing::ValuesIn(frameworks()), label_of);

TEST(Traps, AreAllTried) {
  for (const auto& entry : fs::directory_iterator(repository_path("integration-fixtures/traps")))
    EXPECT_EQ(std::ranges::count(traps, "traps/" + entry.path().filename().native(), &Marked::fixture), 1)
        << entry.path();
}

} // namespace
} // namespace cmutate::test
