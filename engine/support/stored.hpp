#pragma once

#include "engine/support/digest.hpp"
#include "engine/support/files.hpp"

#include <nlohmann/json.hpp>

#include <optional>

// The one format for values that CMutate writes for itself to read. It is CBOR because file names, unlike
// JSON's strings, need not be UTF-8, and it ends in a digest of itself so that no damage goes unnoticed.
template <class Value>
struct nlohmann::adl_serializer<std::optional<Value>> {
  static void to_json(json& out, const std::optional<Value>& value) {
    if (value) out = *value;
  }
  static void from_json(const json& in, std::optional<Value>& value) {
    if (!in.is_null()) value = in.get<Value>();
  }
};

namespace cmutate {

/// A list of numbers as one binary value. Millions of them are too many to be JSON values one by one.
template <std::integral Number>
nlohmann::json as_binary(const std::vector<Number>& numbers) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(numbers.data());
  return nlohmann::json::binary({bytes, bytes + (numbers.size() * sizeof(Number))});
}

template <std::integral Number>
std::vector<Number> from_binary(const nlohmann::json& json) {
  std::vector<Number> numbers(json.get_binary().size() / sizeof(Number));
  std::copy_n(json.get_binary().begin(), numbers.size() * sizeof(Number),
              reinterpret_cast<std::uint8_t*>(numbers.data()));
  return numbers;
}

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
std::optional<Value> unpack(std::string_view bytes, std::string_view format) try {
  if (!is_intact_pack(bytes)) return std::nullopt;
  const auto document = nlohmann::json::from_cbor(bytes, /*strict=*/false);
  if (document.at("format") != format) return std::nullopt;
  return document.at("value").get<Value>();
} catch (const nlohmann::json::exception&) {
  return std::nullopt;
}

/// Nothing if the file is missing, damaged, or of another format.
template <typename Value>
std::optional<Value> load_stored(const Path& file, std::string_view format) {
  return fs::is_regular_file(file) ? unpack<Value>(read_file(file), format) : std::nullopt;
}

/// Renames a damaged file so that it is not overwritten, and warns the observer. If its folder may be
/// deleted, `refuge` is a path elsewhere to move it to.
void set_aside_if_damaged(const Path& file, auto& observer, const Path& refuge = {}) {
  if (!fs::is_regular_file(file) || is_intact_pack(read_file(file))) return;
  if (!refuge.empty()) fs::rename(file, refuge);
  observer.warn("the cache " + file.native() + " is damaged. It is kept as " +
                set_aside(refuge.empty() ? file : refuge).native() + ", and made anew");
}

template <typename Value>
void store(const Path& file, std::string_view format, const Value& value) {
  replace_file(file, pack(format, value));
}

} // namespace cmutate
