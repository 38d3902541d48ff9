#pragma once

#include "engine/mutants/analysis/compiler_defaults.hpp"
#include "engine/mutants/operators/syntax.hpp"

#include <map>

namespace cmutate {

/// A compilation in the terms that matter to parsing. All paths are absolute.
struct ClangCommand {
  const Compilation* compilation = nullptr;
  Dialect dialect;
  std::vector<Path> quote_folders;
  std::vector<Path> folders;
  std::vector<Path> system_folders;
  std::vector<Path> forced_includes;
  /// "-DNAME=1" and "-UNAME", in order.
  std::vector<std::string> defines;
  /// The flags that change the language or its predefined macros. `-std` is always among them.
  std::vector<std::string> options;
  const CompilerDefaults* defaults = nullptr;
  /// As "-DNAME=1": the macros that the compiler predefines under these flags, but not under all others in
  /// the project.
  std::vector<std::string> flag_macros;
  /// Whether the source is a module unit or imports a module.
  bool uses_modules = false;
  /// The sources of the modules that it imports, each after those that it imports in turn.
  std::vector<Path> imported_sources;

  /// The arguments for libclang, without the source. Headers in `own_folders` do not count as system headers.
  std::vector<std::string> arguments(const std::set<Path>& own_folders) const;
};

/// The flags, with those in `-Wp,` and after `-Xpreprocessor` spelled out, and without those that write files
/// or need a precompiled header.
std::vector<std::string> unwrapped_flags(const Compilation& compilation);

/// Reads compilations, asking each compiler once for its defaults. The reader must outlive the commands.
class CommandReader {
public:
  ClangCommand read(const Compilation& compilation);

private:
  const CompilerDefaults& defaults_of(const Compilation& compilation);
  /// Leaves out what only the project's compiler knows, such as a new processor.
  void drop_unknown_options(ClangCommand& command);

  std::map<std::vector<std::string>, CompilerDefaults> defaults_;
  std::map<std::vector<std::string>, bool> accepted_;
};

} // namespace cmutate
