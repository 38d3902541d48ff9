#include "engine/mutants/scope/selector.hpp"

#include "engine/support/error.hpp"
#include "engine/support/glob.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <functional>
#include <map>

namespace cmutate {
namespace {

std::string_view without_template_arguments(std::string_view name) {
  return name.substr(0, name.find('<'));
}

/// Every way to write the name or a scope around it, each with the qualified name that it stands for.
void add_spellings(std::string_view name, std::map<std::string, std::string>& spellings) {
  for (std::size_t end = name.size(); end != std::string_view::npos && end > 0;
       end = name.rfind("::", end - 1)) {
    const std::string_view qualified = name.substr(0, end);
    spellings.emplace(qualified, qualified);
    for (std::size_t at = qualified.find("::"); at != std::string_view::npos;
         at = qualified.find("::", at + 2))
      spellings.emplace(qualified.substr(at + 2), qualified);
  }
}

/// Whether `visit` is true for any path below the folder. Skips hidden folders and build folders.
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

/// The path as the project spells it, if it reaches the project's root through other symlinks.
Path as_in_project(const Path& path, const Project& project) {
  if (is_within(path, project.source_root)) return path;
  std::error_code ignored;
  const Path real = fs::weakly_canonical(path, ignored);
  const Path real_root = fs::weakly_canonical(project.source_root, ignored);
  return is_within(real, real_root) ? normal_path(real.lexically_relative(real_root), project.source_root)
                                    : path;
}

bool looks_like_function(std::string_view text) {
  return text.starts_with(descendants_prefix) || text.starts_with("operator/") || contains(text, "::") ||
         text.find_first_of("/.:") == std::string_view::npos;
}

LineRange read_lines(const std::string& selector, llvm::StringRef text, const Path& file) {
  const auto [first, last] = text.split('-');
  LineRange lines;
  if (first.getAsInteger(10, lines.first) ||
      (text.contains('-') ? last : first).getAsInteger(10, lines.last) || lines.first == 0 ||
      lines.first > lines.last)
    throw Error(fmt::format("'{}' has no valid range of lines", selector),
                "Write FILE:12 or FILE:10-40. Lines count from 1.");
  if (!fs::is_regular_file(file))
    throw Error(fmt::format("'{}' gives lines, but not of one file", selector),
                "Write FILE:12 or FILE:10-40.");
  const std::string contents = read_file(file);
  if (const std::size_t count = split_lines(contents).size(); lines.first > count)
    throw Error(
        fmt::format("'{}' lies past the end of the file, which has {}", selector, counted(count, "line")),
        "Check the line numbers.");
  return lines;
}

} // namespace

FunctionPattern::FunctionPattern(std::string text)
    : text_(std::move(text)), descendants_(text_.starts_with(descendants_prefix)) {
  const std::string name = text_.substr(descendants_ ? descendants_prefix.size() : 0);
  globs_ = name.starts_with("::") ? std::vector{name.substr(2)} : std::vector{name, "*::" + name};
}

bool FunctionPattern::names(std::string_view qualified) const {
  return std::ranges::any_of(globs_, [&](const std::string& glob) { return name_matches(glob, qualified); });
}

bool FunctionPattern::matches(const Function& function) const {
  const std::string_view name = function.name;
  for (std::size_t at = name.find("::"); at != std::string_view::npos; at = name.find("::", at + 2))
    if (names(name.substr(0, at)) || names(without_template_arguments(name.substr(0, at)))) return true;
  if (descendants_)
    return std::ranges::any_of(function.base_classes, [&](const std::string& base) {
      return names(without_template_arguments(base));
    });
  return names(name) || (contains(text_, "(") && names(function.signature));
}

void FunctionPattern::require_match(std::span<const SourceFile* const> files) const {
  const auto has_match = [&](const SourceFile* file) {
    return std::ranges::any_of(file->functions, [&](const Function& function) { return matches(function); });
  };
  if (std::ranges::any_of(files, has_match)) return;

  std::map<std::string, std::string> spellings;
  for (const SourceFile* file : files)
    for (const Function& function : file->functions) {
      add_spellings(function.name, spellings);
      for (const std::string& base : function.base_classes)
        add_spellings(without_template_arguments(base), spellings);
    }
  std::vector<std::string> candidates;
  candidates.reserve(spellings.size());
  for (const auto& [spelling, qualified] : spellings) candidates.push_back(spelling);
  std::vector<std::string> offers;
  for (const std::string& match : near_matches(globs_.front(), candidates))
    if (std::ranges::find(offers, spellings[match]) == offers.end()) offers.push_back(spellings[match]);
  throw Error(fmt::format("'{}' matches no file, and no function in the code to mutate", text_),
              suggesting(offers, "`cmutate subjects` lists the functions."));
}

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

Selector read_selector(const std::string& text, const Project& project, const Path& current_folder) {
  if (text.empty()) throw Error("the scope has an empty word", "Name a file, a folder or a function.");
  if (auto path = PathPattern::find(text, project, current_folder)) {
    // A bare word that is also the name of a built program, or a bare glob, is meant as a function.
    const bool is_source =
        is_within(path->fixed_part(), project.source_root) &&
        (project.build_root == project.source_root || !is_within(path->fixed_part(), project.build_root));
    if (!looks_like_function(text) || (is_source && text.find_first_of("*?") == std::string::npos))
      return {.text = text, .path = std::move(path)};
  }
  const std::size_t colon = text.rfind(':');
  const std::string file = text.substr(0, colon);
  if (colon != std::string::npos && !file.empty() && !text.starts_with(descendants_prefix))
    if (auto path = PathPattern::find(file, project, current_folder))
      return {
          .text = text, .path = path, .lines = read_lines(text, text.substr(colon + 1), path->fixed_part())};
  if (looks_like_function(text)) return {.text = text, .function = FunctionPattern(text)};
  throw Error(
      fmt::format("'{}' matches no file", file),
      suggesting(near_paths(file, project), fmt::format("Paths start from the current folder or from {}.",
                                                        project.source_root.string())));
}

} // namespace cmutate
