#pragma once

#include "tests/end-to-end/support/json_answer.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {

/// What `write-tests` answers, with time enough to end by itself.
inline nlohmann::json write_tests_of(const ScratchProject& project, Words words = {}) {
  words.insert(words.begin(), {"write-tests", "--time-budget", "10m"});
  return json_answer(project, words, 0);
}

inline std::set<std::string> claimed_kills(const nlohmann::json& answer) {
  std::set<std::string> ids;
  for (const nlohmann::json& test : answer.at("tests"))
    for (const nlohmann::json& id : test.at("kills")) ids.insert(id);
  return ids;
}

/// Applies the patch as a user would, and expects it to build, to pass, and to kill all that it claims to.
inline Results apply_and_run(const ScratchProject& project, const nlohmann::json& answer) {
  if (answer.at("applyCommand").is_null()) throw std::runtime_error("no test was written: " + answer.dump(1));
  must_run({"sh", "-c", answer.at("applyCommand")}, project.source());
  project.compile();
  must_run({"ctest"}, project.build());
  Results after = mutate(project, {"--no-explain"});
  const auto mutants = mutants_by_id(after);
  for (const std::string& id : claimed_kills(answer))
    EXPECT_TRUE(is_detected(mutants.at(id)->status.verdict)) << id;
  return after;
}

inline std::size_t count_alive(const Results& results) {
  return count_of(results, Verdict::survived) + count_of(results, Verdict::no_coverage);
}

} // namespace cmutate::test
