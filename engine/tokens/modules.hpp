#pragma once

#include "engine/tokens/tokens.hpp"

namespace cmutate {

/// What a C++20 source says about modules.
struct ModuleLines {
  /// As in `export module shop:till;`. Empty unless the source is a module unit.
  std::string name;
  /// Whether others can import it by that name.
  bool is_importable = false;
  /// The full names of the modules that it imports. An implementation unit imports its interface.
  std::vector<std::string> imports;
  /// The `module;` that opens the global module fragment.
  std::optional<Span> fragment;
  /// All these lines, up to their `;`.
  std::vector<Span> lines;
};

ModuleLines module_lines_in(const Tokens& tokens);

} // namespace cmutate
