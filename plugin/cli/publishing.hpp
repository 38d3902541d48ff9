#pragma once

#include "engine/model/results.hpp"
#include "plugin/cli/invocation.hpp"

// The reporters that act beyond the reports folder. They see final results only, and never a checkpoint.
namespace cmutate {

/// Throws now what `publish` would throw about the settings after the work is done.
void check_publishing(const Settings& settings, const Path& source_root);

/// Prints GitHub's annotations and uploads the results in the reports folder, as far as the settings ask for
/// these. Returns the report's address on the dashboard; empty if none was uploaded.
std::string publish(Invocation& invocation, const Settings& settings, const Results& results);

} // namespace cmutate
