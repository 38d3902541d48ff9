#include "engine/explain/value_text.hpp"

#include "engine/support/clipped.hpp"
#include "engine/support/printable.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace cmutate {
namespace {

std::string quoted_text(std::string_view text, std::string_view other) {
  constexpr std::size_t lead = 12;
  constexpr std::size_t longest = 48;
  const auto shared = static_cast<std::size_t>(std::ranges::mismatch(text, other).in1 - text.begin());
  const std::string start = clipped_at_start(text.substr(0, shared), text.size() > longest ? lead : longest);
  std::string shown = escaped(clipped(start + std::string(text.substr(shared)), longest), "\"\\");
  shown = replace_all(replace_all(shown, "\n", "\\n"), "\t", "\\t");
  return fmt::format("`\"{}\"`", replace_all(printable(to_valid_utf8(shown)), "`", "\\x60"));
}

/// A `float` is shown with its own few digits.
std::string real_text(double real) {
  const bool is_float =
      std::abs(real) <= std::numeric_limits<float>::max() && static_cast<float>(real) == real;
  return is_float ? fmt::format("{}", static_cast<float>(real)) : fmt::format("{}", real);
}

} // namespace

std::string number_text(ValueKind kind, std::int64_t bits) {
  switch (kind) {
  case ValueKind::unsigned_integer:
    return std::to_string(static_cast<std::uint64_t>(bits));
  case ValueKind::floating:
    return real_text(std::bit_cast<double>(bits));
  case ValueKind::truth:
    return bits == 0 ? "false" : "true";
  case ValueKind::pointer:
  case ValueKind::text:
    return bits == 0 ? "null" : "a pointer";
  case ValueKind::signed_integer:
    break;
  }
  return std::to_string(bits);
}

std::string result_text(const TracedResults& type, const TracedReturn& result, std::string_view other) {
  if (type.kind == ValueKind::text && result.value != 0) return quoted_text(result.text, other);
  for (const auto& [value, name] : type.enumerators)
    if (value == result.value) return quoted_name(name);
  return number_text(type.kind, result.value);
}

std::string listed(const std::vector<std::string>& items) {
  if (items.size() < 2) return join(items, "");
  return join(std::span(items).first(items.size() - 1), ", ") + " and " + items.back();
}

} // namespace cmutate
