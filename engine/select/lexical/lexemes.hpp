#pragma once

#include "engine/model/mutant.hpp"

namespace cmutate {

enum class LexemeKind { identifier, string, other };

struct Lexeme {
  LexemeKind kind = LexemeKind::other;
  Span span;
  /// True on a preprocessor line.
  bool in_directive = false;
};

/// The `Tokens` of any text, even invalid code, as a plain list. A string's suffix is an identifier of its
/// own, since in C it is a macro.
std::vector<Lexeme> lex(std::string_view text);

} // namespace cmutate
