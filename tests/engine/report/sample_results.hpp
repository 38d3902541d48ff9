#pragma once

#include "engine/model/results.hpp"

#include <stdexcept>

namespace cmutate::test {

/// Adds the mutant that replaces the first `before` in the file.
inline MutantResult& add_mutant(FileResults& file, std::string_view before, std::string after,
                                Verdict verdict = Verdict::survived) {
  const std::size_t begin = file.text.find(before);
  if (begin == std::string::npos) throw std::logic_error("the file lacks " + std::string(before));
  file.mutants.push_back(
      {.id = "id" + std::to_string(file.text.size()) + "x" + std::to_string(file.mutants.size()),
       .operator_name = "boundary",
       .span = {static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(begin + before.size())},
       .replacement = std::move(after),
       .function = "shop::adult",
       .status = {.verdict = verdict}});
  return file.mutants.back();
}

inline std::string with_mutant(const FileResults& file, const MutantResult& mutant) {
  return std::string(file.text).replace(mutant.span.begin, mutant.span.size(), mutant.replacement);
}

/// One file, with a mutant for each verdict.
inline Results results_with(const std::vector<Verdict>& verdicts) {
  FileResults file{"src/age.cpp", "bool adult(int age) {\n  return age >= 18;\n}\n"};
  for (const Verdict verdict : verdicts) add_mutant(file, ">=", ">", verdict);
  return {.project = "shop", .source_root = "/srv/shop", .build_root = "/srv/shop/build", .files = {file}};
}

/// Text that means something to HTML, JSON, a terminal or our page's template.
inline std::string hostile_text() {
  return "</script><!--<script><img src=x onerror=window.hacked=1> @REPORT@ \"\\ \x1b[2J\x07\xC2\x9B \xFF "
         "end";
}

inline Results hostile_results() {
  Results results = results_with({});
  FileResults& file = results.files.front();
  file.text = "// " + hostile_text() + "\nint a = 1 + 2; // " + hostile_text() + "\n";
  MutantResult& mutant = add_mutant(file, "+ 2", hostile_text());
  mutant.function = hostile_text();
  mutant.status = {.verdict = Verdict::survived, .reason = hostile_text(), .covered_by = {0}};
  results.project = hostile_text();
  results.scope = {hostile_text()};
  results.warnings = {hostile_text()};
  results.subjects = {{hostile_text()}};
  results.tests = {{.id = hostile_text(), .test = hostile_text()}};
  return results;
}

} // namespace cmutate::test
