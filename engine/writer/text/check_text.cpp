#include "engine/writer/text/check_text.hpp"

#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <cmath>
#include <map>

namespace cmutate::writer {

/// In one pass, so that a text of the user's is never searched for a placeholder.
std::string CheckWriter::filled(const std::string& form, const std::string& actual,
                                const std::string& expected) const {
  const std::map<std::string_view, std::string> values{{"{actual}", actual},
                                                       {"{expected}", expected},
                                                       {"{size}", "sizeof(" + expected + ")"},
                                                       {"{message}", string_literal(message_)}};
  std::string text;
  for (std::string_view rest = form; !rest.empty();) {
    const auto value = values.find(rest.substr(0, rest.find('}') + 1));
    text += value == values.end() ? rest.substr(0, 1) : value->second;
    rest.remove_prefix(value == values.end() ? 1 : value->first.size());
  }
  return text;
}

std::string CheckWriter::truth(const std::string& actual, bool expected) const {
  if (expected) return filled(checks_.is_true, actual);
  return checks_.is_false.empty() ? filled(checks_.is_true, "!" + actual) : filled(checks_.is_false, actual);
}

std::string CheckWriter::equal(const std::string& form, const std::string& actual,
                               const std::string& expected) const {
  return form.empty() ? truth(actual + " == " + expected, true) : filled(form, actual, expected);
}

std::string CheckWriter::nullness(const std::string& actual, bool is_null) const {
  if (const std::string& form = is_null ? checks_.is_null : checks_.is_not_null; !form.empty())
    return filled(form, actual);
  const std::string condition = actual + (is_null ? " == " : " != ") + literals_.null();
  return filled(is_null || checks_.require.empty() ? checks_.is_true : checks_.require, condition);
}

std::string CheckWriter::real(const std::string& actual, const Value& expected, const Scalar& type) const {
  if (!checks_.equal_real.empty())
    return filled(checks_.equal_real, actual, literals_.scalar(expected, type));
  const int digits = type.bits == 32 ? 5 : 9;
  const int exponent =
      static_cast<int>(std::floor(std::log10(std::max(std::abs(expected.real), 1e-2)))) - digits;
  std::string difference = actual;
  if (expected.real != 0)
    difference +=
        (expected.real < 0 ? " + " : " - ") + literals_.scalar({.real = std::abs(expected.real)}, type);
  if (type.bits == 32)
    difference = literals_.cast("double", style_.dialect.is_cxx ? difference : "(" + difference + ")");
  return truth(
      fmt::format("{}({}) < 1e{}", literals_.library_function("fabs", "math.h"), difference, exponent), true);
}

std::string CheckWriter::scalar(const std::string& actual, const Value& expected, const Scalar& type) const {
  if (type.is_truth_value() && (expected.number == 0 || expected.number == 1))
    return truth(actual, expected.number == 1);
  if (type.kind == ScalarKind::real) return real(actual, expected, type);
  if (expected.is_null) return nullness(actual, true);
  return equal_to(actual, literals_.scalar(expected, type), type);
}

std::string CheckWriter::equal_to(const std::string& actual, const std::string& expected,
                                  const Scalar& type) const {
  // A check of the test's own may be a template that takes only some types.
  const bool is_usual = (type.kind == ScalarKind::integer && type.bits == 32) ||
                        (type.kind == ScalarKind::enumeration && checks_.compares_enumerators);
  if (const auto helper = style_.fixture.checks.find(actual); helper != style_.fixture.checks.end())
    return helper->second + "(" + expected + ")";
  if (type.kind != ScalarKind::text)
    return equal(checks_.needs_equal_types && !is_usual ? "" : checks_.equal, actual, expected);
  if (!checks_.equal_text.empty()) return filled(checks_.equal_text, actual, expected);
  if (!style_.dialect.is_cxx)
    return truth(
        fmt::format("{}({}, {}) == 0", literals_.library_function("strcmp", "string.h"), actual, expected),
        true);
  literals_.need("string");
  return equal("", "std::string(" + actual + ")", expected);
}

std::string CheckWriter::container(const std::string& actual, const Value& expected,
                                   const Operand& operand) const {
  if (expected.items.empty())
    return operand.is_optional() ? truth(actual + ".has_value()", false) : truth(actual + ".empty()", true);
  return equal(checks_.needs_equal_types ? "" : checks_.equal, actual,
               "(" + operand.spelling + literals_.list(expected, operand) + ")");
}

std::string CheckWriter::memory(const std::string& actual, const std::string& expected) const {
  if (!checks_.equal_memory.empty()) return filled(checks_.equal_memory, actual, expected);
  return truth(fmt::format("{0}({1}, {2}, sizeof({2})) == 0",
                           literals_.library_function("memcmp", "string.h"), actual, expected),
               true);
}

std::string CheckWriter::throws(const std::string& statement, const std::string& type) const {
  return filled(checks_.throws, statement, literals_.name(type));
}

} // namespace cmutate::writer
