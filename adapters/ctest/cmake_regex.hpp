#pragma once

#include <bitset>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cmutate {

/// A regular expression in CMake's dialect: only `^ $ . [] [^] * + ? | ()` are special, a backslash makes any
/// character literal, `.` matches a newline, and `^` and `$` anchor the whole text.
///
/// A mutant may print megabytes, so this never backtracks: time is linear in the text, and memory constant.
class CMakeRegex {
public:
  /// Empty if CMake would refuse the pattern.
  static std::optional<CMakeRegex> compile(std::string_view pattern);

  bool found_in(std::string_view text) const;

private:
  using ByteSet = std::bitset<256>;
  enum class Operation : std::uint8_t { byte, at_start, at_end, jump, fork, accept };
  struct Step {
    Operation operation = Operation::accept;
    /// Where a jump or a fork leads, relative to this step. A fork also goes on to the next.
    std::ptrdiff_t offset = 0;
    ByteSet bytes;
  };
  class Parser;
  class Search;

  std::vector<Step> steps_;
  /// Every match starts with this text; a literal pattern is nothing else.
  std::string prefix_;
};

} // namespace cmutate
