#pragma once

#include "engine/mutants/analysis/clang_command.hpp"
#include "engine/mutants/analysis/source_store.hpp"

#include <span>
#include <unordered_set>

// Asks the preprocessor of the project's own compiler.
namespace cmutate {

struct PreprocessedFile {
  /// The lines for which there is any output: code, `#define`, `#undef` or `#include`.
  std::set<std::uint32_t> lines;
  unsigned times_included = 0;
};

struct Preprocessed {
  std::map<const StoredSource*, PreprocessedFile> files;
  /// The name of every macro that was defined.
  std::unordered_set<std::string> macros;
};

/// Tells of the files that are `expected` or wanted. Empty if the preprocessor fails.
std::optional<Preprocessed> preprocess(const Compilation& compilation,
                                       std::span<const StoredSource* const> expected, SourceStore& store);

/// Sets each command's `flag_macros`. A compiler is asked once for each set of flags, if it has several.
void find_flag_macros(std::vector<ClangCommand>& commands);

/// Whether the project's compiler finds no error in the source.
bool compiler_accepts(const Compilation& compilation);

} // namespace cmutate
