#pragma once

#include "engine/writer/calls/scenario.hpp"

#include <functional>

namespace cmutate::writer {

/// Tries a value in place of another, and keeps it if the scenario still serves.
using Attempt = std::function<bool(Value)>;

/// Tries ever plainer values for a number, text or list. An attempt that serves must change `value`.
void shrink_value(const Value& value, const Operand& parameter, const Attempt& attempt);

} // namespace cmutate::writer
