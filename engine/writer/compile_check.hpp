#pragma once

#include "engine/writer/drafts.hpp"

namespace cmutate::writer {

/// Compiles each test file with its candidates, as the user's build would, and drops those that get a
/// warning.
void drop_those_with_warnings(std::vector<Candidate>& candidates, Workspace& workspace);

/// Drops the candidates that a failed build's errors point to. False if there are none.
bool drop_those_that_do_not_link(std::vector<Candidate>& candidates, std::string_view build_output);

} // namespace cmutate::writer
