#pragma once

#include "engine/ports/observer.hpp"
#include "engine/ports/test_driver.hpp"
#include "engine/ports/test_framework.hpp"

namespace cmutate {

struct TaskContext {
  /// It must open the run's shadow build as it stands, and write nothing.
  BuildSystem& build_system;
  TestDriver& test_driver;
  const TestFrameworks& frameworks;
  unsigned jobs = 1;
  Observer& observer;
};

/// On a node: tests the mutants that the run assigned to this task, with the run's build and baseline.
void run_task(const Path& task, const TaskContext& context);

} // namespace cmutate
