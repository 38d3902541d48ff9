#pragma once

#include "engine/mutants/operators/catalogue.hpp"
#include "engine/support/text.hpp"
#include "tests/engine/mutants/analysis/snippets.hpp"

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
  /// Of the operator's mutants, in any order.
  std::vector<std::string> mutated_results;
};

/// Code that comes near what an operator mutates, and in which it must make nothing.
struct Declined {
  std::string operator_name;
  std::string code;
};

inline constexpr const char* every_operator = "full,unary-insertion";

/// Puts each piece of code into a namespace of its own, and tells where that is.
template <class BodyDigest>
std::vector<Span> append_apart(const std::vector<BodyDigest>& pieces, std::string& code) {
  std::vector<Span> spans;
  for (const BodyDigest& piece : pieces) {
    const auto begin = static_cast<std::uint32_t>(code.size());
    code += fmt::format("namespace example{} {{\n{}\n}}\n", spans.size(), piece.code);
    spans.push_back({begin, static_cast<std::uint32_t>(code.size())});
  }
  return spans;
}

/// Also those that are named after an earlier operator which makes the same edit.
inline std::vector<std::size_t> mutants_made_by(std::string_view name, const AnalysedFile& file,
                                                Span within) {
  std::vector<std::size_t> own;
  const auto is_it = [&](OperatorUse use) { return all_operators()[use.rank].name == name; };
  for (std::size_t mutant = 0; mutant < file.operator_uses.size(); ++mutant)
    if (std::ranges::any_of(file.operator_uses[mutant], is_it) &&
        within.contains(file.source.mutants[mutant].span))
      own.push_back(mutant);
  return own;
}

inline std::vector<std::string> lines_of(const std::vector<std::size_t>& mutants,
                                         const std::vector<std::string>& all) {
  std::vector<std::string> lines(mutants.size());
  std::ranges::transform(mutants, lines.begin(), [&](std::size_t mutant) { return all[mutant]; });
  return lines;
}

inline void expect_declined(const std::vector<Declined>& cases, std::string code = {}) {
  const std::vector<Span> spans = append_apart(cases, code);
  Workspace workspace;
  workspace.add("declined.cpp", code, {"-std=c++20"});
  workspace.request.mutation.operators = {every_operator};
  const Analysis analysis = workspace.analyse();
  ASSERT_TRUE(analysis.failures.empty()) << analysis.failures[0].first_diagnostic;
  const std::vector<std::string> lines = mutated_lines(analysis.files.at(0));
  for (std::size_t index = 0; index < cases.size(); ++index)
    EXPECT_THAT(lines_of(mutants_made_by(cases[index].operator_name, analysis.files[0], spans[index]), lines),
                testing::IsEmpty())
        << cases[index].operator_name;
}

/// Builds all examples as one program, and expects each to give its results.
inline void expect_results(const std::vector<Example>& examples, std::string code = {}) {
  const std::vector<Span> spans = append_apart(examples, code);
  code += "void run() {\n";
  for (std::size_t index = 0; index < examples.size(); ++index)
    code += fmt::format("  if (argument == {0}) note(example{0}::result());\n", index);
  const SnippetProgram program(gcc, "examples.cpp", code + "}\n", {"-std=c++20"}, every_operator);
  EXPECT_EQ(program.failed_builds(), 0);

  const std::vector<std::string> lines = mutated_lines(program.file());
  for (std::size_t index = 0; index < examples.size(); ++index) {
    const Example& example = examples[index];
    const std::vector<std::size_t> own = mutants_made_by(example.operator_name, program.file(), spans[index]);
    SCOPED_TRACE(example.operator_name + ":\n" + join(lines_of(own, lines), "\n"));
    EXPECT_THAT(example.mutated_results, testing::Contains(testing::Ne(example.original_result)));
    EXPECT_EQ(program.run_original(static_cast<int>(index)), example.original_result);
    EXPECT_THAT(program.run_switched(own, static_cast<int>(index)),
                testing::UnorderedElementsAreArray(example.mutated_results));
  }
}

/// The operators from `first` to `last` in the catalogue that none of the pieces is about.
template <class BodyDigest>
std::vector<std::string_view> left_out(std::string_view first, std::string_view last,
                                       const std::vector<BodyDigest>& pieces) {
  std::vector<std::string_view> names;
  for (const Operator& each : std::span(find_operator(first), find_operator(last) + 1))
    if (std::ranges::count(pieces, each.name, &BodyDigest::operator_name) == 0) names.push_back(each.name);
  return names;
}

} // namespace cmutate::test
