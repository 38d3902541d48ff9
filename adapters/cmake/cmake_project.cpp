#include "adapters/cmake/cmake_project.hpp"

#include "adapters/cmake/shadow.hpp"
#include "adapters/cmake/work_folder.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

namespace cmutate {
namespace {

std::string work_folder_name(const cmake::UserBuild& build) {
  return build.multi_config ? build.configuration : "default";
}

class CMakeProject final : public BuildSystem {
public:
  CMakeProject(const BuildLocation& location, const BuildRequest& request, Observer& observer)
      : build_(std::make_shared<cmake::UserBuild>(location, request.configuration,
                                                  cmake::choose_presets(request, location, observer))),
        observer_(observer), work_folder_(cmake::make_work_root(location) / work_folder_name(*build_)),
        configured_(std::make_shared<cmake::ConfiguredProject>(
            cmake::read_project(*build_, work_folder_, observer))) {}

  const Project& project() const override { return configured_->project; }
  Path work_folder() const override { return work_folder_; }

  std::unique_ptr<ShadowBuild> open_shadow(const ShadowOptions& options) override {
    return cmake::open_shadow_build(build_, configured_, work_folder_ / options.name, options, observer_);
  }

private:
  std::shared_ptr<const cmake::UserBuild> build_;
  Observer& observer_;
  Path work_folder_;
  std::shared_ptr<const cmake::ConfiguredProject> configured_;
};

class AttachedProject final : public BuildSystem {
public:
  AttachedProject(const BuildLocation& location, const BuildRequest& request, Observer& observer)
      : build_(std::make_shared<cmake::UserBuild>(location, request.configuration,
                                                  cmake::choose_presets(request, location, observer))),
        work_folder_(work_root(location) / work_folder_name(*build_)),
        configured_(
            std::make_shared<cmake::ConfiguredProject>(cmake::last_read_project(*build_, work_folder_))) {}

  const Project& project() const override { return configured_->project; }
  Path work_folder() const override { return work_folder_; }

  std::unique_ptr<ShadowBuild> open_shadow(const ShadowOptions& options) override {
    return cmake::attach_shadow_build(build_, configured_, work_folder_ / options.name);
  }

private:
  std::shared_ptr<const cmake::UserBuild> build_;
  Path work_folder_;
  std::shared_ptr<const cmake::ConfiguredProject> configured_;
};

} // namespace

std::unique_ptr<BuildSystem> attach_cmake_project(const BuildRequest& request) {
  Observer silent;
  return std::make_unique<AttachedProject>(locate_build(request), request, silent);
}

std::unique_ptr<BuildSystem> open_cmake_project(const BuildRequest& request, Observer& observer) {
  auto system = std::make_unique<CMakeProject>(ensure_build(request, observer), request, observer);
  const std::string& built = system->project().configuration;
  if (!request.configuration.empty() && to_lower(request.configuration) != to_lower(built))
    throw Error(fmt::format(R"(the build folder has no configuration "{}": its one build type is "{}")",
                            request.configuration, built),
                "Leave out --config, or configure another build folder with that CMAKE_BUILD_TYPE.");
  return system;
}

} // namespace cmutate
