#pragma once

#include "engine/support/files.hpp"

#include <nlohmann/json.hpp>

#include <optional>

// State between runs. It is CBOR because file names, unlike JSON's strings, need not be UTF-8.
namespace cmutate::cmake {

/// Nothing if the file is missing, damaged, or of another format.
template <typename Value>
std::optional<Value> load_stored(const Path& file, std::string_view format) {
  if (!fs::exists(file)) return std::nullopt;
  try {
    const auto document = nlohmann::json::from_cbor(read_file(file));
    if (document.at("format") != format) return std::nullopt;
    return document.at("value").get<Value>();
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  }
}

template <typename Value>
void store(const Path& file, std::string_view format, const Value& value) {
  std::string bytes;
  nlohmann::json::to_cbor({{"format", format}, {"value", value}}, bytes);
  replace_file(file, bytes);
}

} // namespace cmutate::cmake
