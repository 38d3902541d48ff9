#pragma once

#include "engine/writer/calls/scenario.hpp"
#include "engine/writer/text/code_style.hpp"

namespace cmutate::writer {

/// A string literal that holds exactly these bytes, in plain ASCII.
std::string string_literal(std::string_view bytes);

/// Spells values and names as a person would, and notes the standard headers that they need.
class LiteralWriter {
public:
  explicit LiteralWriter(const CodeStyle& style) : style_(style) {}

  /// With `is_exact`, the literal has the very type, as overloads and templates need.
  std::string scalar(const Value& value, const Scalar& type, bool is_exact = false);
  /// "{1, 2}".
  std::string list(const Value& value, const Operand& operand);
  std::string null();
  std::string cast(const std::string& type, const std::string& value) const;
  /// Without the namespaces that are open.
  std::string name(const std::string& qualified) const;
  /// "const char *text".
  std::string declaration(const std::string& type, const std::string& variable) const;
  /// A function of the C library, given with its header's C name: "string.h".
  std::string library_function(const std::string& function, const std::string& header);

  void need(const std::string& header);
  const std::set<std::string>& headers() const { return headers_; }

private:
  std::string integer(std::int64_t number, const Scalar& type, bool is_exact);

  const CodeStyle& style_;
  std::set<std::string> headers_;
};

} // namespace cmutate::writer
