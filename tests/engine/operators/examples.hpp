#pragma once

#include "engine/operators/catalogue.hpp"
#include "tests/engine/analysis/laboratory.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>

namespace cmutate::test {

/// Code in which an operator's mutants are run.
struct Example {
  std::string operator_name;
  /// Defines `long result()`.
  std::string code;
  std::string original_result;
  /// Of the operator's mutants, in order.
  std::vector<std::string> mutated_results;
};

/// Builds all examples as one program, and expects each to give its results.
inline void expect_results(const std::vector<Example>& examples, const std::string& headers = {}) {
  std::string code = headers;
  std::string run = "void run() {\n  switch (argument) {\n";
  std::vector<Span> spans;
  for (std::size_t index = 0; index < examples.size(); ++index) {
    const auto begin = static_cast<std::uint32_t>(code.size());
    code += fmt::format("namespace example{} {{\n{}\n}}\n", index, examples[index].code);
    spans.push_back({begin, static_cast<std::uint32_t>(code.size())});
    run += fmt::format("  case {0}: return note(example{0}::result());\n", index);
  }
  const Laboratory laboratory(gcc, "examples.cpp", code + run + "  }\n}\n", {"-std=c++20"}, "full");
  EXPECT_EQ(laboratory.failed_builds(), 0);

  const std::vector<Mutant>& mutants = laboratory.file().source.mutants;
  for (std::size_t index = 0; index < examples.size(); ++index) {
    const Example& example = examples[index];
    SCOPED_TRACE(example.operator_name + " in " + example.code);
    std::vector<std::size_t> own;
    for (std::size_t mutant = 0; mutant < mutants.size(); ++mutant)
      if (mutants[mutant].operator_name == example.operator_name &&
          spans[index].contains(mutants[mutant].span))
        own.push_back(mutant);
    EXPECT_EQ(laboratory.run_original(static_cast<int>(index)), example.original_result);
    EXPECT_EQ(laboratory.run_switched(own, static_cast<int>(index)), example.mutated_results);
  }
}

/// The operators of that set for which there is no example.
inline std::vector<std::string_view> without_example(OperatorSet set, const std::vector<Example>& examples) {
  std::vector<std::string_view> names;
  for (const Operator& each : all_operators())
    if (each.set == set && std::ranges::count(examples, each.name, &Example::operator_name) == 0)
      names.push_back(each.name);
  return names;
}

} // namespace cmutate::test
