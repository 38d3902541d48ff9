#include "engine/support/compiler_errors.hpp"

#include "engine/support/text.hpp"

namespace cmutate {

std::optional<std::string_view> first_compiler_error(std::string_view output) {
  for (const std::string_view line : split_lines(output)) {
    // Indented lines quote the source.
    if (line.starts_with(' ')) continue;
    for (const std::string_view marker : {"error: ", "undefined reference", "multiple definition"})
      if (const std::size_t at = line.find(marker); at != std::string_view::npos) return line.substr(at);
  }
  return std::nullopt;
}

std::string_view lines_around_first_error(std::string_view output) {
  constexpr std::size_t lines_before = 6;
  constexpr std::size_t lines_after = 20;
  const std::optional<std::string_view> error = first_compiler_error(output);
  std::size_t end = error ? static_cast<std::size_t>(error->data() - output.data()) : std::string_view::npos;
  for (std::size_t line = 0; line < lines_after && end != std::string_view::npos; ++line)
    end = output.find('\n', end + 1);
  return last_lines(output.substr(0, end), lines_before + lines_after);
}

} // namespace cmutate
