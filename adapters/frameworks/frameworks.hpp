#pragma once

#include "engine/ports/test_framework.hpp"

namespace cmutate {

/// Every framework that has an adapter in this folder.
const TestFrameworks& known_frameworks();

/// A `TestFrameworks::Detector` that looks for each framework's `ProgramSignature` in the program's file.
const TestFramework* detect_by_signature(const Path& program, const TestFrameworks::List& frameworks);

} // namespace cmutate
