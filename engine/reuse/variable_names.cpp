#include "engine/reuse/variable_names.hpp"

#include "engine/support/text.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Object/ObjectFile.h>

#include <algorithm>
#include <cstring>

namespace cmutate {
namespace {

bool is_word_letter_at(std::string_view text, std::size_t at) {
  return at < text.size() && (llvm::isAlnum(text[at]) || text[at] == '_');
}

/// A name also counts if the text holds its beginning up to an underscore, such as "GTEST_", to which a
/// program may append the rest.
bool is_named_at(std::string_view text, std::size_t at, std::string_view name) {
  std::size_t end = at;
  while (end - at <= name.size() && is_word_letter_at(text, end)) ++end;
  const std::string_view word = text.substr(at, end - at);
  const bool starts_word = at == 0 || !is_word_letter_at(text, at - 1);
  // A linker stores a string as the end of a longer one.
  const bool ends_string = end < text.size() && text[end] == '\0';
  return word == name ? starts_word || ends_string
                      : starts_word && word.size() > 1 && word.ends_with('_') && name.starts_with(word);
}

bool is_named_in(std::string_view text, std::string_view name) {
  const std::size_t underscore = name.find('_', 1);
  const std::string_view start = underscore == std::string_view::npos ? name : name.substr(0, underscore + 1);
  for (std::size_t at = 0; at < text.size(); ++at) {
    const void* found = memmem(&text[at], text.size() - at, start.data(), start.size());
    if (found == nullptr) break;
    at = static_cast<std::size_t>(static_cast<const char*>(found) - text.data());
    if (is_named_at(text, at, name)) return true;
  }
  return false;
}

/// Empty unless the bytes are an ELF file with sections.
std::vector<std::string_view> data_sections_of(std::string_view bytes) {
  std::vector<std::string_view> sections;
  const auto object = llvm::expectedToOptional(
      llvm::object::ObjectFile::createELFObjectFile(llvm::MemoryBufferRef(bytes, "")));
  if (!object) return sections;
  for (const llvm::object::SectionRef& section : (*object)->sections()) {
    const std::optional<llvm::StringRef> name = llvm::expectedToOptional(section.getName());
    const std::optional<llvm::StringRef> data = llvm::expectedToOptional(section.getContents());
    if (data && name && (name->starts_with(".rodata") || name == ".data")) sections.emplace_back(*data);
  }
  return sections;
}

} // namespace

std::set<std::string> variables_named_in(std::string_view bytes, const std::set<std::string>& names) {
  const bool is_compiled = bytes.starts_with("\177ELF");
  std::vector<std::string_view> texts =
      is_compiled ? data_sections_of(bytes) : std::vector<std::string_view>();
  if (texts.empty()) texts.push_back(bytes);
  std::set<std::string> named;
  for (const std::string& name : names) {
    // A shell sets the first four itself, and names the others whatever its script does.
    if (name.empty() || is_among(name, {"_", "PWD", "OLDPWD", "SHLVL"}) ||
        (is_compiled && is_among(name, {"HOSTNAME", "SSH_CLIENT", "SSH2_CLIENT"})))
      continue;
    if (std::ranges::any_of(texts, [&](std::string_view text) { return is_named_in(text, name); }))
      named.insert(name);
  }
  return named;
}

} // namespace cmutate
