#pragma once

#include "engine/model/mutant.hpp"
#include "engine/model/snapshot.hpp"
#include "engine/select/lexical/test_source.hpp"

#include <span>

namespace cmutate {

/// The names through which code can learn its own line number. Code that uses one changes when it merely
/// moves.
class LineMacros {
public:
  /// Takes the texts of the project's files, to follow its macros.
  explicit LineMacros(std::span<const std::string> texts);

  bool has(std::string_view word) const { return words_.contains(word); }
  /// Whether any call may learn its caller's line, from a default argument.
  bool everywhere() const { return everywhere_; }

private:
  std::set<std::string, std::less<>> words_ = {"__LINE__", "__COUNTER__"};
  bool everywhere_ = false;
};

// Comments and the width of white space make no difference to any digest.

/// `traced` tells for each function whether every entry into it is counted.
Outline outline_of_code(const std::string& name, const SourceFile& file, const std::vector<bool>& traced,
                        const LineMacros& words);
Outline outline_of_tests(const std::string& name, std::string_view text, const TestSource& source,
                         const LineMacros& words);

} // namespace cmutate
