#include "engine/gaps/worth.hpp"

#include "engine/support/text.hpp"

#include <algorithm>
#include <cmath>

namespace cmutate {
namespace {

/// For code that a test can steer only indirectly, so that the project may rule out what the step asks for.
constexpr double if_indirect = 0.75;

double size_of(const GapStep& step) {
  return std::min(4.0, std::log2(static_cast<double>(step.mutants.size()) + 1));
}

bool is_named_internal(const GapStep& step) {
  const auto says_so = [](std::string_view name) { return is_among(name, {"detail", "internal", "impl"}); };
  const std::string& function = step.mutants.front()->function;
  return function.starts_with('_') || std::ranges::any_of(split(function, ':'), says_so) ||
         std::ranges::any_of(split(step.file->path, '/'), says_so);
}

} // namespace

bool gave_same_value(const MutantResult& mutant) {
  const Explanation& why = mutant.status.explanation;
  return why.missing == Missing::input ||
         (why.missing == Missing::unknown && !why.finding.empty() && why.test.empty());
}

StepWorth::StepWorth(const Tokens& tokens, const std::vector<Branch>& branches)
    : tokens_(tokens), branches_(branches) {
  for (const Branch& branch : branches)
    if (branch.condition.size() > 0) conditions_[branch.condition.begin] = branch.condition;
}

double StepWorth::of(const GapStep& step, Span line) const {
  const MutantResult& lead = *step.mutants.front();
  const Explanation& why = lead.status.explanation;
  if (why.spread >= Spread::test) return why.spread == Spread::failure ? 18 : 12;
  if (why.missing == Missing::sanitizer) return 10;
  const bool is_uncovered_code =
      step.kind == GapKind::untested_function || step.kind == GapKind::untaken_branch;
  const double worth = is_uncovered_code ? of_uncovered_code(step) : of_survivor(step, line);
  if (lead.is_internal || lead.function.empty()) return worth / 2;
  return is_named_internal(step) ? worth * if_indirect : worth;
}

double StepWorth::of_uncovered_code(const GapStep& step) const {
  if (step.kind == GapKind::untested_function) return 5 + size_of(step);
  const auto condition = conditions_.find(step.offset);
  // A `default`, or a `return` after all cases, is often there only for the compiler.
  if (condition == conditions_.end()) return 3.5 + (size_of(step) / 2);
  const Span code = condition->second;
  const auto is_literal = [&](TokenIndex token) {
    return tokens_[token].find_first_of("0123456789'\"") == 0;
  };
  // A branch for nothing at all is often a shortcut, which gives what the other code would.
  const bool is_about_data =
      (names_a_parameter(*step.mutants.front(), code) || any_token(tokens_, code, is_literal)) &&
      !code.in(tokens_.text()).ends_with("empty()");
  return (5 + (size_of(step) / 2)) * (is_about_data ? 1 : if_indirect);
}

// A value that goes nowhere often means an equivalent mutant.
double StepWorth::of_survivor(const GapStep& step, Span line) const {
  const MutantResult& lead = *step.mutants.front();
  if (step.kind == GapKind::boundary) return 5;
  if (step.kind == GapKind::memory_error || only_decides_to_grow(lead)) return 1.5;
  double worth = gave_same_value(lead) ? 3 : 2;
  if (step.kind == GapKind::unchecked_result)
    worth = lead.status.explanation.spread == Spread::result ? 3 : 1;
  return !is_named_internal(step) && names_a_parameter(lead, line) ? worth / if_indirect : worth;
}

bool StepWorth::names_a_parameter(const MutantResult& mutant, Span code) const {
  if (mutant.function_offset == 0) return false;
  TokenIndex opening = tokens_.from(mutant.function_offset);
  while (opening < tokens_.size() && !tokens_.is(opening, {"(", "{"})) ++opening;
  if (tokens_[opening] != "(" || tokens_.partner(opening) == no_token) return false;
  std::set<std::string_view> names;
  for (TokenIndex token = opening + 1; token < tokens_.partner(opening); ++token)
    if (tokens_.is_word(token) && tokens_.is(token + 1, {",", ")", "=", "["})) names.insert(tokens_[token]);
  // What an object holds may have been set anywhere.
  return any_token(tokens_, code, [&](TokenIndex token) {
    return names.contains(tokens_[token]) && !tokens_.is(token - 1, {".", "->"}) &&
           (tokens_[token + 1] == "." ? tokens_[token + 3] == "(" : tokens_[token + 1] != "->");
  });
}

// A buffer that grows sooner than it must still holds the same.
bool StepWorth::only_decides_to_grow(const MutantResult& mutant) const {
  const Branch* branch = branch_decided_by(branches_, mutant.span);
  return branch != nullptr && !branch->is_loop && is_among(mutant.replacement, {"1", "true"}) &&
         any_token(tokens_, branch->body, [&](TokenIndex token) {
           return tokens_[token + 1] == "(" &&
                  std::ranges::any_of(words_of_name(tokens_[token]), [](const std::string& word) {
                    return is_among(word, {"realloc", "reallocate", "reserve", "grow"});
                  });
         });
}

} // namespace cmutate
