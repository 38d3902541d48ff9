#pragma once

#include "engine/model/request.hpp"
#include "engine/ports/observer.hpp"
#include "engine/ports/tools.hpp"

// For `cmutate try`: makes and builds one real edit in a copy without switches, so that a debugger shows the
// user's own code. The work folder must be locked.
namespace cmutate {

struct TriedEdit {
  std::string mutant_id;
  Path file;
  std::string mutated_text;
};

struct TriedTest {
  std::string name;
  bool passed = false;
  /// How the test ended, unless it passed.
  std::string summary;
  std::string output;
};

/// Runs the named tests whole, or all chosen ones if none of them exists. Throws if the edit does not build.
std::vector<TriedTest> try_tests(const TriedEdit& edit, const Request& request, const Tools& tools,
                                 Observer& observer, const std::set<std::string>& names);

/// Runs the command on the user's terminal. The current folder, and arguments that name files of the project
/// or its build, are mapped into the copy.
ProcessResult try_with(const TriedEdit& edit, const Request& request, const Tools& tools, Observer& observer,
                       std::vector<std::string> words);

} // namespace cmutate
