#include "engine/build/schemata/diagnostics.hpp"

#include "engine/support/text.hpp"

#include <algorithm>
#include <charconv>
#include <optional>
#include <utility>

namespace cmutate {
namespace {

bool has(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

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
std::optional<Mention> take_mention(std::string_view& text) {
  for (std::size_t colon = text.find(':'); colon != std::string_view::npos;
       colon = text.find(':', colon + 1)) {
    std::string_view rest = text.substr(colon);
    const std::uint32_t line = take_number(rest);
    if (line == 0) continue;
    Mention mention{std::string(text.substr(0, colon)), line, take_number(rest)};
    text = rest;
    return mention;
  }
  return std::nullopt;
}

/// "ns::Table<int>::size" and "`lookup(int)'" give "size" and "lookup".
std::string last_name_in(std::string_view symbol) {
  symbol = symbol.substr(0, symbol.find_first_of("('["));
  return std::string(trim(symbol.substr(symbol.find_last_of(":` ") + 1)));
}

class CompilerErrorReader {
public:
  void read(std::string_view line) {
    if (read_linker_line(line) || line.starts_with(' ') || line.starts_with("In file included")) return;
    std::string_view message = line;
    const std::optional<Mention> mention = take_mention(message);
    if (!mention) return;
    if (message.starts_with(": error") || message.starts_with(": fatal error") ||
        message.starts_with(": sorry")) {
      // GCC names the instantiations before an error, and only once for all the errors in them.
      compiler_errors_.push_back({.mentions = {*mention}});
      if (!context_.empty()) last_context_ = std::exchange(context_, {});
      compiler_errors_.back().mentions.insert(compiler_errors_.back().mentions.end(), last_context_.begin(),
                                              last_context_.end());
      is_in_error_ = true;
    } else if (message.starts_with(": note")) {
      if (is_in_error_) compiler_errors_.back().mentions.push_back(*mention);
    } else if (message.starts_with(":   ")) {
      context_.push_back(*mention);
    } else {
      is_in_error_ = false;
    }
  }

  /// "file: In function …" ends the instantiation that GCC was reporting on.
  void note_new_scope() { last_context_.clear(); }

  std::vector<CompilerError> take() { return std::move(compiler_errors_); }

private:
  bool read_linker_line(std::string_view line) {
    for (const std::string_view phrase : {"undefined reference to ", "undefined symbol: "}) {
      const std::size_t found = line.find(phrase);
      if (found == std::string_view::npos) continue;
      compiler_errors_.push_back({.missing_symbol = last_name_in(line.substr(found + phrase.size()))});
      std::string_view place = line.substr(0, found);
      if (const std::size_t linker = place.find("ld: "); linker != std::string_view::npos)
        place.remove_prefix(linker + 4);
      add_linker_mention(place);
      return true;
    }
    constexpr std::string_view reference = ">>> referenced by ";
    if (!line.starts_with(reference) || compiler_errors_.empty()) return false;
    const std::size_t full_path = line.find(" (");
    add_linker_mention(line.substr(full_path == std::string_view::npos ? reference.size() : full_path + 2));
    return true;
  }

  void add_linker_mention(std::string_view place) {
    std::optional<Mention> mention = take_mention(place);
    compiler_errors_.back().mentions.push_back(
        mention ? *mention : Mention{std::string(place.substr(0, place.find(':')))});
  }

  std::vector<CompilerError> compiler_errors_;
  std::vector<Mention> context_;
  std::vector<Mention> last_context_;
  bool is_in_error_ = false;
};

} // namespace

std::vector<CompilerError> read_compiler_errors(std::string_view build_output) {
  CompilerErrorReader reader;
  for (const std::string_view coloured : split_lines(build_output)) {
    const std::string line = without_colours(coloured);
    if (has(line, ": In ") || has(line, ": At global scope") || line.starts_with("FAILED:"))
      reader.note_new_scope();
    reader.read(line);
  }
  return reader.take();
}

} // namespace cmutate
