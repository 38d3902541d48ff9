#include "engine/mutants/analysis/include_graph.hpp"

#include "engine/mutants/analysis/active_branches.hpp"
#include "engine/mutants/analysis/source_patches.hpp"
#include "engine/support/text.hpp"
#include "engine/tokens/tokens.hpp"

#include <unordered_set>

namespace cmutate {
namespace {

void read_directive(FileScan& scan, const Tokens& tokens, TokenRange directive) {
  if (directive.last < directive.first + 2) return;
  const std::string_view name = tokens.directive_name(directive);
  if (std::optional<Include> include = include_in(tokens, directive))
    scan.includes.push_back(std::move(*include));
  else if (name.starts_with("include"))
    scan.has_computed_include = true;
  if (name == "define") scan.defined.emplace(tokens[directive.first + 2]);
  if (name.starts_with("if") || name.starts_with("elif"))
    for (TokenIndex index = directive.first + 2; index <= directive.last; ++index)
      if (tokens.is_word(index)) scan.tested.emplace(tokens[index]);
}

} // namespace

const FileScan& IncludeGraph::scan(const StoredSource& file) {
  const auto [entry, is_new] = scans_.try_emplace(&file);
  FileScan& scan = entry->second;
  if (!is_new) return scan;
  const Tokens tokens(file.text);
  for (const TokenRange directive : tokens.directives()) read_directive(scan, tokens, directive);
  for (const std::string& name : defined_by_flags_)
    if (contains(file.text, name)) scan.mentioned.insert(name);
  scan.has_branches = has_branches(tokens);
  scan.needs_patch = needs_patch(tokens);
  return scan;
}

const StoredSource* IncludeGraph::find(const Include& include, const Path& beside,
                                       const ClangCommand& command) {
  std::vector<Path> folders;
  if (include.is_quoted) {
    folders = command.quote_folders;
    folders.insert(folders.begin(), beside);
  }
  folders.insert(folders.end(), command.folders.begin(), command.folders.end());
  const std::size_t own = folders.size();
  folders.insert(folders.end(), command.system_folders.begin(), command.system_folders.end());
  for (std::size_t index = 0; index < folders.size(); ++index) {
    const StoredSource& file = store_.get(folders[index] / include.name);
    // Other libraries' headers can be vast, and never include the project's.
    if (!file.digest.empty()) return index < own || file.is_wanted ? &file : nullptr;
  }
  return nullptr;
}

const std::vector<const StoredSource*>& IncludeGraph::included_by(const StoredSource& file,
                                                                  const ClangCommand& command) {
  Edges*& edges = edges_by_command_[&command];
  if (edges == nullptr)
    edges = &edges_by_folders_[{command.quote_folders, command.folders, command.system_folders}];
  const auto [entry, is_new] = edges->try_emplace(&file);
  if (is_new)
    for (const Include& include : scan(file).includes)
      if (const StoredSource* found = find(include, file.path.parent_path(), command))
        entry->second.push_back(found);
  return entry->second;
}

std::vector<const StoredSource*> IncludeGraph::roots(const ClangCommand& command) {
  std::vector<const StoredSource*> files = {&store_.get(command.compilation->source)};
  for (const Path& forced : command.forced_includes)
    if (const StoredSource* found = find({forced, true}, command.compilation->directory, command))
      files.push_back(found);
  return files;
}

std::vector<const StoredSource*> IncludeGraph::closure(std::vector<const StoredSource*> files,
                                                       const ClangCommand& command,
                                                       const std::set<Edge>& dead) {
  std::unordered_set<const StoredSource*> seen(files.begin(), files.end());
  for (std::size_t next = 0; next < files.size(); ++next) {
    const StoredSource* file = files[next];
    for (const StoredSource* included : included_by(*file, command))
      if (!dead.contains({file, included}) && seen.insert(included).second) files.push_back(included);
  }
  return files;
}

} // namespace cmutate
