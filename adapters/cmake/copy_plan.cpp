#include "adapters/cmake/copy_plan.hpp"

#include "engine/support/text.hpp"

#include <algorithm>

namespace cmutate::cmake {
namespace {

bool names_configure_input(const std::string& entry) {
  return entry == "CMAKE_TOOLCHAIN_FILE" || entry == "CMAKE_PREFIX_PATH" || entry == "CMAKE_MODULE_PATH" ||
         entry == "VCPKG_INSTALLED_DIR" ||
         (entry.starts_with("CMAKE_PROJECT_") && entry.find("INCLUDE") != std::string::npos);
}

/// Package managers put what configuring reads into the build folder.
void add_inputs_in_build_folder(CopyPlan& plan, const UserBuild& build) {
  for (const auto& [name, value] : build.cache.entries()) {
    if (!names_configure_input(name)) continue;
    for (const std::string_view item : split(value, ';')) {
      const Path input = normal_path(item, build.build_root);
      if (input == build.build_root || !is_within(input, build.build_root) || !fs::exists(input)) continue;
      plan.copied.insert(build.build_root / *input.lexically_relative(build.build_root).begin());
    }
  }
  if (!fs::exists(build.build_root / "conanbuildinfo.cmake") &&
      !fs::exists(build.build_root / "conan_toolchain.cmake"))
    return;
  for (const auto& entry : fs::directory_iterator(build.build_root)) {
    const std::string name = entry.path().filename();
    const bool from_cmake = name == "cmake_install.cmake" || name.starts_with("CTest") ||
                            name.starts_with("CPack") || name.ends_with("_tests.cmake");
    if (name.ends_with(".cmake") && !from_cmake) plan.copied.insert(entry.path());
  }
}

} // namespace

std::set<Path> CopyPlan::folders() const {
  std::set<Path> all = copied;
  all.insert(rebuilt.begin(), rebuilt.end());
  return all;
}

std::map<Path, Path> CopyPlan::aliases(const Path& source_root) const {
  const std::set<Path> all = folders();
  // Of the names for one folder the source root wins, and else the one without links.
  std::set<std::tuple<Path, bool, bool, Path>> ranked;
  for (const Path& path : copied) {
    const auto holds_it = [&](const Path& other) { return other != path && is_within(path, other); };
    if (const Path real = real_path(path); std::ranges::none_of(all, holds_it))
      ranked.emplace(real, path != source_root, path != real, path);
  }
  std::map<Path, Path> found;
  Path outer_real;
  Path outer;
  for (const auto& [real, is_other, is_link, path] : ranked)
    if (is_other && is_within(real, outer_real))
      found[path] = normal_path(real.lexically_relative(outer_real), outer);
    else
      std::tie(outer_real, outer) = std::tie(real, path);
  return found;
}

PathMap CopyPlan::map_at(const Placement& placement) const {
  return {placement, folders(), placement.mounted ? borrowed : std::set<Path>()};
}

CopyPlan initial_plan(const UserBuild& build) {
  CopyPlan plan{.copied = {build.source_root}, .rebuilt = {build.build_root}};
  if (const Path base = build.cache.value("FETCHCONTENT_BASE_DIR"); base.is_absolute())
    plan.rebuilt.insert(normal_path(base));
  for (const auto& [entry, folder] : fetched_sources(build)) plan.copied.insert(folder);
  if (!build.in_source()) add_inputs_in_build_folder(plan, build);
  return plan;
}

std::map<std::string, Path> fetched_sources(const UserBuild& build) {
  constexpr std::string_view prefix = "FETCHCONTENT_SOURCE_DIR_";
  const Path base = normal_path(build.cache.value("FETCHCONTENT_BASE_DIR"), build.build_root);
  std::map<std::string, Path> sources;
  for (const auto& [name, value] : build.cache.entries()) {
    if (!name.starts_with(prefix) || !value.empty()) continue;
    const Path folder = base / (to_lower(name.substr(prefix.size())) + "-src");
    if (fs::is_directory(folder) && !fs::is_empty(folder)) sources[name] = folder;
  }
  return sources;
}

} // namespace cmutate::cmake
