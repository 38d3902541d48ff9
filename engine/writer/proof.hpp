#pragma once

#include "engine/writer/drafts.hpp"

namespace cmutate::writer {

/// Adds to `written` each candidate that compiles without a warning, passes alone and with all the others,
/// and fails on a real edit. Refutes the scenarios of the rest.
void prove_tests(std::vector<Candidate> candidates, const Results& results, Workspace& workspace,
                 WrittenTests& written);

} // namespace cmutate::writer
