#include "engine/operators/noise.hpp"

#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

namespace cmutate {
namespace {

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

/// Of `snake_case`, `camelCase` or `UPPER_CASE`, in lower case.
std::vector<std::string> words_of(std::string_view name) {
  std::vector<std::string> words(1);
  unsigned char previous = 0;
  for (const unsigned char letter : name) {
    const bool parts = letter == '_' || (std::isupper(letter) != 0 && std::islower(previous) != 0);
    if (parts && !words.back().empty()) words.emplace_back();
    if (letter != '_') words.back() += static_cast<char>(std::tolower(letter));
    previous = letter;
  }
  return words;
}

bool has_word(std::string_view name, std::initializer_list<std::string_view> wanted) {
  return std::ranges::any_of(words_of(name), [&](const std::string& word) { return is_among(word, wanted); });
}

bool is_log_level(std::string_view word) {
  return is_among(word, {"trace", "debug", "info", "warn", "warning", "error", "critical"});
}

bool is_assertion_macro(std::string_view name) {
  return to_lower(name).find("assert") != std::string::npos || has_word(name, {"dcheck"}) ||
         is_among(name, {"Expects", "Ensures", "CHECK_EQ", "CHECK_NE", "CHECK_LT", "CHECK_LE", "CHECK_GT",
                         "CHECK_GE", "GTEST_CHECK_"});
}

bool is_logging_macro(std::string_view name) {
  // In lower case, `log` is the logarithm of <tgmath.h>.
  if (name == "log") return false;
  return has_word(name, {"log", "dlog", "vlog", "plog", "trace"}) ||
         is_among(name, {"qDebug", "qInfo", "qWarning", "qCritical"}) ||
         (name.starts_with("SPDLOG_") && is_log_level(words_of(name).back()));
}

bool is_logging_function(const Entity& function) {
  if (has_word(function.name, {"log", "syslog", "trace"})) {
    const std::string first = words_of(function.name).front();
    return is_among(first, {"log", "syslog", "trace", "debug"});
  }
  const std::string scope = to_lower(function.qualified_name);
  const bool in_logger =
      scope.find("log::") != std::string::npos || scope.find("logger::") != std::string::npos;
  return in_logger && is_log_level(to_lower(function.name));
}

std::string assertion(std::string_view name) {
  return fmt::format("in an assertion ({})", name);
}

std::string logging(std::string_view name) {
  return fmt::format("in logging ({})", name);
}

std::optional<std::string> macro_reason(std::string_view name) {
  if (is_assertion_macro(name)) return assertion(name);
  if (is_logging_macro(name)) return logging(name);
  return std::nullopt;
}

/// `LOG(INFO) << a << b`.
std::optional<std::string> stream_reason(const Node& node) {
  const Node* stream = &node;
  while (stream->is_binary({"<<"})) stream = &stream->left();
  if (stream->entity != nullptr && stream->entity->qualified_name == "std::clog") return logging("std::clog");
  return stream->type->is_integer() ? std::nullopt : macro_reason(stream->leading_macro);
}

std::optional<std::string> call_reason(const Node& call) {
  // A function whose result is used does more than report.
  if (call.entity == nullptr || (call.type->kind != TypeKind::nothing && !is_discarded(call)))
    return std::nullopt;
  if (has_word(call.entity->name, {"assert"})) return assertion(call.entity->name);
  if (is_logging_function(*call.entity)) return logging(call.entity->name);
  return std::nullopt;
}

} // namespace

std::optional<std::string> noise_reason(const Node& node, std::span<const std::string_view> macros) {
  for (const std::string_view macro : macros)
    if (auto reason = macro_reason(macro)) return reason;
  for (const Node* around = &node; around != nullptr; around = around->parent) {
    if (around->kind == NodeKind::call)
      if (auto reason = call_reason(*around)) return reason;
    if (around->is_binary({"<<"}))
      if (auto reason = stream_reason(*around)) return reason;
  }
  return std::nullopt;
}

} // namespace cmutate
