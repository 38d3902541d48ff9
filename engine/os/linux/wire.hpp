#pragma once

#include "engine/model/command.hpp"

#include <stdexcept>
#include <tuple>
#include <type_traits>
#include <utility>

// Serialises values between the programs of one build of CMutate, without any library. A struct that is not
// trivially copyable needs a `fields_of` function that ties its members.
namespace cmutate {

template <typename Value, typename Wanted>
concept Is = std::is_same_v<std::remove_const_t<Value>, Wanted>;

auto fields_of(Is<BindMount> auto& mount) {
  return std::tie(mount.source, mount.target, mount.read_only);
}

template <typename Value>
void encode(std::string& bytes, const Value& value) {
  if constexpr (std::is_trivially_copyable_v<Value>) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  } else if constexpr (Is<Value, Path>) {
    encode(bytes, value.native());
  } else if constexpr (Is<Value, std::string>) {
    encode(bytes, value.size());
    bytes += value;
  } else if constexpr (requires { value.has_value(); }) {
    encode(bytes, value.has_value());
    if (value) encode(bytes, *value);
  } else if constexpr (requires { value.size(); }) {
    encode(bytes, value.size());
    for (const auto& element : value) encode(bytes, element);
  } else {
    std::apply([&](const auto&... field) { (encode(bytes, field), ...); }, fields_of(value));
  }
}

/// Takes the next bytes from a buffer that may be cut short. Throws `std::out_of_range` if it is.
inline std::string_view take_bytes(std::string_view& source, std::size_t count) {
  return std::exchange(source, source.substr(count)).substr(0, count);
}

template <typename Value>
void decode(std::string_view& source, Value& value) {
  if constexpr (std::is_trivially_copyable_v<Value>) {
    take_bytes(source, sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
  } else if constexpr (Is<Value, Path> || Is<Value, std::string>) {
    std::size_t size = 0;
    decode(source, size);
    value = take_bytes(source, size);
  } else if constexpr (requires { value.has_value(); }) {
    bool is_there = false;
    decode(source, is_there);
    if (is_there) decode(source, value.emplace());
  } else if constexpr (requires { value.key_comp(); }) {
    std::vector<typename Value::value_type> elements;
    decode(source, elements);
    value = {elements.begin(), elements.end()};
  } else if constexpr (requires { value.size(); }) {
    std::size_t size = 0;
    decode(source, size);
    for (value.clear(); size > 0; --size) decode(source, value.emplace_back());
  } else {
    std::apply([&](auto&... field) { (decode(source, field), ...); }, fields_of(value));
  }
}

std::string to_bytes(const auto& value) {
  std::string bytes;
  encode(bytes, value);
  return bytes;
}

/// Nothing if there are too few bytes for a `Value`, or too many.
template <typename Value>
std::optional<Value> from_bytes(std::string_view bytes) try {
  Value value;
  decode(bytes, value);
  return bytes.empty() ? std::optional(std::move(value)) : std::nullopt;
} catch (const std::out_of_range&) {
  return std::nullopt;
}

} // namespace cmutate
