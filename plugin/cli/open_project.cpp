#include "plugin/cli/open_project.hpp"

#include "adapters/coverage/coverage.hpp"
#include "adapters/ctest/ctest_driver.hpp"
#include "adapters/frameworks/detect.hpp"
#include "adapters/git/revision.hpp"
#include "plugin/cli/complete_scope.hpp"

namespace cmutate {

OpenProject::OpenProject(Invocation& invocation, const std::vector<std::string>& selectors, Writes writes)
    : build_system_(open_cmake_project(invocation.build_request(), invocation.observer())),
      test_driver_(make_ctest_driver(build_system_->project())),
      context_{.build_system = *build_system_,
               .test_driver = *test_driver_,
               .detect_framework = detect_framework,
               .make_coverage_tool = [this] { return make_coverage_tool(build_system_->project()); },
               .current_revision = [this] { return current_commit(build_system_->project().source_root); },
               .settings = invocation.settings(build_system_->project()),
               .current_folder = fs::current_path(),
               .observer = invocation.observer()} {
  const Project& project = build_system_->project();
  Settings& settings = context_.settings;
  for (const Subject& subject : project.subjects)
    context_.subject_settings.emplace(subject.name, invocation.settings(project, subject));
  // The run of a single subject is that subject's in every respect.
  if (settings.scope.subjects.size() == 1)
    if (const auto own = context_.subject_settings.find(settings.scope.subjects.front());
        own != context_.subject_settings.end())
      settings = own->second;
  settings.scope.selectors = selectors;
  complete_scope(settings, context_.subject_settings, project.source_root);

  if (writes == Writes::reports_too && !settings.dry_run)
    locks_.emplace_back(settings.reports_dir, settings.wait, context_.observer);
  if (locks_.empty() || !fs::exists(context_.work_folder()) ||
      !fs::equivalent(settings.reports_dir, context_.work_folder()))
    locks_.emplace_back(context_.work_folder(), settings.wait, context_.observer);
}

} // namespace cmutate
