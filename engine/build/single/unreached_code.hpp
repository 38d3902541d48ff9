#pragma once

#include "engine/build/schemata/schemata.hpp"
#include "engine/model/project.hpp"

namespace cmutate {

/// Decides, for each file that is new or changed, whether switches are left out of it: of a C file that
/// several sources include, and of a large source.
void choose_omissions(Schemata& schemata, const Project& project);

/// True if the tests have to run once before the switches can be chosen.
bool awaits_map(const Schemata& schemata);

/// Adds the switches of the sections whose probes are among the slots. Returns true if that changes a text.
bool add_reached_switches(Schemata& schemata, const std::set<std::uint32_t>& reached_slots);

} // namespace cmutate
