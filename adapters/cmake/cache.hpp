#pragma once

#include "engine/support/files.hpp"

#include <map>
#include <string>
#include <string_view>

namespace cmutate::cmake {

inline constexpr std::string_view cache_name = "CMakeCache.txt";

/// A build folder's CMakeCache.txt.
class Cache {
public:
  explicit Cache(const Path& build_root);

  /// Empty if there is no such entry.
  std::string value(const std::string& name) const;
  const std::map<std::string, std::string>& entries() const { return entries_; }
  const std::string& text() const { return text_; }

  /// The version of CMake that wrote the cache, such as "3.25.1".
  std::string cmake_version() const;
  bool is_multi_config() const { return value("CMAKE_GENERATOR") == "Ninja Multi-Config"; }

private:
  std::string text_;
  std::map<std::string, std::string> entries_;
};

} // namespace cmutate::cmake
