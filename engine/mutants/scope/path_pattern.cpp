#include "engine/mutants/scope/path_pattern.hpp"

#include "engine/support/glob.hpp"
#include "engine/support/text.hpp"

#include <algorithm>
#include <functional>
#include <map>

namespace cmutate {
namespace {

/// Passes over hidden folders and build folders. Stops, and is true, once `visit` is.
bool any_path_below(const Path& folder, const std::function<bool(const Path&)>& visit) {
  std::error_code code;
  fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, code);
  for (; !code && entry != fs::recursive_directory_iterator(); entry.increment(code)) {
    const Path& path = entry->path();
    std::error_code ignored;
    if (path.filename().native().starts_with('.') || fs::exists(path / "CMakeCache.txt", ignored))
      entry.disable_recursion_pending();
    else if (visit(path))
      return true;
  }
  return false;
}

/// The path as the project spells it, should symlinks lead to its root in another way.
Path as_in_project(const Path& path, const Project& project) {
  if (is_within(path, project.source_root)) return path;
  std::error_code ignored;
  const Path real = fs::weakly_canonical(path, ignored);
  const Path real_root = fs::weakly_canonical(project.source_root, ignored);
  return is_within(real, real_root) ? normal_path(real.lexically_relative(real_root), project.source_root)
                                    : path;
}

} // namespace

PathPattern::PathPattern(const Path& text, const Path& base) : fixed_(normal_path(text, base)) {
  if (std::error_code ignored; fs::exists(fixed_, ignored)) return;
  Path fixed;
  Path glob;
  for (const Path& name : text)
    (glob.empty() && name.native().find_first_of("*?") == std::string::npos ? fixed : glob) /= name;
  fixed_ = normal_path(fixed, base);
  glob_ = glob.generic_string();
}

std::optional<PathPattern> PathPattern::find(const std::string& text, const Project& project,
                                             const Path& current_folder) {
  std::vector<Path> bases = {current_folder, project.source_root};
  // A build folder mirrors the sources' folders, and "src" never means the mirror.
  std::error_code ignored;
  if (is_within(fs::weakly_canonical(current_folder, ignored),
                fs::weakly_canonical(project.build_root, ignored)) &&
      !is_within(project.source_root, project.build_root))
    std::ranges::reverse(bases);

  std::optional<PathPattern> foreign;
  for (const Path& base : bases) {
    PathPattern pattern(text, base);
    pattern.fixed_ = as_in_project(pattern.fixed_, project);
    if (pattern.finds_something(project)) return pattern;
    if (!foreign && pattern.glob_.empty() && fs::exists(pattern.fixed_, ignored)) foreign = pattern;
  }
  return foreign;
}

bool PathPattern::finds_something(const Project& project) const {
  const auto is_match = [&](const Path& file) { return matches(file); };
  for (const Target& target : project.targets)
    if (std::ranges::any_of(target.sources, is_match)) return true;
  if (!is_within(fixed_, project.source_root)) return false;
  std::error_code ignored;
  return glob_.empty() ? fs::exists(fixed_, ignored) : any_path_below(fixed_, is_match);
}

bool PathPattern::matches(const Path& file) const {
  return is_within(file, fixed_) &&
         (glob_.empty() || path_matches(glob_, file.lexically_relative(fixed_).generic_string()));
}

std::vector<std::string> near_paths(const std::string& text, const Project& project) {
  std::vector<std::string> paths;
  std::vector<std::string> names;
  std::map<std::string, std::string> path_by_name;
  any_path_below(project.source_root, [&](const Path& path) {
    paths.push_back(project.relative(path));
    if (path_by_name.emplace(path.filename(), paths.back()).second) names.push_back(path.filename());
    return false;
  });
  std::vector<std::string> matches = near_matches(text, paths);
  if (matches.empty())
    for (const std::string& name : near_matches(Path(text).filename().native(), names))
      matches.push_back(path_by_name[name]);
  return matches;
}

} // namespace cmutate
