#pragma once

#include "engine/writer/drafts.hpp"

namespace cmutate::writer {

/// Lays the candidates out as the project's `.clang-format` says, if it has one and clang-format is
/// installed.
void format_tests(std::vector<Candidate>& candidates, const Workspace& workspace);

} // namespace cmutate::writer
