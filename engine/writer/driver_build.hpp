#pragma once

#include "engine/writer/switched_code.hpp"
#include "engine/writer/test_groups.hpp"

namespace cmutate::writer {

struct Driver {
  /// Empty if it did not build.
  Path program;
  /// The indices of the generated functions that do not compile.
  std::set<std::size_t> rejected;
  std::string error;
  /// True if the code calls functions that only the tests define. Such a call crashes.
  bool lacks_functions = false;
};

/// Builds programs from a group's code, with switches, sanitizers and coverage, by the project's own
/// compiler. It compiles and links nothing twice.
class DriverBuilder {
public:
  DriverBuilder(Workspace& workspace, SwitchedCode& code);

  /// `generated` follows the group's headers.
  Driver build(const TestGroup& group, const std::string& generated);

private:
  Command compile_command(const Compilation& compilation) const;
  Command runtime_command(const Compilation& test, const Path& source) const;
  /// Runs those whose output is missing, and adds each output to `outputs`. Returns what the failing ones
  /// said.
  std::string make(std::vector<Command> commands, std::vector<std::string>& outputs);
  Command link_command(const TestGroup& group, const std::vector<std::string>& objects) const;

  Workspace& workspace_;
  SwitchedCode& code_;
  Path folder_;
};

} // namespace cmutate::writer
