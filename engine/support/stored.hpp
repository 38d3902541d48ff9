#pragma once

#include "engine/support/digest.hpp"
#include "engine/support/files.hpp"

#include <nlohmann/json.hpp>

#include <optional>

// State between runs. It is CBOR because file names, unlike JSON's strings, need not be UTF-8, and it ends in
// a digest of itself so that no damage goes unnoticed.
namespace cmutate {

template <typename Value>
std::string pack(std::string_view format, const Value& value) {
  std::string bytes;
  nlohmann::json::to_cbor({{"format", format}, {"value", value}}, bytes);
  return bytes + digest_of(bytes);
}

inline bool is_intact_pack(std::string_view bytes) {
  const std::size_t digest_size = digest_of("").size();
  return bytes.size() > digest_size &&
         bytes.ends_with(digest_of(bytes.substr(0, bytes.size() - digest_size)));
}

/// Nothing if the bytes are damaged, or of another format.
template <typename Value>
std::optional<Value> unpack(std::string_view bytes, std::string_view format) {
  if (!is_intact_pack(bytes)) return std::nullopt;
  const auto document = nlohmann::json::from_cbor(bytes, /*strict=*/false);
  if (document.at("format") != format) return std::nullopt;
  return document.at("value").get<Value>();
}

/// Nothing if the file is missing, of another format, or damaged. A damaged one is set aside.
template <typename Value>
std::optional<Value> load_stored(const Path& file, std::string_view format) {
  if (!fs::exists(file)) return std::nullopt;
  const std::string bytes = read_file(file);
  if (is_intact_pack(bytes)) return unpack<Value>(bytes, format);
  set_aside(file);
  return std::nullopt;
}

template <typename Value>
void store(const Path& file, std::string_view format, const Value& value) {
  replace_file(file, pack(format, value));
}

} // namespace cmutate
