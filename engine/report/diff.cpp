#include "engine/report/diff.hpp"

#include "engine/support/clipped.hpp"
#include "engine/support/printable.hpp"

#include <fmt/core.h>
#include <llvm/Support/raw_ostream.h>

#include <algorithm>

namespace cmutate {
namespace {

constexpr std::uint32_t patch_context_lines = 3;
constexpr std::size_t most_lines_shown = 8;
constexpr std::size_t most_bytes_shown = 120;

/// The offset just past a line's end, or the end of the text if there is no such line.
std::uint32_t end_of_line(std::string_view text, const LineIndex& lines, std::uint32_t line) {
  return line < lines.line_count() ? lines.line_start(line + 1) : static_cast<std::uint32_t>(text.size());
}

std::string marked_lines(char mark, std::string_view text) {
  std::vector<std::string_view> lines = split(text, '\n');
  const bool ends_line = lines.back().empty();
  if (ends_line) lines.pop_back();
  std::string marked;
  for (const std::string_view line : lines) marked += fmt::format("{}{}\n", mark, line);
  return ends_line ? marked : marked + "\\ No newline at end of file\n";
}

/// A path as git writes it in a patch: C-quoted if needed, and followed by a tab if it holds a space.
std::string patch_name(const std::string& path) {
  std::string escaped;
  llvm::raw_string_ostream(escaped).write_escaped(path);
  if (escaped != path) return fmt::format("\"{}\"", escaped);
  return path.find(' ') == std::string::npos ? path : path + "\t";
}

/// No `diff --git` line: with one, git takes paths from the top of the repository and not from here.
std::string patch_heading(const std::string& path) {
  return fmt::format("--- {}\n+++ {}\n", patch_name("a/" + path), patch_name("b/" + path));
}

/// Whole lines of a file, and those that take their place.
struct ChangedLines {
  std::uint32_t first = 1;
  /// The line after them, which is `first` if lines are only added.
  std::uint32_t next = 1;
  std::string text;
};

/// An insertion changes its line if it follows a byte order mark, or a last line that has no line break.
std::vector<ChangedLines> lines_changed_by(const std::map<std::uint32_t, std::string>& insertions,
                                           std::string_view text, const LineIndex& lines) {
  std::vector<ChangedLines> changes;
  for (auto at = insertions.begin(); at != insertions.end();) {
    const std::uint32_t line = lines.position(at->first).line;
    const Span whole{lines.line_start(line), end_of_line(text, lines, line)};
    std::string edited;
    std::uint32_t copied = whole.begin;
    for (; at != insertions.end() && lines.position(at->first).line == line; ++at) {
      edited.append(Span{copied, at->first}.in(text)).append(at->second);
      copied = at->first;
    }
    if (copied == whole.begin && edited.ends_with('\n'))
      changes.push_back({line, line, edited});
    else
      changes.push_back({line, line + 1, edited.append(Span{copied, whole.end}.in(text))});
  }
  return changes;
}

/// The unchanged text before and after an edit, on its first and last line.
struct DiffFrame {
  std::uint32_t first_line = 1;
  std::string before;
  std::string after;
};

std::string diff_side(const DiffFrame& frame, std::string_view changed, char mark, Ink ink,
                      const TerminalStyle& style) {
  const std::vector<std::string_view> pieces = split(changed, '\n');
  std::string text;
  for (std::size_t index = 0; index < pieces.size(); ++index) {
    if (index == most_lines_shown)
      return text +
             style.paint(ink,
                         fmt::format("{:6} {} … {}", "", mark, counted(pieces.size() - index, "more line"))) +
             "\n";
    std::string_view piece = pieces[index];
    if (piece.ends_with('\r')) piece.remove_suffix(1);
    text += style.paint(Ink::faint, fmt::format("{:6} ", frame.first_line + index));
    text += style.paint(ink, fmt::format("{} {}", mark, index == 0 ? frame.before : ""));
    text += style.paint(ink, style.paint(Ink::reversed, printable(clipped(piece, most_bytes_shown))));
    text += style.paint(ink, index + 1 == pieces.size() ? frame.after : "") + "\n";
  }
  return text;
}

} // namespace

std::string patch_of(const FileResults& file, const MutantResult& mutant) {
  const std::string_view text = file.text;
  const LineIndex lines(text);
  const std::uint32_t first = lines.position(mutant.span.begin).line;
  const std::uint32_t last = lines.position(mutant.span.end).line;
  const std::uint32_t top = first - std::min(first - 1, patch_context_lines);
  const Span changed{lines.line_start(first), end_of_line(text, lines, last)};
  const Span hunk{lines.line_start(top), end_of_line(text, lines, last + patch_context_lines)};

  const std::string_view above = Span{hunk.begin, changed.begin}.in(text);
  const std::string_view below = Span{changed.end, hunk.end}.in(text);
  std::string edited(changed.in(text));
  edited.replace(mutant.span.begin - changed.begin, mutant.span.size(), mutant.replacement);
  const std::size_t shared = split_lines(above).size() + split_lines(below).size();
  return patch_heading(file.path) +
         fmt::format("@@ -{},{} +{},{} @@\n", top, shared + split_lines(changed.in(text)).size(), top,
                     shared + split_lines(edited).size()) +
         marked_lines(' ', above) + marked_lines('-', changed.in(text)) + marked_lines('+', edited) +
         marked_lines(' ', below);
}

std::string patch_of_insertions(const std::string& path, std::string_view text,
                                const std::map<std::uint32_t, std::string>& insertions) {
  const LineIndex lines(text);
  const auto between = [&](std::uint32_t first, std::uint32_t next) {
    return Span{end_of_line(text, lines, first - 1), end_of_line(text, lines, next - 1)}.in(text);
  };
  const std::vector<ChangedLines> changes = lines_changed_by(insertions, text, lines);
  std::string patch = patch_heading(path);
  std::size_t gained_above = 0;
  for (auto change = changes.begin(); change != changes.end();) {
    const std::uint32_t top = change->first - std::min(change->first - 1, patch_context_lines);
    std::uint32_t next = top;
    std::size_t gained = 0;
    std::string hunk;
    // Git refuses hunks that overlap, so near changes share one.
    for (; change != changes.end() && change->first <= next + (2 * patch_context_lines); ++change) {
      const std::string_view removed = between(change->first, change->next);
      hunk += marked_lines(' ', between(next, change->first)) + marked_lines('-', removed) +
              marked_lines('+', change->text);
      gained += split_lines(change->text).size() - split_lines(removed).size();
      next = change->next;
    }
    const std::size_t size = split_lines(between(top, next + patch_context_lines)).size();
    patch += fmt::format("@@ -{},{} +{},{} @@\n", top, size, top + gained_above, size + gained) + hunk +
             marked_lines(' ', between(next, next + patch_context_lines));
    gained_above += gained;
  }
  return patch;
}

std::string terminal_diff(const FileResults& file, const LineIndex& lines, const MutantResult& mutant,
                          const TerminalStyle& style) {
  const std::string_view text = file.text;
  const Position start = editor_position(file, lines, mutant);
  std::string_view after =
      Span{mutant.span.end, end_of_line(text, lines, lines.position(mutant.span.end).line)}.in(text);
  while (after.ends_with('\n') || after.ends_with('\r')) after.remove_suffix(1);
  const std::string_view before = Span{mutant.span.begin - (start.column - 1), mutant.span.begin}.in(text);
  const DiffFrame frame{start.line, printable(clipped_at_start(before, most_bytes_shown)),
                        printable(clipped(after, most_bytes_shown))};
  return diff_side(frame, mutant.span.in(text), '-', Ink::red, style) +
         diff_side(frame, mutant.replacement, '+', Ink::green, style);
}

std::string terminal_diff_in_context(const FileResults& file, const LineIndex& lines,
                                     const MutantResult& mutant, const TerminalStyle& style) {
  const auto context = [&](std::uint32_t first, std::uint32_t end) {
    std::string text;
    for (std::uint32_t line = first;
         line < end && line <= lines.line_count() && lines.line_start(line) < file.text.size(); ++line) {
      std::string_view code = lines.line_text(line);
      if (line == 1 && code.starts_with(byte_order_mark)) code.remove_prefix(byte_order_mark.size());
      text += style.paint(Ink::faint, fmt::format("{:6}", line)) + (code.empty() ? "" : "   ") +
              printable(clipped(code, most_bytes_shown)) + "\n";
    }
    return text;
  };
  const std::uint32_t first = lines.position(mutant.span.begin).line;
  const std::uint32_t next = lines.position(mutant.span.end).line + 1;
  return context(first - std::min(first - 1, patch_context_lines), first) +
         terminal_diff(file, lines, mutant, style) + context(next, next + patch_context_lines);
}

Position editor_position(const FileResults& file, const LineIndex& lines, const MutantResult& mutant) {
  return editor_position(file, lines, mutant.span.begin);
}

Position editor_position(const FileResults& file, const LineIndex& lines, std::uint32_t offset) {
  Position position = lines.position(offset);
  if (position.line == 1 && position.column > byte_order_mark.size() &&
      file.text.starts_with(byte_order_mark))
    position.column -= byte_order_mark.size();
  return position;
}

std::string terminal_place(const Results& results, const FileResults& file, Position position,
                           const TerminalStyle& style) {
  const std::string path = printable(normal_path(file.path, results.source_root).string());
  return style.paint(Ink::bold, fmt::format("{}:{}:{}:", path, position.line, position.column));
}

} // namespace cmutate
