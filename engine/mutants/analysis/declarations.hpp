#pragma once

#include "engine/tokens/tokens.hpp"

#include <optional>
#include <string>

namespace cmutate {

/// A declaration in a file, a namespace or a class, found without parsing.
struct DeclarationText {
  Span whole;
  /// For a function's definition: what is between its braces, and its name as it is written.
  Span body;
  std::string function;
};

/// The smallest declaration around an offset that can be taken out without changing a class's layout.
std::optional<DeclarationText> declaration_around(const Tokens& tokens, std::uint32_t offset);

} // namespace cmutate
