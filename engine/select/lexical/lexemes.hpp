#pragma once

#include "engine/model/mutant.hpp"

namespace cmutate {

enum class LexemeKind { identifier, string, other };

struct Lexeme {
  LexemeKind kind = LexemeKind::other;
  Span span;
  /// Whether it is on a preprocessor line.
  bool in_directive = false;
};

/// A text's `Tokens` as a plain list. Any bytes will do. A string's suffix is an identifier of its own, since
/// in C it is a macro.
std::vector<Lexeme> lex(std::string_view text);

/// What a string token stands for, as far as test names need: escapes other than `\"` and `\\` stay.
std::string string_value(std::string_view literal);

} // namespace cmutate
