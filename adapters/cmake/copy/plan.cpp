#include "adapters/cmake/copy/plan.hpp"

#include "adapters/cmake/copy/placement.hpp"
#include "adapters/cmake/copy/private_git.hpp"
#include "engine/model/report_files.hpp"
#include "engine/os/linux/folder_lock.hpp"
#include "engine/support/digest.hpp"
#include "engine/support/text.hpp"

#include <unistd.h>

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

/// What CMake, the build tool and CMutate itself put into a build folder.
bool is_build_system_file(const std::string& name) {
  static const std::set<std::string> names = {"Makefile", "cmake_install.cmake",   "CTestTestfile.cmake",
                                              "Testing",  "compile_commands.json", ".cmake",
                                              ".o"};
  return names.contains(name) || name.ends_with(".ninja") || name.starts_with(".ninja_");
}

class FileLister {
public:
  FileLister(const UserBuild& build, const CopyPlan& plan) : build_(build), plan_(plan) {}

  FileListing run() && {
    listing_.links = plan_.aliases(build_.source_root);
    for (const Path& top : plan_.copied) {
      if (listing_.links.contains(top)) continue;
      std::error_code missing;
      add(top, fs::status(top, missing));
      if (const std::optional<Path> git = enclosing_repository(top)) listing_.repositories.insert(*git);
    }
    return std::move(listing_);
  }

private:
  void add(const Path& path, const fs::file_status& status) {
    if (fs::is_symlink(status))
      listing_.links[path] = fs::read_symlink(path);
    else if (fs::is_directory(status) && listing_.folders.insert(path).second)
      add_children(path);
    else if (fs::is_regular_file(status) && access(path.c_str(), R_OK) == 0)
      listing_.files.insert(path);
  }

  void add_children(const Path& folder) {
    std::error_code unreadable;
    const bool is_build_folder = build_.in_source() && fs::exists(folder / "CMakeFiles", unreadable);
    for (const auto& entry : fs::directory_iterator(folder, unreadable)) {
      const std::string name = entry.path().filename();
      if (name == ".git")
        listing_.repositories.insert(entry.path());
      else if (!(is_build_folder && is_build_system_file(name)) && !is_left_out(entry, name))
        add(entry.path(), entry.symlink_status(unreadable));
    }
  }

  bool is_left_out(const fs::directory_entry& entry, const std::string& name) {
    const Path& path = entry.path();
    if (name == "CMakeFiles" || name == cache_name || is_report_file(name) || name == FolderLock::file_name ||
        plan_.artifacts.contains(without_library_version(path)) || plan_.rebuilt.contains(path) ||
        path == build_.build_root / "cmutate")
      return true;
    std::error_code unreadable;
    if (entry.is_symlink(unreadable) || !entry.is_directory(unreadable)) return false;
    if (fs::exists(path / work_marker, unreadable) || fs::is_symlink(path / short_folder_marker, unreadable))
      return true;
    if (!fs::exists(path / cache_name, unreadable) || fs::exists(path / "CMakeLists.txt", unreadable))
      return false;
    listing_.other_build_folders.insert(path);
    return true;
  }

  const UserBuild& build_;
  const CopyPlan& plan_;
  FileListing listing_;
};

} // namespace

std::set<Path> CopyPlan::folders() const {
  std::set<Path> all = copied;
  all.insert(rebuilt.begin(), rebuilt.end());
  return all;
}

std::map<Path, Path> CopyPlan::aliases(const Path& source_root) const {
  const std::set<Path> all = folders();
  // Among several names for one folder prefer the source root, then the name without links.
  std::set<std::tuple<Path, bool, bool, Path>> ranked;
  for (const Path& path : copied)
    if (const Path real = real_path(path); !is_within_any(path.parent_path(), all))
      ranked.emplace(real, path != source_root, path != real, path);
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
  return {placement, folders(), placement.mounted ? left_in_place : std::set<Path>()};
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

std::string FileListing::digest_of_names(const CopyPlan& plan) const {
  Key key("listing/1");
  for (const Path& folder : folders) key.add("folder", folder.native());
  for (const Path& file : files)
    if (!plan.products.contains(file)) key.add("file", file.native());
  for (const auto& [link, target] : links) key.add("link", link.native()).add("to", target.native());
  return key.finish();
}

Path without_library_version(const Path& file) {
  const std::size_t version = file.filename().native().rfind(".so.");
  return version == std::string::npos
             ? file
             : file.parent_path() / (file.filename().native().substr(0, version) + ".so");
}

Path link_destination(const Path& link, const Path& target) {
  Path spelled = normal_path(target, link.parent_path());
  std::error_code dangling;
  Path real = fs::canonical(link, dangling);
  return dangling || real_path(spelled) == real ? spelled : real;
}

FileListing list_files(const UserBuild& build, const CopyPlan& plan) {
  return FileLister(build, plan).run();
}

} // namespace cmutate::cmake
