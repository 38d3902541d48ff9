#include "engine/writer/search/shrink_value.hpp"

#include <algorithm>
#include <cmath>

namespace cmutate::writer {
namespace {

void shrink_number(const Value& value, const Scalar& type, const Attempt& attempt) {
  const bool is_letter = type.kind == ScalarKind::character;
  // 1 comes before 0, so that a test has a 0 only where that matters.
  for (const std::int64_t plain : is_letter
                                      ? std::vector<std::int64_t>{'a', '1', 'A', ' ', type.narrowed(INT8_MIN)}
                                      : std::vector<std::int64_t>{1, 0, 2, 3, type.is_signed ? -1 : 4})
    if (value.number == plain || attempt({.number = plain})) return;
  if (type.kind == ScalarKind::enumeration || is_letter) return;
  const bool is_negative = type.is_signed && value.number < 0;
  const auto signed_as_value = [&](std::uint64_t size) {
    return static_cast<std::int64_t>(is_negative ? 0 - size : size);
  };
  // The limit of a type has a name, which holds on every platform.
  if (!is_negative && (static_cast<std::uint64_t>(value.number) >> 32U) != 0 && type.bits == 64 &&
      !attempt({.number = UINT32_MAX}) &&
      (value.number == type.highest() || attempt({.number = type.highest()})) &&
      !attempt({.number = std::int64_t{UINT32_MAX} + 1}))
    return;
  std::uint64_t failing = 0;
  auto serving = static_cast<std::uint64_t>(signed_as_value(static_cast<std::uint64_t>(value.number)));
  for (std::uint64_t small = 4; small < std::min<std::uint64_t>(serving, 17); ++small)
    if (attempt({.number = signed_as_value(small)})) return;
  while (serving - failing > 1) {
    const std::uint64_t middle = failing + ((serving - failing) / 2);
    (attempt({.number = signed_as_value(middle)}) ? serving : failing) = middle;
  }
}

void shrink_real(const Value& value, const Attempt& attempt) {
  const double power = std::pow(10.0, std::round(std::log10(std::abs(value.real) + 1e-300)));
  for (const double plain :
       {1.0, 0.0, 2.0, -1.0, 0.5, 1.5, -0.5, 10.0, 100.0, std::copysign(power, value.real),
        std::copysign(10 * power, value.real), std::round(value.real), std::round(value.real * 10) / 10})
    if (value.real == plain || attempt({.real = plain})) return;
}

/// A byte may count those after it.
void shrink_counted_bytes(const Value& value, const Attempt& attempt) {
  for (std::size_t at = 0; at < value.text.size(); ++at)
    for (bool has_shrunk = true; has_shrunk && value.text[at] != 0;) {
      std::string fewer = value.text;
      --fewer[at];
      has_shrunk = at + 1 < fewer.size() && (attempt({.text = std::string(fewer).erase(at + 1, 1)}) ||
                                             attempt({.text = fewer.erase(at + 1, 2)}));
    }
}

/// A format may say in one byte what it can also say in two.
void merge_bytes(const Value& value, const Attempt& attempt) {
  constexpr std::size_t longest = 10;
  for (std::size_t at = 0; at + 1 < value.text.size() && value.text.size() <= longest; ++at)
    for (const unsigned mask : {0xF0U, 0xE0U, 0xC0U, 0x80U}) {
      std::string merged = value.text;
      merged[at] = static_cast<char>((static_cast<unsigned char>(merged[at]) & mask) |
                                     (static_cast<unsigned char>(merged[at + 1]) & ~mask));
      if (attempt({.text = merged.erase(at + 1, 1)})) break;
    }
}

void shrink_text(const Value& value, bool is_binary, const Attempt& attempt) {
  if (is_binary && attempt({.text = std::string(value.text.size(), '\0')}) && attempt({.text = {'\0'}}))
    return;
  // An empty text stays only where that matters.
  if (!is_binary && (value.text == "a" || attempt({.text = "a"}) || attempt({}))) return;
  const auto drop = [&](std::size_t length, std::size_t stride) {
    for (std::size_t at = 0; at + length <= value.text.size() && length < value.text.size();)
      if (!attempt({.text = std::string(value.text).erase(at, length)})) at += stride;
  };
  for (std::size_t length = value.text.size() / 2; length > 8; length /= 2) drop(length, length / 2);
  for (std::size_t length = 8; length > 0; --length) drop(length, 1);
  if (is_binary) {
    shrink_counted_bytes(value, attempt);
    merge_bytes(value, attempt);
  }
  const std::string_view plain = is_binary ? std::string_view("\0\1", 2) : "a1 ";
  for (std::size_t at = 0; at < value.text.size(); ++at)
    for (const char letter : plain)
      if (value.text[at] == letter || attempt({.text = std::string(value.text).replace(at, 1, 1, letter)}))
        break;
}

void shrink_scalar(const Value& value, const Scalar& type, const Attempt& attempt) {
  if (type.is_textual())
    shrink_text(value, false, attempt);
  else if (type.kind == ScalarKind::real)
    shrink_real(value, attempt);
  else if (!type.is_truth_value())
    shrink_number(value, type, attempt);
  else if (value.number != 0 && !attempt({}))
    attempt({.number = 1});
}

void shrink_items(const Value& value, const Operand& parameter, const Attempt& attempt) {
  const auto width = static_cast<long>(parameter.scalars.size());
  for (auto at = std::ssize(value.items) - width; at >= 0; at -= width) {
    Value fewer = value;
    fewer.items.erase(fewer.items.begin() + at, fewer.items.begin() + at + width);
    attempt(fewer);
  }
  for (std::size_t at = 0; at < value.items.size(); ++at) {
    // A copy, since an attempt that serves replaces all the items.
    Value item = value.items[at];
    shrink_scalar(item, parameter.scalars[at % parameter.scalars.size()], [&](Value plainer) {
      Value changed = value;
      changed.items[at] = std::move(plainer);
      if (!attempt(changed)) return false;
      item = value.items[at];
      return true;
    });
  }
}

} // namespace

void shrink_value(const Value& value, const Operand& parameter, const Attempt& attempt) {
  if (parameter.holds_bytes())
    shrink_text(value, parameter.scalars.front().kind != ScalarKind::character || parameter.has_length,
                attempt);
  else if (parameter.shape == Shape::scalar)
    shrink_scalar(value, parameter.scalars.front(), attempt);
  else
    shrink_items(value, parameter, attempt);
}

} // namespace cmutate::writer
