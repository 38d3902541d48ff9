#pragma once

#include "engine/model/command.hpp"

#include <optional>
#include <string>
#include <vector>

// Running the programs that CMutate trusts: build tools, compilers, git. Like tests they run under a
// supervisor, so none outlives CMutate. All of this is safe on any thread, and throws `Interrupted` after
// Ctrl-C.
namespace cmutate {

struct ToolOptions {
  /// Keep the error stream out of `output`, in `errors`.
  bool errors_apart = false;
  std::optional<double> timeout;
  std::vector<BindMount> mounts;
};

ProcessResult run_tool(const Command& command, const ToolOptions& options = {});

/// Its standard output. If it fails, throws an `Error` that quotes it, with this cure.
std::string tool_output(const Command& command, const std::string& cure = {});

/// "exited with code 2", "was ended by SIGSEGV".
std::string describe_ending(const ProcessResult& result);

/// The first thing that confinement kept it from doing, or null.
const OutsideAct* first_denial(const ProcessResult& result);
/// Whether one of the acts is such that stand-in files may let it succeed.
bool was_denied_a_file(const std::vector<OutsideAct>& acts);

std::optional<Path> find_program(const std::string& name);

} // namespace cmutate
