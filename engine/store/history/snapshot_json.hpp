#pragma once

#include "engine/store/history/snapshot.hpp"

#include <nlohmann/json.hpp>

// These names are part of the history's format.
namespace cmutate {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Piece, name, digest, traced)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Outline, rest, functions, cases)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Program, targets)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TestPrint, name, definition, program)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Snapshot, files, code, outlines, recipes, configuration, programs, tests,
                                   inputs)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Evidence, tests, functions, cases, all_cases, all_functions, untraced_file)

} // namespace cmutate
