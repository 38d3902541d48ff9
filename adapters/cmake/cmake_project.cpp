#include "adapters/cmake/cmake_project.hpp"

#include "adapters/cmake/cache.hpp"
#include "adapters/cmake/copy/placement.hpp"
#include "adapters/cmake/presets/choice.hpp"
#include "adapters/cmake/project/earlier_build.hpp"
#include "adapters/cmake/shadow/shadow_build.hpp"
#include "adapters/cmake/superbuild.hpp"
#include "engine/os/linux/tool.hpp"
#include "engine/support/error.hpp"
#include "engine/support/installation.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

namespace cmutate {
namespace {

/// An attached process only uses what a running CMutate has made.
enum class Role { owner, attached };

class CMakeProject final : public BuildSystem {
public:
  CMakeProject(Role role, const BuildLocation& location, const BuildRequest& request, Observer& observer)
      : CMakeProject(role,
                     {location, request.configuration, cmake::choose_presets(request, location, observer),
                      request.test_commands},
                     observer) {}
  CMakeProject(Role role, cmake::UserBuild build, Observer& observer)
      : role_(role), observer_(observer), build_(std::make_shared<cmake::UserBuild>(std::move(build))),
        work_folder_((role == Role::owner ? cmake::make_work_root
                                          : work_root)({build_->source_root, build_->build_root}) /
                     (build_->multi_config ? build_->configuration : "default")),
        configured_(std::make_shared<cmake::ConfiguredProject>(
            role == Role::owner ? cmake::read_project(*build_, work_folder_, observer)
                                : cmake::last_read_project(*build_, work_folder_))) {}

  const Project& project() const override { return configured_->project; }
  Path work_folder() const override { return work_folder_; }

  std::unique_ptr<ShadowBuild> open_shadow(const ShadowOptions& options) override {
    const Path home = work_folder_ / options.name;
    if (role_ == Role::attached) return cmake::attach_shadow_build(build_, configured_, home);
    return cmake::open_shadow_build(build_, configured_, home, options, observer_);
  }

  std::unique_ptr<BuildSystem> open_earlier(const ChangedFiles& changes, Observer& observer) override {
    return std::make_unique<CMakeProject>(
        Role::owner, cmake::make_earlier_build(*build_, configured_->plan, changes, work_folder_ / "base"),
        observer);
  }

private:
  Role role_;
  Observer& observer_;
  std::shared_ptr<const cmake::UserBuild> build_;
  Path work_folder_;
  std::shared_ptr<const cmake::ConfiguredProject> configured_;
};

// This script is written into the build folder, so that the build still works after CMutate is uninstalled.
constexpr std::string_view enabling_script = R"(# Written by `cmutate enable`.
foreach(_cmutate_file IN LISTS CMUTATE_USER_PROJECT_INCLUDE)
  include("${_cmutate_file}")
endforeach()
if(CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR AND EXISTS "${CMUTATE_ENABLED_PACKAGE}")
  include("${CMUTATE_ENABLED_PACKAGE}")
  set_property(GLOBAL PROPERTY CMUTATE_ALL_SUBJECTS_BY_DEFAULT ON)
endif()
)";

} // namespace

std::unique_ptr<BuildSystem> attach_cmake_project(const BuildRequest& request) {
  static Observer silent;
  return std::make_unique<CMakeProject>(Role::attached, locate_build(request), request, silent);
}

std::unique_ptr<BuildSystem> open_cmake_project(const BuildRequest& request, Observer& observer) {
  const BuildLocation location = ensure_build(request, observer);
  std::unique_ptr<BuildSystem> system;
  try {
    system = std::make_unique<CMakeProject>(Role::owner, location, request, observer);
    cmake::note_inner_build(location.build_root, {});
  } catch (const cmake::IsSuperbuild&) {
    const Path inner = cmake::find_inner_build(location);
    observer.note("This is a superbuild, so its inner build folder is used: " + inner.string());
    system = open_cmake_project(
        {.build_dir = inner, .configuration = request.configuration, .test_commands = request.test_commands},
        observer);
    cmake::note_inner_build(location.build_root, system->project().build_root);
  }
  const std::string& built = system->project().configuration;
  if (!request.configuration.empty() && to_lower(request.configuration) != to_lower(built))
    throw Error(fmt::format(R"(the build folder has no configuration "{}": its one build type is "{}")",
                            request.configuration, built),
                "Leave out --config, or configure another build folder with that CMAKE_BUILD_TYPE.");
  return system;
}

Path work_root(const BuildLocation& location) {
  return fs::weakly_canonical(cmake::work_link(location));
}

void remove_work_root(const Path& folder) {
  std::error_code no_folder;
  for (const auto& configuration : fs::directory_iterator(folder, no_folder))
    for (const Path& home : std::vector<Path>(fs::directory_iterator(configuration, no_folder), {}))
      cmake::remove_short_folder(home);
  remove_tree(folder);
}

void enable_cmake_module(const BuildLocation& location, const BuildRequest& request) {
  const Path package = installation_prefix() / "lib/cmake/CMutate/CMutateConfig.cmake";
  if (!fs::exists(package))
    throw Error(fmt::format("{} is missing", package.string()),
                "Install CMutate with `cmake --install`, and keep its bin and lib folders together.");
  const Path script = location.build_root / "CMutateEnable.cmake";
  write_file_if_changed(script, enabling_script);

  const cmake::Cache cache(location.build_root);
  Command command{.arguments = {cache.value("CMAKE_COMMAND"), "-S", location.source_root, "-B",
                                location.build_root, "-DCMAKE_PROJECT_INCLUDE:STRING=" + script.string(),
                                "-DCMUTATE_ENABLED_PACKAGE:FILEPATH=" + package.string()}};
  if (const std::string own = cache.value("CMAKE_PROJECT_INCLUDE"); own != script)
    command.arguments.push_back("-DCMUTATE_USER_PROJECT_INCLUDE:STRING=" + own);
  Observer silent;
  command.environment = cmake::choose_presets(request, location, silent).configure_environment;
  tool_output(command, "Fix the error that CMake reports, and run `cmutate enable` again.");
}

} // namespace cmutate
