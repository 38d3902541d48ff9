#include "adapters/cmake/beyond_copy.hpp"

#include "adapters/cmake/tree_copy.hpp"

#include <algorithm>
#include <unistd.h>

namespace cmutate::cmake {
namespace {

class StrayFinder {
public:
  StrayFinder(const CopyPlan& plan, const PathMap& map) : folders_(plan.folders()), map_(map) {}

  std::set<Path> run(std::string_view rules) && {
    for (const std::string_view line : split_lines(rules)) {
      if (!map_.mounted()) read_stored_paths(line);
      if (line.find("..") != std::string_view::npos) read_climbing_paths(map_.to_user(line));
    }
    if (!map_.mounted()) read_written_files(map_.placement().base);
    return std::move(strays_);
  }

private:
  static bool is_search_path(std::string_view line, std::string_view path) {
    std::string_view before = line.substr(0, static_cast<std::size_t>(path.data() - line.data()));
    before = before.substr(0, before.find_last_not_of("\" ") + 1);
    return before.ends_with("-I") || before.ends_with("-isystem") || before.ends_with("-L");
  }

  bool leads_to_folders(const Path& outer) const {
    return std::ranges::any_of(folders_, [&](const Path& each) { return is_within(each, outer); });
  }

  void add(const Path& path) {
    if (!map_.covers(path)) strays_.insert(path);
  }

  /// CMake has worked out most `..` by itself. Those that left the folders still begin with the copy's root.
  void read_stored_paths(std::string_view line) {
    for (const std::string_view path : mentions_of(line, map_.root())) {
      const std::string_view rest = line.substr(static_cast<std::size_t>(path.data() - line.data()));
      // A blank in a folder's name has cut the word short.
      const auto begins_it = [&](const Path& folder) {
        return rest.starts_with(map_.place_of(folder).native());
      };
      if (is_search_path(line, path) || is_within(path, control_folder(map_.root())) ||
          std::ranges::any_of(folders_, begins_it))
        continue;
      if (const Path users = normal_path(map_.to_user(path), "/");
          path != map_.root() && !leads_to_folders(users))
        add(users);
    }
  }

  void read_climbing_paths(const std::string& line) {
    Path directory;
    for (const Path& folder : folders_)
      for (const std::string_view path : mentions_of(line, folder)) {
        if (!is_search_path(line, path)) add(normal_path(path, "/"));
        const std::string_view before(line.data(), static_cast<std::size_t>(path.data() - line.data()));
        if (before.ends_with("cd ") || before.ends_with("cd \"")) directory = normal_path(path, "/");
      }
    if (directory.empty()) return;
    for (const std::string_view word : split(line, ' '))
      if (word == ".." || word.starts_with("../")) add(normal_path(word, directory));
  }

  /// What configuring has put beside the folders.
  void read_written_files(const Path& folder) {
    for (const auto& entry : fs::directory_iterator(map_.place_of(folder))) {
      const Path path = folder / entry.path().filename();
      if (map_.covers(path) || path.filename() == ".git" || entry.path() == control_folder(map_.root()))
        continue;
      if (leads_to_folders(path))
        read_written_files(path);
      else if (!entry.is_directory() || holds_any_file(entry)) // an earlier plan may have left empty folders
        add(path);
    }
  }

  static bool holds_any_file(const Path& folder) {
    for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry)
      if (entry->path().filename() == ".git")
        entry.disable_recursion_pending();
      else if (!entry->is_directory())
        return true;
    return false;
  }

  std::set<Path> folders_;
  const PathMap& map_;
  std::set<Path> strays_;
};

void add_named_in_builds(std::string_view text, const UserBuild& build, const FileListing& listing,
                         std::set<Path>& named) {
  const auto add_those_in = [&](const Path& folder) {
    for (const std::string_view word : mentions_of(text, folder))
      if (const Path path = normal_path(word, "/");
          is_within(path, folder) && access(path.c_str(), F_OK) == 0)
        named.insert(path);
  };
  if (!build.in_source()) add_those_in(build.build_root);
  for (const Path& folder : listing.other_build_folders) add_those_in(folder);
}

} // namespace

std::set<Path> find_strays(std::string_view rules, const CopyPlan& plan, const PathMap& map) {
  return StrayFinder(plan, map).run(rules);
}

std::set<Path> named_in_files(const std::vector<Path>& files, const UserBuild& build,
                              const FileListing& listing) {
  constexpr std::uintmax_t most_bytes = 1 << 20;
  std::set<Path> named;
  for (const Path& file : files) {
    // Editors, indexers and fetched projects keep records that are full of such paths.
    const std::string name = "/" + file.lexically_relative(build.source_root).native();
    std::error_code gone;
    if (name.find("/.") != std::string::npos || file.filename() == "compile_commands.json" ||
        fs::file_size(file, gone) > most_bytes || (!build.in_source() && is_within(file, build.build_root)))
      continue;
    add_named_in_builds(read_file(file), build, listing, named);
  }
  return named;
}

std::set<Path> named_by_surroundings(const UserBuild& build, const FileListing& listing) {
  std::set<Path> named;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    // These say where CMutate was started, and where files may be written.
    const std::string_view variable = *entry;
    const std::string_view name = variable.substr(0, variable.find('='));
    if (name != "PWD" && name != "OLDPWD" && name != "_" && name != "TMPDIR" && !name.starts_with("CMUTATE_"))
      add_named_in_builds(variable, build, listing, named);
  }
  // A preset's other variables may name the project's own output.
  for (const EnvironmentChanges& preset : {build.presets.configure_environment,
                                           build.presets.build_environment, build.presets.tests.environment})
    for (const auto& [name, value] : preset)
      if (name.ends_with("PATH")) add_named_in_builds(value.value_or(""), build, listing, named);
  for (const Path& tool : {build.cmake, build.build_tool})
    add_named_in_builds(tool.native(), build, listing, named);
  return named;
}

std::set<Path> tools_in_build_folder(const UserBuild& build) {
  std::set<Path> entries;
  for (const Path& tool : {build.cmake, build.build_tool})
    if (!build.in_source() && is_within(tool, build.build_root))
      entries.insert(build.build_root / *tool.lexically_relative(build.build_root).begin());
  return entries;
}

std::set<Path> find_borrowed(const std::set<Path>& named, const std::set<Path>& products,
                             const UserBuild& build, const PathMap& map) {
  std::set<Path> borrowed;
  for (const Path& path : named) {
    Path part;
    for (const Path& name : path) {
      part /= name;
      if (part == build.build_root / "cmutate") break;
      const auto product = products.lower_bound(part);
      if (!map.covers(part) || fs::exists(fs::symlink_status(map.to_copy(part))) ||
          (product != products.end() && is_within(*product, part)))
        continue;
      if (name != "CMakeFiles" && name != "Testing" &&
          part.native().find("/CMakeFiles/") == std::string::npos && !products.contains(part.parent_path()))
        borrowed.insert(part);
      break;
    }
  }
  return borrowed;
}

} // namespace cmutate::cmake
