#pragma once

#include "engine/operators/syntax.hpp"

#include <span>

namespace cmutate {

/// Why no test should be asked to notice a change to this node, if it is part of an assertion or of logging.
/// `macros` are those in whose arguments or body it is written.
std::optional<std::string> noise_reason(const Node& node, std::span<const std::string_view> macros);

} // namespace cmutate
