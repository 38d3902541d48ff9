#pragma once

#include "engine/model/settings.hpp"
#include "engine/ports/coverage_tool.hpp"
#include "engine/ports/job_queue.hpp"
#include "engine/ports/observer.hpp"
#include "engine/ports/shadow_build.hpp"
#include "engine/ports/test_driver.hpp"
#include "engine/ports/test_framework.hpp"

#include <functional>

namespace cmutate {

/// What every step of a run works with: the outside tools, the settings and the listener.
struct RunContext {
  BuildSystem& build_system;
  TestDriver& test_driver;
  const TestFrameworks& frameworks;
  std::function<std::unique_ptr<CoverageTool>()> make_coverage_tool;
  std::function<std::string()> current_revision;

  Settings settings;
  /// For each declared subject.
  std::map<std::string, Settings> subject_settings;
  Path current_folder;
  Observer& observer;
  /// Set if the mutants are to run on a cluster.
  JobQueue* queue = nullptr;

  const Project& project() const { return build_system.project(); }
  Path work_folder() const { return build_system.work_folder(); }

  RunContext with_observer(Observer& other) const {
    return {build_system,
            test_driver,
            frameworks,
            make_coverage_tool,
            current_revision,
            settings,
            subject_settings,
            current_folder,
            other,
            queue};
  }

  /// Those of each of these subjects, or the run's if there is none.
  std::vector<const Settings*> settings_of(const std::vector<std::string>& subjects) const {
    std::vector<const Settings*> found;
    for (const std::string& name : subjects)
      if (const auto own = subject_settings.find(name); own != subject_settings.end())
        found.push_back(&own->second);
    if (found.empty()) found.push_back(&settings);
    return found;
  }
};

} // namespace cmutate
