#pragma once

#include "engine/mutants/operators/edits.hpp"

#include <span>

// The rules by which a mutant is not tested: it is noise (noise.cpp), or provably equivalent
// (equivalence.cpp).

namespace cmutate {

struct NoiseRules {
  /// The names of the built-in rules to apply.
  std::vector<std::string> built_in;
  /// The user's globs on the qualified names of functions, and on the names of macros.
  std::vector<std::string> ignored_calls;

  bool has(std::string_view rule) const { return std::ranges::count(built_in, rule) > 0; }
};

/// The reason to ignore mutants of this node as noise, if there is one. `macros` names the macros in whose
/// arguments or body the node is written.
std::optional<std::string> noise_reason(const Node& node, std::span<const std::string_view> macros,
                                        const NoiseRules& rules);

/// The reason to ignore this edit, if it only disables a check that saves work. Such a mutant is noise and
/// not equivalent, since a contrived test could kill it.
std::optional<std::string> shortcut_reason(const Node& node, const Edit& edit);

/// The reason why this edit is equivalent to the original, if a rule proves it. The rules hold for all
/// values, in every build.
std::optional<std::string> equivalence_reason(const Node& node, const Edit& edit);

} // namespace cmutate
