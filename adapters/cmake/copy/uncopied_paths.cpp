#include "adapters/cmake/copy/uncopied_paths.hpp"

#include <algorithm>
#include <unistd.h>

namespace cmutate::cmake {
namespace {

class EscapeFinder {
public:
  EscapeFinder(const CopyPlan& plan, const PathMap& map) : folders_(plan.folders()), map_(map) {}

  std::set<Path> run(std::string_view rules) && {
    for (const std::string_view line : split_lines(rules)) {
      if (!map_.mounted()) read_stored_paths(line);
      if (line.find("..") != std::string_view::npos) read_dot_dot_paths(map_.to_user(line));
    }
    if (!map_.mounted()) read_written_files(map_.placement().base);
    return std::move(escaping_);
  }

private:
  static bool is_search_path(std::string_view line, std::string_view path) {
    std::string_view before = line.substr(0, static_cast<std::size_t>(path.data() - line.data()));
    before = before.substr(0, before.find_last_not_of("\" ") + 1);
    return before.ends_with("-I") || before.ends_with("-isystem") || before.ends_with("-L");
  }

  void add(const Path& path) {
    if (!map_.covers(path)) escaping_.insert(path);
  }

  /// CMake resolves most `..` itself. A path that thereby left the copied folders still starts with the
  /// copy's root.
  void read_stored_paths(std::string_view line) {
    for (const std::string_view path : mentions_of(line, map_.root())) {
      const std::string_view rest = line.substr(static_cast<std::size_t>(path.data() - line.data()));
      // `mentions_of` stops at a space, so check the rest of the line for a folder name that contains one.
      const auto starts_with_folder = [&](const Path& folder) {
        return rest.starts_with(map_.place_of(folder).native());
      };
      if (is_search_path(line, path) || is_within(path, control_folder(map_.root())) ||
          std::ranges::any_of(folders_, starts_with_folder))
        continue;
      if (const Path users = normal_path(map_.to_user(path), "/");
          path != map_.root() && !any_within(folders_, users))
        add(users);
    }
  }

  void read_dot_dot_paths(const std::string& line) {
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

  /// Finds the files that configuring wrote next to the copied folders.
  void read_written_files(const Path& folder) {
    for (const auto& entry : fs::directory_iterator(map_.place_of(folder))) {
      const Path path = folder / entry.path().filename();
      if (map_.covers(path) || path.filename() == ".git" || entry.path() == control_folder(map_.root()))
        continue;
      if (any_within(folders_, path))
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
  std::set<Path> escaping_;
};

void add_named_in_builds(std::string_view text, const UserBuild& build, const FileListing& listing,
                         std::set<Path>& named) {
  const auto add_named_in = [&](const Path& folder) {
    for (const std::string_view word : mentions_of(text, folder))
      if (const Path path = normal_path(word, "/");
          is_within(path, folder) && access(path.c_str(), F_OK) == 0)
        named.insert(path);
  };
  if (!build.in_source()) add_named_in(build.build_root);
  for (const Path& folder : listing.other_build_folders) add_named_in(folder);
}

} // namespace

std::set<Path> find_escaping_paths(std::string_view rules, const CopyPlan& plan, const PathMap& map) {
  return EscapeFinder(plan, map).run(rules);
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

std::set<Path> named_by_environment(const UserBuild& build, const FileListing& listing) {
  std::set<Path> named;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    // These variables only say where CMutate was started and where to put temporary files.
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

std::set<Path> find_left_in_place(const std::set<Path>& named, const std::set<Path>& products,
                                  const UserBuild& build, const PathMap& map) {
  std::set<Path> left_in_place;
  for (const Path& path : named) {
    Path part;
    for (const Path& name : path) {
      part /= name;
      if (part == build.build_root / "cmutate") break;

      if (!map.covers(part) || fs::exists(fs::symlink_status(map.to_copy(part))) ||
          any_within(products, part))
        continue;
      if (name != "CMakeFiles" && name != ".o" && name != "Testing" && !is_in_cmakes_folder(part) &&
          !products.contains(part.parent_path()))
        left_in_place.insert(part);
      break;
    }
  }
  return left_in_place;
}

} // namespace cmutate::cmake
