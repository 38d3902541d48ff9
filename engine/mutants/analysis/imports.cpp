#include "engine/mutants/analysis/imports.hpp"

#include "engine/support/text.hpp"
#include "engine/tokens/modules.hpp"

#include <algorithm>

namespace cmutate {
namespace {

struct ModuleUnit {
  /// As it was before any import was resolved.
  ClangCommand command;
  ModuleLines lines;
};

using UnitsByName = std::map<std::string, const ModuleUnit*>;

void add_missing_folders(std::vector<Path>& folders, const std::vector<Path>& more) {
  for (const Path& folder : more)
    if (std::ranges::count(folders, folder) == 0) folders.push_back(folder);
}

/// Of the two standard libraries, only GCC's has one header for all of it.
void include_standard_library(ClangCommand& command) {
  for (const Path& folder : command.defaults->library_folders)
    if (const Path all = folder / "bits/stdc++.h"; fs::exists(all)) command.forced_includes.push_back(all);
}

void add_imports(ClangCommand& command, const ModuleLines& lines, const UnitsByName& units,
                 std::set<std::string>& seen) {
  for (const std::string& name : lines.imports) {
    if (!seen.insert(name).second) continue;
    if (is_among(name, {"std", "std.compat"})) include_standard_library(command);
    const auto unit = units.find(name);
    if (unit == units.end()) continue;
    add_imports(command, unit->second->lines, units, seen);
    const ClangCommand& imported = unit->second->command;
    command.imported_sources.push_back(imported.compilation->source);
    add_missing_folders(command.quote_folders, imported.quote_folders);
    add_missing_folders(command.folders, imported.folders);
    add_missing_folders(command.system_folders, imported.system_folders);
    // The command's own come later, and win.
    for (const std::string& define : imported.defines)
      if (std::ranges::count(command.defines, define) == 0)
        command.defines.insert(command.defines.begin(), define);
  }
}

} // namespace

void resolve_imports(std::vector<ClangCommand>& commands, SourceStore& store) {
  std::map<ClangCommand*, ModuleUnit> users;
  UnitsByName importable;
  for (ClangCommand& command : commands) {
    if (!command.dialect.is_cxx || command.dialect.year < 2020) continue;
    const std::string& text = store.get(command.compilation->source).text;
    if (!contains(text, "import") && !contains(text, "module")) continue;
    ModuleLines lines = module_lines_in(Tokens(text));
    if (lines.lines.empty()) continue;
    const ModuleUnit& unit = users[&command] = {command, std::move(lines)};
    if (unit.lines.is_importable) importable.emplace(unit.lines.name, &unit);
  }
  for (auto& [command, unit] : users) {
    command->uses_modules = true;
    std::set<std::string> seen;
    if (unit.lines.is_importable) seen.insert(unit.lines.name);
    add_imports(*command, unit.lines, importable, seen);
  }
}

} // namespace cmutate
