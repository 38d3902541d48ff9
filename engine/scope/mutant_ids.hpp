#pragma once

#include "engine/model/mutant.hpp"
#include "engine/scope/scope.hpp"

namespace cmutate {

/// The one id that starts with `prefix`. Throws if there is none, or several. `cure` says where to find ids.
std::string complete_id(const std::string& prefix, std::span<const std::string> ids, const std::string& cure);

/// Keeps that share of each function's mutants, rounded up. Ids decide, so it is the same ones every time,
/// and a larger share includes a smaller.
void keep_sample(std::vector<ChosenMutant>& chosen, const SourceFile& file, double share);

} // namespace cmutate
