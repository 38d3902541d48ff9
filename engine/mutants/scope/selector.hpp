#pragma once

#include "engine/model/settings.hpp"
#include "engine/mutants/scope/function_pattern.hpp"
#include "engine/mutants/scope/path_pattern.hpp"

namespace cmutate {

/// One positional word of the scope. It has either a path or a function.
struct Selector {
  std::string text;
  std::optional<PathPattern> path;
  LineRange lines;
  std::optional<FunctionPattern> function;
};

/// Throws for a path that does not exist, and for lines that make no sense.
Selector read_selector(const std::string& text, const Project& project, const Path& current_folder);

} // namespace cmutate
