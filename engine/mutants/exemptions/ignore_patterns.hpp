#pragma once

#include "engine/model/mutant.hpp"

namespace cmutate {

/// The user's regular expressions, in ECMAScript's syntax, on the text of mutated statements.
class IgnorePatterns {
public:
  /// Throws an `Error` that says what is wrong with an invalid pattern.
  explicit IgnorePatterns(const std::vector<std::string>& patterns);
  ~IgnorePatterns();

  /// Exempts each mutant whose statement matches one of the patterns.
  void apply_to(SourceFile& file) const;

private:
  struct Compiled;
  std::vector<Compiled> patterns_;
};

} // namespace cmutate
