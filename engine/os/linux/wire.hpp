#pragma once

#include "engine/model/command.hpp"

#include <cstring>
#include <tuple>
#include <type_traits>

// Values as bytes, between processes of one build of CMutate. A struct that is more than plain bytes takes
// part by a `fields_of`, which ties its members.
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

/// It trusts the bytes.
template <typename Value>
void decode(const char*& at, Value& value) {
  if constexpr (std::is_trivially_copyable_v<Value>) {
    std::memcpy(static_cast<void*>(&value), at, sizeof value);
    at += sizeof value;
  } else if constexpr (Is<Value, Path> || Is<Value, std::string>) {
    std::size_t size = 0;
    decode(at, size);
    value = std::string_view(at, size);
    at += size;
  } else if constexpr (requires { value.has_value(); }) {
    bool is_there = false;
    decode(at, is_there);
    if (is_there) decode(at, value.emplace());
  } else if constexpr (requires { value.key_comp(); }) {
    std::vector<typename Value::value_type> elements;
    decode(at, elements);
    value = {elements.begin(), elements.end()};
  } else if constexpr (requires { value.size(); }) {
    std::size_t size = 0;
    decode(at, size);
    value.resize(size);
    for (auto& element : value) decode(at, element);
  } else {
    std::apply([&](auto&... field) { (decode(at, field), ...); }, fields_of(value));
  }
}

} // namespace cmutate
