#include "tests/engine/mutants/analysis/snippets.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

struct Sample {
  std::string file;
  std::vector<std::string> flags;
  /// How many of its mutants take a real edit.
  std::size_t rebuilt = 0;
  std::string operators = "light";
};

void expect_faithful(const Toolchain& toolchain, const Sample& sample) {
  const SnippetProgram program(
      toolchain, sample.file, read_file(repository_path("tests/engine/build/schemata/samples") / sample.file),
      sample.flags, sample.operators);
  EXPECT_EQ(program.failed_builds(), 0);
  const std::vector<std::string> lines = mutated_lines(program.file());
  std::vector<std::size_t> mutants;
  for (std::size_t mutant = 0; mutant < lines.size(); ++mutant)
    if (program.schemata().slots(0, mutant)) mutants.push_back(mutant);
  EXPECT_EQ(lines.size() - mutants.size(), sample.rebuilt) << testing::PrintToString(lines);

  const std::vector<std::string> switched = program.run_switched(mutants);
  const std::vector<std::string> edited = program.run_edited(mutants);
  const std::string& original = edited.back();
  EXPECT_EQ(program.run_original(), original);
  const std::set<std::size_t> infected = program.infected();
  std::size_t differing = 0;
  for (std::size_t index = 0; index < mutants.size(); ++index) {
    SCOPED_TRACE(lines[mutants[index]]);
    EXPECT_EQ(switched[index], edited[index]);
    if (edited[index] == original) continue;
    EXPECT_TRUE(infected.contains(mutants[index])) << "the probes would skip a test that it changes";
    ++differing;
  }
  EXPECT_GT(differing, mutants.size() / 2);
}

class SwitchedMutantsActAsRealEdits : public testing::TestWithParam<Toolchain> {};

TEST_P(SwitchedMutantsActAsRealEdits, InC89WithMacros) {
  expect_faithful(GetParam(), {"macros.c", {"-std=c89", "-pedantic-errors"}, 1});
}

TEST_P(SwitchedMutantsActAsRealEdits, WhenSwitchedInPlace) {
  expect_faithful(GetParam(), {"nested.c", {"-std=c89", "-pedantic-errors"}, 1});
}

TEST_P(SwitchedMutantsActAsRealEdits, WithObjects) {
  expect_faithful(GetParam(), {"objects.cpp", {"-std=c++17"}, 0});
}

TEST_P(SwitchedMutantsActAsRealEdits, InTemplates) {
  expect_faithful(GetParam(), {"templates.cpp", {"-std=c++11"}, 0});
}

TEST_P(SwitchedMutantsActAsRealEdits, ForStatementsAndLabels) {
  expect_faithful(GetParam(),
                  {"statements.c",
                   {"-std=c99", "-pedantic-errors"},
                   0,
                   "switch-case,loop-control,branch-removal,branch-swap,function-body,designated-field,"
                   "enum-constant,assignment-value,call-result,compound-assignment,statement-deletion"});
}

INSTANTIATE_TEST_SUITE_P(Compilers, SwitchedMutantsActAsRealEdits, testing::Values(gcc, clang),
                         [](const auto& instance) { return instance.param.name; });

} // namespace
} // namespace cmutate::test
