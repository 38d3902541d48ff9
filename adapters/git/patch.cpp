#include "adapters/git/patch.hpp"

#include "engine/support/text.hpp"

#include <llvm/ADT/StringRef.h>

namespace cmutate {
namespace {

/// Git writes an unusual path as a C string, and a tab after one with a space.
std::string unquoted(llvm::StringRef path) {
  path.consume_back("\t");
  if (!path.consume_front("\"")) return path.str();
  std::string bytes;
  for (path.consume_back("\""); !path.empty();) {
    unsigned char octal = 0;
    if (path.size() == 1 || !path.consume_front("\\")) {
      bytes += path.front();
    } else if (path.size() >= 3 && !path.take_front(3).getAsInteger(8, octal)) {
      bytes += static_cast<char>(octal);
      path = path.drop_front(2);
    } else {
      const std::size_t letter = std::string_view("abtnvfr").find(path.front());
      bytes += letter == std::string_view::npos ? path.front() : "\a\b\t\n\v\f\r"[letter];
    }
    path = path.drop_front();
  }
  return bytes;
}

/// From "@@ -7,2 +9,3 @@"; empty where lines were only deleted.
std::optional<LineRange> new_lines(llvm::StringRef hunk) {
  const auto [start, size] = hunk.split('+').second.split(' ').first.split(',');
  std::uint32_t first = 0;
  std::uint32_t count = 1;
  if (start.getAsInteger(10, first) || (!size.empty() && size.getAsInteger(10, count)) || count == 0)
    return std::nullopt;
  return LineRange{first, first + count - 1};
}

} // namespace

ChangedLines read_patch(std::string_view patch) {
  ChangedLines changed;
  std::string file;
  bool in_header = false; // an added line may start like a header's
  for (const std::string_view line : split_lines(patch)) {
    if (line.starts_with("diff --git ")) in_header = true;
    if (in_header && line.starts_with("+++ ")) file = unquoted(line.substr(4));
    if (!line.starts_with("@@ ")) continue;
    in_header = false;
    if (const auto lines = new_lines(line)) changed[file].push_back(*lines);
  }
  return changed;
}

} // namespace cmutate
