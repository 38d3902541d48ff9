#pragma once

#include "adapters/cmake/compile_commands.hpp"
#include "adapters/cmake/file_api.hpp"

namespace cmutate::cmake {

/// Joins all that a configured copy tells. The commands are that copy's.
Project assemble_project(const CodeModel& model, const std::vector<CompileCommand>& commands,
                         const PathMap& map);

} // namespace cmutate::cmake
