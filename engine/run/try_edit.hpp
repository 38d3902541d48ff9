#pragma once

#include "engine/ports/run_context.hpp"

// One edit, really made and built in a copy with no switches in it, so that a debugger shows the user's own
// code. The work folder must be locked.
namespace cmutate {

struct TriedEdit {
  std::string mutant_id;
  Path file;
  std::string mutated_text;
};

struct TriedTest {
  std::string name;
  bool passed = false;
  /// How it ended, unless it passed.
  std::string summary;
  std::string output;
};

/// Runs the named tests whole, or all chosen ones if none of them exists. Throws if the edit does not build.
std::vector<TriedTest> try_tests(const RunContext& context, const TriedEdit& edit,
                                 const std::set<std::string>& names);

/// Runs the command on the user's terminal. Its folder, and arguments that name files of the project or its
/// build, are taken to mean those of the copy.
ProcessResult try_with(const RunContext& context, const TriedEdit& edit, std::vector<std::string> words);

} // namespace cmutate
