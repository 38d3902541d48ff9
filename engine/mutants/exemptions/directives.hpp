#pragma once

#include "engine/tokens/tokens.hpp"

namespace cmutate {

/// A comment that switches mutants off, or a line of one.
struct Directive {
  enum class Kind {
    /// For its own line, or for the function below.
    here,
    next_line,
    region_start,
    region_end,
  };

  Kind kind = Kind::here;
  /// As it is spelled: "cmutate:disable", "mull-off".
  std::string word;
  /// Empty for all.
  std::vector<std::string> operators;
  Exemption exemption;
  std::uint32_t line = 0;
  /// The whole comment.
  Span comment;

  bool is_mulls() const { return word.starts_with("mull"); }
};

/// In order. Throws an `Error` that names `file_name` and the line for an unknown directive or operator.
std::vector<Directive> read_directives(const Tokens& tokens, std::string_view file_name);

} // namespace cmutate
