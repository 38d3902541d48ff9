#pragma once

#include "engine/writer/text/literals.hpp"

namespace cmutate::writer {

/// Writes the statements that check an expression, without their semicolons.
class CheckWriter {
public:
  /// `message` is for the checks that take one.
  CheckWriter(const CodeStyle& style, LiteralWriter& literals, std::string message)
      : style_(style), checks_(style.checks), literals_(literals), message_(std::move(message)) {}

  std::string truth(const std::string& actual, bool expected) const;
  /// If it is expected not to be null, the test ends where it is.
  std::string nullness(const std::string& actual, bool is_null) const;
  std::string scalar(const std::string& actual, const Value& expected, const Scalar& type) const;
  /// `expected` is a literal, or the name of a constant.
  std::string equal_to(const std::string& actual, const std::string& expected, const Scalar& type) const;
  std::string container(const std::string& actual, const Value& expected, const Operand& operand) const;
  /// `expected` names an array.
  std::string memory(const std::string& actual, const std::string& expected) const;
  /// Empty if the framework has no such check.
  std::string throws(const std::string& statement, const std::string& type) const;
  std::string failure() const { return filled(checks_.fail, {}); }
  std::string trace(const std::string& variable) const { return filled(checks_.trace, variable); }

private:
  std::string filled(const std::string& form, const std::string& actual,
                     const std::string& expected = {}) const;
  std::string equal(const std::string& form, const std::string& actual, const std::string& expected) const;
  std::string real(const std::string& actual, const Value& expected, const Scalar& type) const;

  const CodeStyle& style_;
  const Checks& checks_;
  LiteralWriter& literals_;
  std::string message_;
};

} // namespace cmutate::writer
