#pragma once

#include "engine/os/linux/tool.hpp"
#include "tests/end-to-end/support/tiny_project.hpp"

#include <gmock/gmock.h>

#include <set>

namespace cmutate::test {

/// The first of these programs that is not on PATH; empty if all are.
inline std::string missing_program(const Words& programs) {
  for (const std::string& program : programs)
    if (!find_program(program)) return program;
  return {};
}

/// Has `cmutate verify` make every mutant of the last run by a real edit, and run the real `ctest`.
inline void expect_real_edits_to_agree(const ScratchProject& project, Words options = {}) {
  options.insert(options.begin(), {"verify", "--sample", "1000"});
  const ProcessResult result = call_cmutate(project, options);
  EXPECT_TRUE(result.succeeded()) << result.output << result.errors;
}

/// How the mutants of a function were run.
inline std::set<Lane> lanes_in(const Results& results, const std::string& function) {
  std::set<Lane> lanes;
  for (const MutantResult& mutant : mutants_in(results, function)) lanes.insert(mutant.status.lane);
  return lanes;
}

inline std::string error_of_run(const ScratchProject& project) {
  const ProcessResult result = call_cmutate(project, {"run"});
  EXPECT_EQ(result.code, 2) << result.output;
  return result.errors;
}

} // namespace cmutate::test
