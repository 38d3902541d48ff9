#include "engine/writer/text/literals.hpp"

#include "engine/support/text.hpp"

#include <climits>
#include <fmt/core.h>

#include <bit>
#include <cctype>

namespace cmutate::writer {
namespace {

std::string escaped_byte(char byte, char quote) {
  const auto code = static_cast<unsigned char>(byte);
  if (byte == quote || byte == '\\') return {'\\', byte};
  if (const std::size_t named = std::string_view("\n\t\r\b\f").find(byte); named != std::string_view::npos)
    return {'\\', "ntrbf"[named]};
  if (code >= ' ' && code <= '~') return {byte};
  return code == 0 ? "\\0" : fmt::format("\\x{:02X}", code);
}

std::string real_literal(double real, bool is_float) {
  std::string text = is_float ? fmt::format("{}", static_cast<float>(real)) : fmt::format("{}", real);
  if (text.find_first_of(".e") == std::string::npos) text += ".0";
  return is_float ? text + "f" : text;
}

/// Empty unless the number is the least or the greatest of a type of 32 or 64 bits, or a large part of that.
std::string limit_name(std::int64_t number, const Scalar& type) {
  // Such a size would not fit where `size_t` has 32 bits.
  if (const auto size = static_cast<std::uint64_t>(number); type.spelling.ends_with("size_t") &&
                                                            !type.is_signed && std::has_single_bit(size) &&
                                                            std::countl_zero(size) < 8)
    return fmt::format("SIZE_MAX / {} + 1", 2U << static_cast<unsigned>(std::countl_zero(size)));
  const bool is_least = type.is_signed && number == -type.highest() - 1;
  if (type.bits < 32 || (number != type.highest() && !is_least)) return "";
  if (type.bits == 64 && !type.is_signed && type.spelling.ends_with("size_t")) return "SIZE_MAX";
  return fmt::format("{}INT{}_{}", type.is_signed ? "" : "U", type.bits == 32 ? "" : "64",
                     is_least ? "MIN" : "MAX");
}

std::string suffix_for(std::int64_t number, const Scalar& type, bool marks_unsigned) {
  if (type.bits == 64 && (number > INT_MAX || number <= (type.is_signed ? INT_MIN : -1)))
    return std::string(type.is_signed ? "" : "U") + (contains(type.canonical, "long long") ? "LL" : "L");
  return !type.is_signed && type.bits >= 32 && (number > INT_MAX || marks_unsigned) ? "u" : "";
}

} // namespace

std::string string_literal(std::string_view bytes) {
  std::string literal = "\"";
  bool follows_number = false;
  for (const char byte : bytes) {
    // Two question marks could start a trigraph.
    if (byte == '?' && literal.ends_with('?')) literal += '\\';
    // A digit would be read as a part of the escape before it.
    if (follows_number && std::isxdigit(static_cast<unsigned char>(byte)) != 0) literal += "\" \"";
    const std::string spelling = escaped_byte(byte, '"');
    follows_number = spelling.starts_with("\\x") || spelling == "\\0";
    literal += spelling;
  }
  return literal + '"';
}

void LiteralWriter::need(const std::string& header) {
  const bool is_renamed = style_.dialect.is_cxx && header.ends_with(".h");
  headers_.insert(is_renamed ? "c" + header.substr(0, header.size() - 2) : header);
}

std::string LiteralWriter::library_function(const std::string& function, const std::string& header) {
  need(header);
  return style_.dialect.is_cxx ? name("std::" + function) : function;
}

std::string LiteralWriter::null() {
  if (style_.dialect.is_cxx_since(2011) && !style_.avoids_nullptr) return "nullptr";
  if (!style_.knows_null) need("stddef.h");
  return "NULL";
}

std::string LiteralWriter::cast(const std::string& type, const std::string& value) const {
  return style_.dialect.is_cxx ? fmt::format("static_cast<{}>({})", name(type), value)
                               : fmt::format("({}){}", type, value);
}

std::string LiteralWriter::name(const std::string& qualified) const {
  if (qualified.starts_with("const ")) return "const " + name(qualified.substr(6));
  // The longest of several that begin alike comes last.
  std::size_t open = 0;
  for (const std::string& scope : style_.open_namespaces)
    if (qualified.starts_with(scope) && scope != "std::") open = scope.size();
  return qualified.substr(open);
}

std::string LiteralWriter::declaration(const std::string& type, const std::string& variable) const {
  const std::size_t end = type.find_last_not_of("*& ") + 1;
  const std::string marks = replace_all(type.substr(end), " ", "");
  return name(type.substr(0, end)) + (style_.star_binds_right ? " " + marks : marks + " ") + variable;
}

std::string LiteralWriter::integer(std::int64_t number, const Scalar& type, bool is_exact) {
  std::string text = limit_name(number, type);
  if (!text.empty()) {
    need(type.bits == 32 ? "limits.h" : "stdint.h");
  } else {
    text = type.is_signed ? std::to_string(number) : std::to_string(static_cast<std::uint64_t>(number));
    // C++ warns where a check compares an unsigned result with a signed literal.
    text += suffix_for(number, type, style_.dialect.is_cxx && (!is_exact || type.bits == 32));
  }
  return is_exact && type.bits != 32 ? cast(type.spelling, text) : text;
}

std::string LiteralWriter::scalar(const Value& value, const Scalar& type, bool is_exact) {
  switch (type.kind) {
  case ScalarKind::boolean:
    if (!style_.dialect.is_cxx && !style_.taken_names.contains("true")) need("stdbool.h");
    return value.number != 0 ? "true" : "false";
  case ScalarKind::character:
    return "'" + escaped_byte(static_cast<char>(value.number), '\'') + "'";
  case ScalarKind::integer:
    return integer(value.number, type, is_exact);
  case ScalarKind::real:
    return real_literal(value.real, type.bits == 32);
  case ScalarKind::enumeration:
    if (const Enumerator* enumerator = type.enumerator(value.number)) return name(enumerator->name);
    return cast(type.spelling, std::to_string(value.number));
  case ScalarKind::text:
    if (!value.is_null) return string_literal(value.text);
    return is_exact ? cast("const char*", null()) : null();
  case ScalarKind::string:
    break;
  }
  if (contains(value.text, std::string_view("\0", 1)))
    return fmt::format("{}({}, {})", type.spelling, string_literal(value.text), value.text.size());
  return is_exact ? fmt::format("{}({})", type.spelling, string_literal(value.text))
                  : string_literal(value.text);
}

std::string LiteralWriter::list(const Value& value, const Operand& operand) {
  const std::vector<Scalar>& types = operand.scalars;
  std::vector<std::string> items;
  for (const char byte : value.text) {
    const std::int64_t number = types.front().narrowed(byte);
    items.push_back(types.front().is_signed || types.front().kind == ScalarKind::character
                        ? scalar({.number = number}, types.front())
                        : fmt::format("0x{:02X}", number));
  }
  for (std::size_t at = 0; at + types.size() <= value.items.size(); at += types.size())
    items.push_back(types.size() == 1 ? scalar(value.items[at], types[0])
                                      : fmt::format("{{{}, {}}}", scalar(value.items[at], types[0]),
                                                    scalar(value.items[at + 1], types[1])));
  if (operand.is_optional() && items.size() > 1) items.resize(1);
  return "{" + join(items, ", ") + "}";
}

} // namespace cmutate::writer
