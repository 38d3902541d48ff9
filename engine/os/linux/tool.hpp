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

/// Runs a tool and returns its standard output. If the tool fails, throws an `Error` that quotes it, with
/// this cure.
std::string tool_output(const Command& command, const std::string& cure = {});

/// Such as "exited with code 2" or "was ended by SIGSEGV".
std::string describe_ending(const ProcessResult& result);

/// The first act that confinement denied, or null.
const OutsideAccess* first_denial(const ProcessResult& result);
/// Whether a file access was denied, which stand-in files might let succeed.
bool was_denied_a_file(const std::vector<OutsideAccess>& acts);

std::optional<Path> find_program(const std::string& name);

} // namespace cmutate
