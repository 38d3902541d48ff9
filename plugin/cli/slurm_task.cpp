#include "adapters/ctest/ctest_driver.hpp"
#include "adapters/frameworks/frameworks.hpp"
#include "adapters/slurm/slurm_queue.hpp"
#include "engine/distribute/task.hpp"
#include "plugin/cli/invocation.hpp"

namespace cmutate {
namespace {

int slurm_task_action(Invocation& invocation) {
  const std::unique_ptr<BuildSystem> build_system = attach_cmake_project(invocation.build_request());
  const std::unique_ptr<TestDriver> test_driver = make_ctest_driver(build_system->project());
  run_task(invocation.operands().front(),
           {.build_system = *build_system,
            .test_driver = *test_driver,
            .frameworks = known_frameworks(),
            .jobs = static_cast<unsigned>(invocation.count("--jobs").value_or(slurm_task_cpus())),
            .observer = invocation.observer()});
  return 0;
}

} // namespace

CliCommand slurm_task_command() {
  return {.name = "slurm-task",
          .summary = "What `run --slurm` starts on each node; not for use by hand",
          .operands = {.usage = "TASK", .least = 1, .most = 1},
          .option_groups = {project_options(), run_options({"--jobs"})},
          .action = slurm_task_action};
}

} // namespace cmutate
