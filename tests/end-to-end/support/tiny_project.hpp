#pragma once

#include "tests/end-to-end/support/mutation_run.hpp"

namespace cmutate::test {

/// By function: the verdicts of its mutants in order, with spaces between.
using Verdicts = std::map<std::string, std::string>;
Verdicts verdicts_by_function(const Results& results);

/// The C library `calc`, of `src/calc.c`, with one mutant in each of `sum`, `gap` and `unused`.
class TinyProject : public ScratchProject {
public:
  /// `more` goes into CMakeLists.txt after the library.
  explicit TinyProject(const std::string& more = {});

  /// Adds a C program that links the library and knows its functions, and common parts of libc.
  void add_program(const std::string& name, const std::string& text) const;
  /// Also makes that program a test of the same name.
  void add_test(const std::string& name, const std::string& text = usual_test) const;
  void add_cmake(const std::string& code) const;
  void add_settings(const std::string& yaml) const;
  /// Adds a line to `src/calc.c`.
  void add_code(const std::string& code) const;

  static constexpr const char* usual_test = "int main(void) { return !gap(2, 1) || sum(2, 3) != 5; }";

private:
  void append(const Path& file, const std::string& lines) const;
};

/// What the usual test makes of the library.
inline const Verdicts usual_verdicts = {{"sum", "killed"}, {"gap", "survived"}, {"unused", "no-coverage"}};

/// As in a container that refuses them.
inline const EnvironmentChanges no_namespaces = {{"CMUTATE_NO_NAMESPACES", "1"}};

} // namespace cmutate::test
