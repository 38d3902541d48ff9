#include "tests/engine/mutants/analysis/listing.hpp"

#include "engine/support/text.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <array>

namespace cmutate::test {
namespace {

/// Each with the offset of the code that it is about.
using Remarks = std::vector<std::pair<std::uint32_t, std::string>>;

std::string on_a_line(Span span, const AnalysedFile& file) {
  std::string text;
  for (const std::string_view line : split_lines(span.in(file.source.text)))
    text.append(text.empty() ? "" : " ").append(trim(line));
  return text;
}

std::string if_so(bool any_node, std::string_view words) {
  return any_node ? "; " + std::string(words) : "";
}

std::string describe_switch(const Switch& recipe, const Mutant& mutant, const AnalysedFile& file) {
  constexpr std::array forms = {"block", "case",  "statement", "discarded",
                                "truth", "value", "text",      "element"};
  std::string text = fmt::format("{} `{}` to `{}`", forms.at(static_cast<std::size_t>(recipe.form)),
                                 on_a_line(recipe.region, file), recipe.mutated);
  if (recipe.swap)
    text += fmt::format("; {} for {} on {}", recipe.swap->to, recipe.swap->from, recipe.swap->operands);
  return text + if_so(!recipe.differs.empty(), "if " + recipe.differs) +
         if_so(recipe.may_be_constant, "guarded") +
         if_so(mutant.evaluation != Evaluation::run_time, "to confirm") +
         if_so(mutant.runs_elsewhere, "elsewhere") + if_so(mutant.replaces_body, "whole");
}

Remarks remarks_on_functions(const AnalysedFile& file) {
  Remarks remarks;
  for (std::size_t index = 0; index < file.bodies.size(); ++index) {
    const Function& function = file.source.functions[index];
    const Body& body = file.bodies[index];
    remarks.emplace_back(function.whole.begin,
                         function.signature +
                             if_so(!function.base_classes.empty(), join(function.base_classes, " ")) +
                             if_so(!body.can_count, "not counted") + if_so(!body.can_copy, "one body") +
                             if_so(body.is_inline, "inline") + if_so(body.may_be_constant, "guarded") +
                             if_so(function.acts_without_call, "acts without a call"));
  }
  for (const Loop& loop : file.loops)
    remarks.emplace_back(loop.offset, fmt::format("turn at `{}`{}", file.source.text.substr(loop.offset, 4),
                                                  if_so(loop.may_be_constant, "guarded")));
  return remarks;
}

Remarks remarks_on(const AnalysedFile& file, Detail detail) {
  if (detail == Detail::functions) return remarks_on_functions(file);
  Remarks remarks;
  std::vector<std::string> lines = mutated_lines(file);
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const Mutant& mutant = file.source.mutants[index];
    const std::optional<Switch>& recipe = file.switches[index];
    if (detail == Detail::hints) lines[index] = mutant.hint;
    if (detail == Detail::statements) lines[index] = on_a_line(mutant.statement, file);
    if (detail == Detail::switches && recipe) lines[index] = describe_switch(*recipe, mutant, file);
    remarks.emplace_back(mutant.span.begin, lines[index]);
  }
  return remarks;
}

std::string with_remarks(std::string_view code, const Remarks& remarks) {
  const LineIndex index(code);
  std::string listed;
  for (std::uint32_t number = 1; number < index.line_count(); ++number) {
    const std::string_view line = index.line_text(number);
    listed.append(line).append("\n");
    for (const auto& [offset, text] : remarks)
      if (index.position(offset).line == number)
        listed += fmt::format("{}//> {}\n", line.substr(0, line.find_first_not_of(' ')), text);
  }
  return listed;
}

} // namespace

void expect_listing(const std::string& operators, std::string_view listed_code, const Listing& listing) {
  std::string code;
  for (const std::string_view line : split_lines(listed_code))
    if (!trim(line).starts_with("//>")) code.append(line).append("\n");

  Workspace workspace;
  workspace.write("tests/library.h", listing.library);
  workspace.write("tests/first.h", "#include <library.h>\n");
  workspace.add(listing.standard.find("++") == std::string::npos ? "unit.c" : "unit.cpp", code,
                {"-std=" + listing.standard, "-isystem", "tests", "-include", "tests/first.h"});
  workspace.request.mutation.operators = {operators};
  const Analysis analysis = workspace.analyse();
  ASSERT_TRUE(analysis.failures.empty()) << analysis.failures[0].first_diagnostic;
  EXPECT_EQ(with_remarks(code, remarks_on(analysis.files.at(0), listing.detail)), listed_code);
}

} // namespace cmutate::test
