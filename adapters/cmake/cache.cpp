#include "adapters/cmake/cache.hpp"

#include "engine/support/text.hpp"

namespace cmutate::cmake {
namespace {

std::string_view unquoted(std::string_view text, char quote) {
  const bool quoted = text.size() >= 2 && text.front() == quote && text.back() == quote;
  return quoted ? text.substr(1, text.size() - 2) : text;
}

} // namespace

// A line is NAME:TYPE=VALUE. CMake quotes a name that holds a colon, and a value that ends in a blank.
Cache::Cache(const Path& build_root) : text_(read_file(build_root / cache_name)) {
  for (const std::string_view line : split_lines(text_)) {
    const std::size_t equals = line.find('=');
    if (equals == std::string_view::npos || line.starts_with('#') || line.starts_with("//")) continue;
    const std::string_view name = line.substr(0, std::min(equals, line.rfind(':', equals)));
    entries_[std::string(unquoted(name, '"'))] = unquoted(line.substr(equals + 1), '\'');
  }
}

std::string Cache::value(const std::string& name) const {
  const auto found = entries_.find(name);
  return found == entries_.end() ? std::string() : found->second;
}

std::string Cache::cmake_version() const {
  return value("CMAKE_CACHE_MAJOR_VERSION") + "." + value("CMAKE_CACHE_MINOR_VERSION") + "." +
         value("CMAKE_CACHE_PATCH_VERSION");
}

} // namespace cmutate::cmake
