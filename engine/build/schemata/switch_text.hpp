#pragma once

#include "engine/mutants/analysis/analysed_file.hpp"

namespace cmutate {

/// The probe, made false while the compiler evaluates it, if that can happen.
std::string guarded(const std::string& probe, bool may_be_constant);

/// What goes before a switched region: the test of the switch, and the mutated arm.
std::string opening_of(const Switch& recipe, std::uint32_t slot);

} // namespace cmutate
