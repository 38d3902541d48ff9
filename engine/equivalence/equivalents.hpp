#pragma once

#include "engine/build/single/single_build.hpp"

namespace cmutate {

/// The survivors that compile to the same object code as the original. Survivors are given by their position
/// in `inventory.in_scope`. Those in headers, inline functions, templates and included sources are never
/// called equivalent, since a new caller could tell them apart.
std::vector<std::size_t> find_equivalents(std::span<const std::size_t> survivors, const Inventory& inventory,
                                          const SingleBuild& build, const BuildSystem& build_system,
                                          const Settings& settings, Observer& observer);

} // namespace cmutate
