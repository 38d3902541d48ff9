#include "adapters/frameworks/frameworks.hpp"
#include "engine/baseline/test_places.hpp"
#include "tests/engine/execute/shell_project.hpp"
#include "tests/engine/run/run_fixture.hpp"
#include "tests/support/in_place_build.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

class TestPlaces : public RunFixture {
protected:
  TestPlaces() {
    scratch.write("CMakeLists.txt", "add_executable(named)\nadd_test(\"named\")\n# named\n");
    described.build_scripts = {scratch.source() / "CMakeLists.txt", scratch.source() / "gone.cmake"};
  }

  /// Where a unit is, with these texts as the sources tests/0.cpp and so on of `unit_test`.
  std::string place_of(const TestUnit& unit, const Texts& command, const Texts& sources = {}) {
    described.targets = {{.name = "unit_test",
                          .kind = TargetKind::program,
                          .source_directory = scratch.source() / "tests",
                          .artifacts = {scratch.build() / "unit_test"}}};
    for (const std::string& text : sources) {
      const Path file =
          scratch.source() / "tests" / (std::to_string(described.targets[0].sources.size()) + ".cpp");
      write_file(file, text);
      described.targets[0].sources.push_back(file);
    }
    auto project = std::make_unique<ShellProject>();
    project->add("test", "").command = {command, scratch.build()};
    const MeasuredTests measured_tests{.list = std::move(project),
                                       .baseline = {.units = {{.description = unit}}}};
    const TestUnit placed =
        placed_tests(described, InPlaceBuild(scratch), measured_tests, known_frameworks()).at(0);
    return placed.file + ":" + std::to_string(placed.line);
  }
};

TEST_F(TestPlaces, OfAProgramAreItsCaseItsNamesakeOrItsMain) {
  const Texts sources = {"int main;", "\n\nint main() {}", "\nTEST(A, B) {}\nTEST(A, C) {}"};
  EXPECT_EQ(place_of({.case_name = "A.C"}, {"valgrind", "./unit_test"}, sources), "tests/2.cpp:3");
  EXPECT_EQ(place_of({}, {"unit_test"}, sources), "tests/2.cpp:2");
  EXPECT_EQ(place_of({}, {"unit_test"}, {sources[0], sources[1]}), "tests/1.cpp:3");
  EXPECT_EQ(place_of({.test = "0"}, {"unit_test"}, sources), "tests/0.cpp:1");
  EXPECT_EQ(place_of({}, {"unit_test", "1"}, sources), "tests/1.cpp:3");
  EXPECT_EQ(place_of({.file = "told", .line = 9}, {"unit_test"}, sources), "told:9");
}

TEST_F(TestPlaces, OfOthersAreTheirScriptOrTheLastLineThatNamesThem) {
  for (const std::string name :
       {"a.sh", "a.bash", "a.py", "a.pl", "a.rb", "a.lua", "a.js", "a.cmake", "a.txt", "../far.sh"}) {
    scratch.write(name, "");
    EXPECT_EQ(place_of({}, {"run", scratch.source() / name}),
              name == "a.txt" || name == "../far.sh" ? ":0" : name + ":1");
  }
  EXPECT_EQ(
      place_of({.test = "named", .case_name = "A.Gone"}, {"unit_test", scratch.source() / "a.sh"}, {""}),
      "CMakeLists.txt:2");
  EXPECT_EQ(place_of({.test = "named"}, {"unit_test"}), "CMakeLists.txt:2");
}

} // namespace
} // namespace cmutate::test
