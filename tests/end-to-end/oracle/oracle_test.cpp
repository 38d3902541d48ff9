// Really editing each mutant in and running every test defines a verdict. The shortcuts must agree with it.
#include "tests/end-to-end/support/mutation_run.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

struct Comparison {
  std::string trap;
  Toolchain toolchain;
  std::string operators;
};

std::ostream& operator<<(std::ostream& out, const Comparison& comparison) {
  return out << comparison.trap << " with " << comparison.toolchain.name;
}

/// With the verdict, for those that are neither detected nor alive.
std::map<std::string, std::string> outcomes_of(const Results& results) {
  std::map<std::string, std::string> outcomes = verdicts_of(results);
  for (auto& [mutant, outcome] : outcomes)
    if (outcome == "killed" || outcome == "timeout")
      outcome = "detected";
    else if (outcome == "survived" || outcome == "no-coverage")
      outcome = "alive";
  return outcomes;
}

class SingleBuildOf : public testing::TestWithParam<Comparison> {};

TEST_P(SingleBuildOf, DetectsExactlyWhatRealEditsAgainstAllTestsDetect) {
  const ScratchProject project("traps/" + GetParam().trap);
  project.configure(GetParam().toolchain);
  const auto run = [&](Words options) {
    options.insert(options.end(), {"--operators", GetParam().operators, "--force"});
    return mutate(project, options);
  };
  const Results by_lines = run({"--targeting", "coverage"});
  const Results by_probes = run({"--targeting", "reach"});
  const Results edited = run({"--targeting", "all", "--isolation", "rebuild"});

  const std::map<std::string, std::string> truth = outcomes_of(edited);
  EXPECT_THAT(truth, testing::Contains(testing::Pair(testing::_, "detected")));
  EXPECT_THAT(outcomes_of(by_lines), testing::ContainerEq(truth));
  EXPECT_THAT(outcomes_of(by_probes), testing::ContainerEq(truth));
  for (const FileResults& file : edited.files)
    for (const MutantResult& mutant : file.mutants)
      EXPECT_THAT(mutant.status.lane, testing::AnyOf(Lane::rebuild, Lane::none));
}

const std::string binary_operators = "arithmetic,relational-negation,equality,logical";

INSTANTIATE_TEST_SUITE_P(Trap, SingleBuildOf,
                         testing::Values(Comparison{"strict-c", gcc, "light"},
                                         Comparison{"lambdas-and-scopes", gcc, "light"},
                                         Comparison{"operand-types", clang, "light"},
                                         Comparison{"two-configs-shared", clang, "light"},
                                         Comparison{"constant-contexts", gcc, binary_operators},
                                         Comparison{"macro-arguments", clang, binary_operators}),
                         [](const auto& each) {
                           std::string label = each.param.trap;
                           std::ranges::replace(label, '-', '_');
                           return label;
                         });

} // namespace
} // namespace cmutate::test
