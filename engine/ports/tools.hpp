#pragma once

#include "engine/ports/coverage_tool.hpp"
#include "engine/ports/job_queue.hpp"
#include "engine/ports/shadow_build.hpp"
#include "engine/ports/test_driver.hpp"
#include "engine/ports/test_framework.hpp"

#include <functional>

namespace cmutate {

/// The outside tools that a run uses. The command line fills this in with adapters.
struct Tools {
  BuildSystem& build_system;
  TestDriver& test_driver;
  const TestFrameworks& frameworks;
  std::function<std::unique_ptr<CoverageTool>()> make_coverage_tool;
  std::function<std::string()> current_revision;
  /// Set if the mutants are to run on a cluster.
  JobQueue* queue = nullptr;
  /// Gives no commit outside a repository.
  std::function<ChangedFiles()> uncommitted_changes = [] { return ChangedFiles(); };
  /// These two are for another version of the project.
  std::function<TestFilter(const Project&, const Subject&)> tests_of_subject;
  std::function<std::unique_ptr<TestDriver>(const Project&)> make_test_driver;

  const Project& project() const { return build_system.project(); }
  Path work_folder() const { return build_system.work_folder(); }
};

} // namespace cmutate
