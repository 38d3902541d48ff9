#pragma once

#include "plugin/mcp/tool.hpp"

namespace cmutate::mcp {

/// Runs a command line of `cmutate` that has `--format=json`, and returns what it prints, or throws the
/// `Error` that it tells of. A stop acts as Ctrl-C does, and ends in `Interrupted`.
Json run_child(const std::vector<std::string>& words, const std::stop_token& stop);

} // namespace cmutate::mcp
