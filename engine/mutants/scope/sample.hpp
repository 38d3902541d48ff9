#pragma once

#include "engine/mutants/scope/scope.hpp"

namespace cmutate {

/// Keeps that share of each function's mutants, rounded up. Ids decide, so it is the same ones every time,
/// and a larger share includes a smaller.
void keep_sample(std::vector<ChosenMutant>& chosen, const SourceFile& file, double share);

} // namespace cmutate
