#include "engine/report/utf16_positions.hpp"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/ConvertUTF.h>

namespace cmutate {
namespace {

std::uint32_t utf16_length(std::string_view bytes) {
  llvm::SmallVector<llvm::UTF16> units;
  llvm::convertUTF8ToUTF16String(to_valid_utf8(bytes), units);
  return static_cast<std::uint32_t>(units.size());
}

} // namespace

// Each column is counted on from the previous position, so that a very long line costs no more than many
// short ones.
PositionsByOffset utf16_positions(const FileResults& file) {
  PositionsByOffset positions;
  for (const MutantResult& mutant : file.mutants)
    positions.insert({{mutant.span.begin, {}}, {mutant.span.end, {}}});
  const LineIndex lines(file.text);
  Position cursor;
  std::uint32_t counted_to = 0;
  for (auto& [offset, position] : positions) {
    if (const std::uint32_t line = lines.position(offset).line; line != cursor.line) {
      cursor = {line, 1};
      counted_to = lines.line_start(line);
    }
    cursor.column += utf16_length(Span{counted_to, offset}.in(file.text));
    counted_to = offset;
    position = cursor;
  }
  return positions;
}

} // namespace cmutate
