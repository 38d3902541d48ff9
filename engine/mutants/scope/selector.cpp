#include "engine/mutants/scope/selector.hpp"

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>
#include <llvm/ADT/StringRef.h>

namespace cmutate {
namespace {

bool looks_like_function(std::string_view text) {
  return text.starts_with(descendants_prefix) || text.starts_with("operator/") ||
         text.find("::") != std::string_view::npos || text.find_first_of("/.:") == std::string_view::npos;
}

LineRange read_lines(const std::string& selector, llvm::StringRef text, const Path& file) {
  const auto [first, last] = text.split('-');
  LineRange lines;
  if (first.getAsInteger(10, lines.first) ||
      (text.contains('-') ? last : first).getAsInteger(10, lines.last) || lines.first == 0 ||
      lines.first > lines.last)
    throw Error(fmt::format("'{}' has no valid range of lines", selector),
                "Write FILE:12 or FILE:10-40. Lines count from 1.");
  if (!fs::is_regular_file(file))
    throw Error(fmt::format("'{}' gives lines, but not of one file", selector),
                "Write FILE:12 or FILE:10-40.");
  const std::string contents = read_file(file);
  if (const std::size_t count = split_lines(contents).size(); lines.first > count)
    throw Error(
        fmt::format("'{}' lies past the end of the file, which has {}", selector, counted(count, "line")),
        "Check the line numbers.");
  return lines;
}

} // namespace

Selector read_selector(const std::string& text, const Project& project, const Path& current_folder) {
  if (text.empty()) throw Error("the scope has an empty word", "Name a file, a folder or a function.");
  if (auto path = PathPattern::find(text, project, current_folder)) {
    // A bare word that is also the name of a built program, or a bare glob, is meant as a function.
    const bool is_source =
        is_within(path->fixed_part(), project.source_root) &&
        (project.build_root == project.source_root || !is_within(path->fixed_part(), project.build_root));
    if (!looks_like_function(text) || (is_source && text.find_first_of("*?") == std::string::npos))
      return {.text = text, .path = std::move(path)};
  }
  const std::size_t colon = text.rfind(':');
  const std::string file = text.substr(0, colon);
  if (colon != std::string::npos && !file.empty() && !text.starts_with(descendants_prefix))
    if (auto path = PathPattern::find(file, project, current_folder))
      return {
          .text = text, .path = path, .lines = read_lines(text, text.substr(colon + 1), path->fixed_part())};
  if (looks_like_function(text)) return {.text = text, .function = FunctionPattern(text)};
  throw Error(
      fmt::format("'{}' matches no file", file),
      suggesting(near_paths(file, project), fmt::format("Paths start from the current folder or from {}.",
                                                        project.source_root.string())));
}

} // namespace cmutate
