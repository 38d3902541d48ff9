#include "plugin/cli/open_project.hpp"

#include "adapters/coverage/coverage.hpp"
#include "adapters/ctest/ctest_driver.hpp"
#include "adapters/frameworks/frameworks.hpp"
#include "adapters/git/changed_files.hpp"
#include "adapters/git/revision.hpp"
#include "adapters/slurm/slurm_queue.hpp"
#include "engine/support/installation.hpp"
#include "plugin/cli/complete_scope.hpp"

namespace cmutate {
namespace {

/// `-j` on the command line holds for the tasks too. Without it, each uses the CPUs that it is given.
std::unique_ptr<JobQueue> slurm_queue_for(const Invocation& invocation, const Project& project,
                                          const Settings& settings) {
  std::vector<std::string> options = settings.slurm.options;
  std::vector<std::string> task = {own_program(), "slurm-task", "--build", project.build_root};
  if (project.multi_config || invocation.has("--config"))
    task.insert(task.end(), {"--config", project.configuration});
  for (const char* option : {"--preset", "--build-preset", "--test-preset"})
    if (const std::optional<std::string> name = invocation.value(option))
      task.insert(task.end(), {option, *name});
  if (invocation.value("--jobs").value_or("auto") != "auto") {
    options.insert(options.begin(), "--cpus-per-task=" + std::to_string(settings.jobs));
    task.push_back("--jobs=" + std::to_string(settings.jobs));
  }
  return open_slurm_queue(std::move(options), std::move(task));
}

/// A project need not have git, or a commit.
ChangedFiles uncommitted_changes(const Path& source_root) try {
  return changed_files_since("HEAD", source_root);
} catch (const Error&) {
  return {};
}

} // namespace

OpenProject::OpenProject(Invocation& invocation, const std::vector<std::string>& selectors, Writes writes)
    : build_system_(open_cmake_project(invocation.build_request(), invocation.observer())),
      test_driver_(make_ctest_driver(build_system_->project())),
      tools_{
          .build_system = *build_system_,
          .test_driver = *test_driver_,
          .frameworks = known_frameworks(),
          .make_coverage_tool = [this] { return make_coverage_tool(build_system_->project()); },
          .current_revision = [this] { return current_commit(build_system_->project().source_root); },
          .uncommitted_changes = [this] { return uncommitted_changes(build_system_->project().source_root); },
          .tests_of_subject =
              [&invocation](const Project& other, const Subject& subject) {
                return invocation.settings(other, subject).tests;
              },
          .make_test_driver = [](const Project& other) { return make_ctest_driver(other); }},
      request_{.settings = invocation.settings(build_system_->project()),
               .current_folder = fs::current_path()} {
  const Project& project = build_system_->project();
  Settings& settings = request_.settings;
  const std::vector<std::string> named = settings.scope.subjects;
  for (const Subject& subject : project.subjects) {
    const Settings& own =
        request_.subject_settings.emplace(subject.name, invocation.settings(project, subject)).first->second;
    // A run of a single subject takes all of that subject's settings.
    if (named.size() != 1 || named.front() != subject.name) continue;
    settings = own;
    invocation.take_output_options(subject);
  }
  settings.scope.selectors = selectors;
  complete_scope(settings, request_.subject_settings, project.source_root);

  if (writes == Writes::reports_too && !settings.dry_run) {
    if (settings.slurm.tasks > 0) queue_ = slurm_queue_for(invocation, project, settings);
    tools_.queue = queue_.get();
    locks_.emplace_back(settings.reports_dir, settings.wait, invocation.observer());
  }
  if (locks_.empty() || !fs::exists(tools_.work_folder()) ||
      !fs::equivalent(settings.reports_dir, tools_.work_folder()))
    locks_.emplace_back(tools_.work_folder(), settings.wait, invocation.observer());
}

} // namespace cmutate
