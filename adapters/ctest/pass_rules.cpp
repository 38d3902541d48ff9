#include "adapters/ctest/pass_rules.hpp"

#include <algorithm>

namespace cmutate {
namespace {

/// CTest collects output line by line, and a NUL ends a line as a newline does.
std::string as_ctest_reads(const ProcessResult& result) {
  std::string text;
  text.reserve(result.output.size() + result.errors.size() + 1);
  for (const std::string* stream : {&result.output, &result.errors}) {
    for (const char byte : *stream) {
      const bool ends_line = byte == '\n' || byte == '\0';
      while (ends_line && text.ends_with('\r')) text.pop_back();
      text += ends_line ? '\n' : byte;
    }
  }
  if (!text.empty() && !text.ends_with('\n')) text += '\n';
  return text;
}

bool any_found(const PassRules::Patterns& patterns, std::string_view text) {
  return std::ranges::any_of(patterns,
                             [&](const auto& pattern) { return pattern && pattern->found_in(text); });
}

} // namespace

Outcome PassRules::judge(const ProcessResult& result) const {
  if (result.ending != Ending::exited) return Outcome::failed;
  const std::string text = reads_output() ? as_ctest_reads(result) : std::string();
  if (skip_code == result.code || any_found(skip, text)) return Outcome::skipped;
  const bool succeeded = (pass.empty() ? result.code == 0 : any_found(pass, text)) && !any_found(fail, text);
  return succeeded != will_fail ? Outcome::passed : Outcome::failed;
}

} // namespace cmutate
