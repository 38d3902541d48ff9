#include "engine/mutants/scope/scope.hpp"

#include <fmt/core.h>

namespace cmutate {

std::vector<std::string> scope_words(const Scope& scope) {
  std::vector<std::string> words = scope.selectors;
  const auto add = [&](const char* option, const std::string& value) {
    if (!value.empty()) words.insert(words.end(), {option, value});
  };
  for (const std::string& subject : scope.subjects) add("--subject", subject);
  add("--since", scope.since);
  add("--survivors-from", scope.survivors_from);
  for (const std::string& id : scope.mutants) add("--mutant", id);
  if (scope.sample < 1) add("--sample", fmt::format("{}", scope.sample));
  return words;
}

} // namespace cmutate
