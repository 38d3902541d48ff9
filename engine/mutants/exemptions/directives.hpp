#pragma once

#include "engine/tokens/tokens.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace cmutate {

/// A comment that switches mutants off, or a line of one.
struct Directive {
  enum class Kind {
    /// Applies to its own line, or to the function below.
    here,
    next_line,
    region_start,
    region_end,
  };

  Kind kind = Kind::here;
  /// The directive as written: "cmutate:disable", "mull-off".
  std::string word;
  /// Empty means all operators.
  std::vector<std::string> operators;
  Exemption exemption;
  std::uint32_t line = 0;
  /// The whole comment.
  Span comment;

  bool is_from_mull() const { return word.starts_with("mull"); }
};

/// The file's directives, in order. An unknown directive or operator throws an `Error` that names `file_name`
/// and the line.
std::vector<Directive> read_directives(const Tokens& tokens, std::string_view file_name);

/// The operators that make the edits of one of Mull's mutators or groups. Empty for a name that is not known.
std::vector<std::string> operators_for_mull(std::string_view mutator);

} // namespace cmutate
