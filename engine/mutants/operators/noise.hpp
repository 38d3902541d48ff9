#pragma once

#include "engine/mutants/operators/syntax.hpp"

#include <span>

namespace cmutate {

struct NoiseRules {
  /// Those for assertions, logging, capacity hints and the text of errors.
  bool built_in = true;
  /// The user's globs on the qualified names of functions, and on the names of macros.
  std::vector<std::string> ignored_calls;
};

/// Why no test should be asked to notice a change to this node, if that is so. `macros` are those in whose
/// arguments or body it is written.
std::optional<std::string> noise_reason(const Node& node, std::span<const std::string_view> macros,
                                        const NoiseRules& rules);

} // namespace cmutate
