#pragma once

#include "engine/writer/calls/scenario.hpp"
#include "engine/writer/reading/types.hpp"

namespace cmutate::writer {

/// The value of a constant number or string. A 0 counts as null too.
std::optional<Value> constant_of(CXCursor expression);

/// The calls that the functions of a test file make, in the order in which they are written, and through its
/// own helpers. Branches and loops are read as if each ran once.
std::vector<Scenario> read_seeds(CXCursor translation_unit, const Path& test_file, const Api& api);

} // namespace cmutate::writer
