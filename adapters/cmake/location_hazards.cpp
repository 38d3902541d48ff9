#include "adapters/cmake/location_hazards.hpp"

#include "engine/support/glob.hpp"
#include "engine/support/text.hpp"

#include <algorithm>

namespace cmutate::cmake {
namespace {

bool holds_any(std::string_view text, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(
      parts, [&](std::string_view part) { return text.find(part) != std::string_view::npos; });
}

bool belongs_to_framework(const Path& file, const TestFrameworks& frameworks) {
  const auto matches = [&](std::string_view glob) {
    return path_matches(glob, file.relative_path().native());
  };
  return matches("**/unity_internals.h") || frameworks.any_of(&FrameworkTraits::file_globs, matches);
}

} // namespace

bool may_use_own_location(const Path& file, std::string_view text, const TestFrameworks& frameworks) {
  if (belongs_to_framework(file, frameworks)) return false;
  // Snapshot tests ask their framework where the running test was written.
  const auto is_in_text = [&](std::string_view code) { return text.find(code) != std::string_view::npos; };
  if (holds_any(text, {"source_location::current", "ApprovalTests"}) ||
      frameworks.any_of(&FrameworkTraits::source_path_queries, is_in_text))
    return true;
  const std::vector<std::string_view> lines = split_lines(text);
  for (std::size_t at = 0; at < lines.size(); ++at) {
    if (!holds_any(lines[at], {"__FILE__", "__BASE_FILE__", "__builtin_FILE"})) continue;
    const std::string_view line = trim(lines[at]);
    if (line.starts_with("//") || line.starts_with("* ")) continue;
    const bool goes_on = at + 1 < lines.size() && !line.ends_with(';') && !line.ends_with(')');
    if (!holds_any(line, {"__LINE__", "__builtin_LINE"}) &&
        !(goes_on && holds_any(lines[at + 1], {"__LINE__", "__builtin_LINE"})))
      return true;
  }
  return false;
}

} // namespace cmutate::cmake
