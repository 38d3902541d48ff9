#include "adapters/cmake/file_listing.hpp"

#include "adapters/cmake/private_git.hpp"
#include "adapters/cmake/work_folder.hpp"
#include "engine/model/report_files.hpp"
#include "engine/os/linux/folder_lock.hpp"
#include "engine/support/digest.hpp"

#include <unistd.h>

namespace cmutate::cmake {
namespace {

/// What CMake, the build tool and CMutate itself put into a build folder.
bool is_build_system_file(const std::string& name) {
  static const std::set<std::string> names = {"Makefile", "cmake_install.cmake",   "CTestTestfile.cmake",
                                              "Testing",  "compile_commands.json", ".cmake"};
  return names.contains(name) || name.ends_with(".ninja") || name.starts_with(".ninja_");
}

class Lister {
public:
  Lister(const UserBuild& build, const CopyPlan& plan) : build_(build), plan_(plan) {}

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

Path aim_of_link(const Path& link, const Path& target) {
  Path spelled = normal_path(target, link.parent_path());
  std::error_code dangling;
  Path real = fs::canonical(link, dangling);
  return dangling || real_path(spelled) == real ? spelled : real;
}

FileListing list_files(const UserBuild& build, const CopyPlan& plan) {
  return Lister(build, plan).run();
}

} // namespace cmutate::cmake
