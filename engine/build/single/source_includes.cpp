#include "engine/build/single/source_includes.hpp"

#include <algorithm>

namespace cmutate {

const SourceIncludes::Scan& SourceIncludes::scan(const Path& file) {
  const auto [entry, is_new] = scans_.try_emplace(file);
  Scan& scanned = entry->second;
  if (!is_new || !fs::is_regular_file(file)) return scanned;
  scanned.text = read_file(file);
  const Tokens tokens(scanned.text);
  for (const TokenRange directive : tokens.directives())
    if (std::optional<Include> include = include_in(tokens, directive))
      scanned.includes.push_back(std::move(*include));
  return scanned;
}

const std::set<Path>& SourceIncludes::files_of(const Compilation& compilation) {
  const auto [entry, is_new] = files_.try_emplace(&compilation, std::set{compilation.source});
  if (!is_new) return entry->second;
  std::vector<Path> folders(1);
  for (const std::string& flag : compilation.flags)
    if (flag.starts_with("-I")) folders.push_back(normal_path(flag.substr(2), compilation.directory));
  for (std::vector open = {compilation.source}; !open.empty();) {
    const Path file = std::move(open.back());
    open.pop_back();
    folders.front() = file.parent_path();
    for (const Include& include : scan(file).includes) {
      const auto holds_it = [&](const Path& folder) {
        const Path candidate = normal_path(include.name, folder);
        return is_within(candidate, project_.source_root) && !text_of(candidate).empty();
      };
      const auto folder =
          std::find_if(folders.begin() + (include.is_quoted ? 0 : 1), folders.end(), holds_it);
      if (folder != folders.end() && entry->second.insert(normal_path(include.name, *folder)).second)
        open.push_back(normal_path(include.name, *folder));
    }
  }
  return entry->second;
}

std::vector<const Compilation*> SourceIncludes::includers_of(const Path& file) {
  if (!includers_) {
    includers_.emplace();
    for (const Compilation& compilation : project_.compilations)
      for (const Path& included : files_of(compilation))
        if (included != compilation.source) (*includers_)[included].push_back(&compilation);
  }
  return (*includers_)[file];
}

} // namespace cmutate
