#pragma once

#include "engine/model/project.hpp"
#include "engine/mutants/operators/syntax.hpp"

#include <map>

namespace cmutate {

/// What a compiler assumes when it is not told.
struct CompilerDefaults {
  /// "gnu++17".
  std::string standard;
  std::vector<Path> library_folders;
  /// Its own headers and the system's.
  std::vector<Path> other_folders;
};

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
  /// Those that change the language or its predefined macros, `-std` always among them.
  std::vector<std::string> options;
  const CompilerDefaults* defaults = nullptr;

  /// For libclang, without the source. Headers in `own_folders` are not taken for the system's.
  std::vector<std::string> arguments(const std::set<Path>& own_folders) const;
};

/// Reads compilations, asking each compiler once for its defaults. It must outlive the commands.
class CommandReader {
public:
  ClangCommand read(const Compilation& compilation);

private:
  const CompilerDefaults& defaults_of(const Compilation& compilation,
                                      const std::vector<std::string>& options);

  std::map<std::vector<std::string>, CompilerDefaults> defaults_;
};

} // namespace cmutate
