#pragma once

#include "adapters/ctest/ctest_driver.hpp"
#include "adapters/ctest/ctest_run.hpp"
#include "engine/os/linux/tool.hpp"
#include "tests/support/in_place_build.hpp"

#include <algorithm>

namespace cmutate::test {

using Names = std::vector<std::string>;

/// A configured project without code, whose tests are shell commands.
class ScriptedTests {
public:
  explicit ScriptedTests(const std::string& body, const Names& arguments = {}) {
    scratch.write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.20)\nproject(scripted NONE)\n" + body);
    scratch.write("sub/CMakeLists.txt", "enable_testing()\nadd_test(NAME below COMMAND true)\n");
    scratch.configure(gcc, arguments);
  }

  std::unique_ptr<TestList> list(const TestFilter& filter = {}) const {
    return driver->list(build, {filter});
  }

  /// The real thing.
  ProcessResult run_ctest(CTestRun run = {}) const {
    run.build_folder = scratch.build();
    return run_tool(ctest_command(project, run));
  }

  ScratchProject scratch;
  Project project{.source_root = scratch.source(),
                  .build_root = scratch.build(),
                  .test_driver = find_program("ctest").value_or("")};
  InPlaceBuild build{scratch};
  std::unique_ptr<TestDriver> driver = make_ctest_driver(project);
};

inline const Test& test_named(const TestList& list, const std::string& name) {
  return list.tests().at(
      static_cast<std::size_t>(std::ranges::find(list.tests(), name, &Test::name) - list.tests().begin()));
}

} // namespace cmutate::test
