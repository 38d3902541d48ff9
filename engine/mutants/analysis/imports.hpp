#pragma once

#include "engine/mutants/analysis/clang_command.hpp"
#include "engine/mutants/analysis/source_store.hpp"

// libclang can load only modules that its own version of Clang has compiled. So it reads the sources of the
// imported modules as if they were headers.
namespace cmutate {

/// Sets `uses_modules` and `imported_sources`, and gives each command the folders and macros that those
/// sources need.
void resolve_imports(std::vector<ClangCommand>& commands, SourceStore& store);

} // namespace cmutate
