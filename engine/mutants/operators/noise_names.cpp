#include "engine/mutants/operators/noise_names.hpp"

#include "engine/support/text.hpp"

#include <algorithm>
#include <cctype>

namespace cmutate {
namespace {

/// The words of a name in `snake_case`, `camelCase` or `UPPER_CASE`, in lower case.
std::vector<std::string> words_of(std::string_view name) {
  std::vector<std::string> words(1);
  unsigned char previous = 0;
  for (const unsigned char letter : name) {
    const bool is_break = letter == '_' || letter == ':';
    const bool parts = is_break || (std::isupper(letter) != 0 && std::islower(previous) != 0);
    if (parts && !words.back().empty()) words.emplace_back();
    if (!is_break) words.back() += static_cast<char>(std::tolower(letter));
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

} // namespace

bool is_assertion_macro(std::string_view name) {
  // "Deassert" and "reassert" are about hardware signals.
  if (has_word(name, {"deassert", "reassert"})) return false;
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
  const std::string_view qualified = function.qualified_name;
  const std::string_view scope = qualified.substr(0, qualified.size() - function.name.size());
  if (is_log_level(to_lower(function.name)) && has_word(scope, {"log", "logger", "logging", "spdlog"}))
    return true;
  const std::string first = words_of(function.name).front();
  if (!has_word(function.name, {"log", "syslog", "trace"}) ||
      !is_among(first, {"log", "syslog", "trace", "debug"}))
    return false;
  // "Trace" may mean ray tracing, and "log" a database's log.
  const bool may_do_work = first == "trace" || has_word(function.name, {"append", "write", "commit", "replay",
                                                                        "flush", "open", "close"});
  return !may_do_work || function.is_variadic || std::ranges::any_of(function.parameters, &Type::is_text);
}

bool is_assertion_function(const Entity& function) {
  return has_word(function.name, {"assert"});
}

bool is_capacity_hint(const Entity& function) {
  return function.qualified_name.starts_with("std::") &&
         is_among(function.name, {"reserve", "shrink_to_fit", "rehash", "max_load_factor"});
}

bool is_free_function(const Entity& function) {
  return words_of(function.name).back() == "free" && function.parameters.size() == 1 &&
         function.parameters[0]->element != nullptr &&
         function.parameters[0]->element->kind == TypeKind::void_type;
}

bool is_comparing_function(const Entity& function) {
  return function.name == "operator==" ||
         has_word(function.name, {"compare", "equal", "equals", "cmp", "strcmp"});
}

bool reports_error(const Entity& function) {
  const std::vector<std::string> words = words_of(function.name);
  return function.name == "perror" ||
         (is_among(words.back(), {"error", "err"}) &&
          is_among(words.front(), {"set", "add", "report", "raise", "throw", "print"}));
}

bool is_list_of_names(const Entity& variable) {
  return variable.is_static && words_of(variable.name).back() == "names";
}

bool is_exception_class(std::string_view name) {
  return is_among(words_of(name).back(), {"exception", "error"}) ||
         is_among(name, {"std::invalid_argument", "std::out_of_range"});
}

bool is_error_text(std::string_view name) {
  return has_word(name, {"error", "exception"}) && has_word(name, {"msg", "message", "messages", "what"});
}

} // namespace cmutate
