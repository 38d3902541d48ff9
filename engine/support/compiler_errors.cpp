#include "engine/support/compiler_errors.hpp"

#include "engine/support/text.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

namespace cmutate {
namespace {

std::string without_colours(std::string_view line) {
  std::string plain;
  for (std::size_t escape = line.find('\x1b'); escape != std::string_view::npos; escape = line.find('\x1b')) {
    plain += line.substr(0, escape);
    line.remove_prefix(std::min(line.find_first_of("mK", escape), line.size() - 1) + 1);
  }
  return plain.append(line);
}

/// Takes ":123" from the start of `text`.
std::uint32_t take_number(std::string_view& text) {
  std::uint32_t number = 0;
  if (!text.starts_with(':')) return 0;
  const auto [end, failure] = std::from_chars(text.data() + 1, text.data() + text.size(), number);
  if (failure == std::errc()) text.remove_prefix(static_cast<std::size_t>(end - text.data()));
  return number;
}

/// Takes "file:line:column" or "file:line" from the start of `text`.
std::optional<ErrorLocation> take_location(std::string_view& text) {
  for (std::size_t colon = text.find(':'); colon != std::string_view::npos;
       colon = text.find(':', colon + 1)) {
    std::string_view rest = text.substr(colon);
    const std::uint32_t line = take_number(rest);
    if (line == 0) continue;
    ErrorLocation location{std::string(text.substr(0, colon)), line, take_number(rest)};
    text = rest;
    return location;
  }
  return std::nullopt;
}

/// "ns::Table<int>::size" and "`lookup(int)'" give "size" and "lookup".
std::string last_name_in(std::string_view symbol) {
  symbol = symbol.substr(0, symbol.find_first_of("('["));
  return std::string(trim(symbol.substr(symbol.find_last_of(":` ") + 1)));
}

/// The rest of a line from the words that announce an error; empty if the line has none.
std::string_view message_in(std::string_view line) {
  for (const std::string_view marker : {"error: ", "undefined reference", "multiple definition"})
    if (const std::size_t at = line.find(marker); at != std::string_view::npos) return line.substr(at);
  return {};
}

class CompilerErrorReader {
public:
  void read(std::string_view printed) {
    // Indented lines quote the source.
    if (printed.starts_with(' ')) return;
    const std::string line = without_colours(printed);
    // "file: In function …" ends the instantiation that GCC was reporting on.
    if (contains(line, ": In ") || contains(line, ": At global scope") || line.starts_with("FAILED:"))
      last_instantiations_.clear();

    const std::size_t known = errors_.size();
    if (!read_linker_line(line)) read_compiler_line(line);
    const std::string_view message = message_in(printed);
    if (errors_.size() > known)
      errors_.back().message = message.empty() ? printed : message;
    else if (!message.empty())
      errors_.push_back({.message = message}); // it names no place, as in "collect2: error: …"
  }

  std::vector<CompilerError> take() { return std::move(errors_); }

private:
  void read_compiler_line(std::string_view line) {
    const std::optional<ErrorLocation> location = take_location(line);
    if (!location || location->file.starts_with("In file included")) return;
    if (line.starts_with(": error") || line.starts_with(": fatal error") || line.starts_with(": sorry")) {
      // GCC names the instantiations before an error, and only once for all the errors in them.
      if (!instantiations_.empty()) last_instantiations_ = std::exchange(instantiations_, {});
      begin_error({.locations = {*location}});
      for (const ErrorLocation& instantiation : last_instantiations_) add_location(instantiation);
      notes_belong_to_error_ = true;
    } else if (line.starts_with(": note")) {
      if (notes_belong_to_error_) add_location(*location);
    } else if (line.starts_with(":   ")) {
      instantiations_.push_back(*location);
    } else {
      notes_belong_to_error_ = false;
    }
  }

  bool read_linker_line(std::string_view line) {
    for (const std::string_view phrase : {"undefined reference to ", "undefined symbol: "}) {
      const std::size_t found = line.find(phrase);
      if (found == std::string_view::npos) continue;
      begin_error({.missing_symbol = last_name_in(line.substr(found + phrase.size()))});
      std::string_view place = line.substr(0, found);
      if (const std::size_t linker = place.find("ld: "); linker != std::string_view::npos)
        place.remove_prefix(linker + 4);
      add_linker_location(place);
      return true;
    }
    constexpr std::string_view reference = ">>> referenced by ";
    if (!line.starts_with(reference) || !current_) return false;
    const std::size_t full_path = line.find(" (");
    add_linker_location(line.substr(full_path == std::string_view::npos ? reference.size() : full_path + 2));
    return true;
  }

  void begin_error(CompilerError error) {
    current_ = errors_.size();
    errors_.push_back(std::move(error));
  }

  void add_location(const ErrorLocation& location) {
    errors_[current_.value()].locations.push_back(location);
  }

  void add_linker_location(std::string_view place) {
    const std::optional<ErrorLocation> location = take_location(place);
    add_location(location ? *location : ErrorLocation{std::string(place.substr(0, place.find(':')))});
  }

  std::vector<CompilerError> errors_;
  /// The index of the last error that names a place. Notes and references are added to this error.
  std::optional<std::size_t> current_;
  std::vector<ErrorLocation> instantiations_;
  std::vector<ErrorLocation> last_instantiations_;
  bool notes_belong_to_error_ = false;
};

} // namespace

std::vector<CompilerError> read_compiler_errors(std::string_view output) {
  CompilerErrorReader reader;
  for (const std::string_view line : split_lines(output)) reader.read(line);
  return reader.take();
}

std::optional<std::string_view> first_compiler_error(std::string_view output) {
  const std::vector<CompilerError> errors = read_compiler_errors(output);
  return errors.empty() ? std::nullopt : std::optional(errors.front().message);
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
