#pragma once

#include "tests/end-to-end/support/mutation_run.hpp"

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

namespace cmutate::test {

/// What the command prints with `--format=json`. The test fails if `exit_code` is given, and is not the
/// command's.
inline nlohmann::json json_answer(const ScratchProject& project, Words words,
                                  std::optional<int> exit_code = {}) {
  words.emplace_back("--format=json");
  const ProcessResult result = call_cmutate(project, words);
  EXPECT_EQ(result.code, exit_code.value_or(result.code)) << result.output << result.errors;
  return nlohmann::json::parse(result.output);
}

} // namespace cmutate::test
