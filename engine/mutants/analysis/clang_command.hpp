#pragma once

#include "engine/model/project.hpp"
#include "engine/mutants/operators/syntax.hpp"

#include <map>

namespace cmutate {

/// What a compiler assumes without any flag.
struct CompilerDefaults {
  /// "gnu++17".
  std::string standard;
  std::vector<Path> library_folders;
  /// The folders of the compiler's own headers and the system's.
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
  /// The flags that change the language or its predefined macros. `-std` is always among them.
  std::vector<std::string> options;
  const CompilerDefaults* defaults = nullptr;

  /// The arguments for libclang, without the source. Headers in `own_folders` do not count as system headers.
  std::vector<std::string> arguments(const std::set<Path>& own_folders) const;
};

/// Reads compilations, asking each compiler once for its defaults. The reader must outlive the commands.
class CommandReader {
public:
  ClangCommand read(const Compilation& compilation);

private:
  const CompilerDefaults& defaults_of(const Compilation& compilation,
                                      const std::vector<std::string>& options);

  std::map<std::vector<std::string>, CompilerDefaults> defaults_;
};

} // namespace cmutate
