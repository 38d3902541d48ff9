#include "engine/gaps/steps.hpp"

#include "engine/gaps/low_priority.hpp"
#include "engine/gaps/memory_code.hpp"
#include "engine/gaps/worth.hpp"
#include "engine/support/clipped.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace cmutate {
namespace {

bool was_reached(Verdict verdict) {
  return is_detected(verdict) || verdict == Verdict::survived || verdict == Verdict::neutral;
}

GapKind kind_of_survivor(const MutantResult& mutant) {
  switch (mutant.status.explanation.missing) {
  case Missing::input:
    return mutant.operator_name == "relational-boundary" ? GapKind::boundary : GapKind::missing_input;
  case Missing::assertion:
    return mutant.status.explanation.spread == Spread::failure ? GapKind::test_cannot_fail
                                                               : GapKind::unchecked_result;
  case Missing::sanitizer:
    return GapKind::memory_error;
  case Missing::unknown:
    break;
  }
  return mutant.status.explanation.spread == Spread::edit ? GapKind::unchecked_result : GapKind::other;
}

/// Whether the edit gave another value, of which no more is known.
bool stayed_local(const MutantResult& mutant) {
  return mutant.status.explanation.spread == Spread::edit;
}

bool forces_condition(const MutantResult& mutant) {
  return is_among(mutant.operator_name, {"condition-constant", "clause-constant"});
}

bool negates_condition(const MutantResult& mutant) {
  return is_among(mutant.operator_name, {"equality", "relational-negation", "negation-removal"});
}

/// The first few that differ, joined with spaces.
std::string first_sentences(const std::vector<std::string>& sentences) {
  constexpr std::size_t most_sentences = 12;
  std::vector<std::string> told;
  for (const std::string& sentence : sentences)
    if (told.size() < most_sentences && std::ranges::count(told, sentence) == 0) told.push_back(sentence);
  return join(told, " ");
}

class StepFinder {
public:
  explicit StepFinder(const FileResults& file)
      : file_(file), tokens_(file.text), branches_(find_branches(tokens_)),
        low_priority_(file, tokens_, branches_) {
    std::vector<std::uint32_t> reached;
    for (const MutantResult& mutant : file.mutants) {
      const auto [before, after] = mutant.reached_around;
      for (const std::uint32_t offset : {before, after})
        if (offset != 0) reached.push_back(offset);
      if (before > mutant.function_offset)
        reached_functions_.emplace(mutant.function, mutant.function_offset);
      if (!was_reached(mutant.status.verdict)) continue;
      reached.push_back(mutant.span.begin);
      reached_functions_.emplace(mutant.function, mutant.function_offset);
    }
    std::ranges::sort(reached);
    for (const Branch& branch : branches_) {
      const auto first = std::ranges::lower_bound(reached, branch.begin);
      const bool is_within_untaken = !untaken_.empty() && branch.begin < untaken_.back()->body.end;
      if (!is_within_untaken && (first == reached.end() || *first >= branch.body.end))
        untaken_.push_back(&branch);
    }
  }

  std::vector<GapStep> run() {
    for (const MutantResult& mutant : file_.mutants)
      if (is_uncovered(mutant.status.verdict)) add_uncovered(mutant);
    for (GapStep& step : steps_) add_demands(step);
    for (const bool negations : {false, true})
      for (const MutantResult& mutant : file_.mutants)
        if (mutant.status.verdict == Verdict::survived && negates_condition(mutant) == negations)
          add_survivor(mutant);
    const LineIndex lines(file_.text);
    const StepWorth worth(tokens_, branches_);
    for (GapStep& step : steps_) {
      step.file = &file_;
      step.line = lines.position(step.offset).line;
      step.worth = worth.of(step, line_around(step.offset));
    }
    return std::move(steps_);
  }

private:
  std::string code(Span span) const { return quoted_code(span.in(file_.text)); }

  static std::string in_function(const MutantResult& mutant) {
    return mutant.function.empty() ? "" : " in " + quoted_name(mutant.function);
  }

  /// Mutants with the same step share it. Returns its position.
  std::size_t add(const MutantResult& mutant, GapStep step) {
    const auto [known, is_new] =
        positions_.try_emplace({mutant.function, step.offset, step.low_priority, step.text}, steps_.size());
    if (is_new) steps_.push_back(std::move(step));
    steps_[known->second].mutants.push_back(&mutant);
    return known->second;
  }

  /// "makes `n > 0` true".
  std::string taking(const Branch& branch) const {
    if (branch.kind == Branch::Kind::handler)
      return fmt::format("makes the code throw {}", code(branch.condition));
    if (branch.kind != Branch::Kind::case_label)
      return fmt::format("makes {} {}", code(branch.condition), branch.kind == Branch::Kind::if_true);
    if (branch.condition.size() == 0)
      return fmt::format("gives {} a value that no `case` has", code(branch.subject));
    return fmt::format("gives {} the value {}", code(branch.subject), code(branch.condition));
  }

  void add_uncovered(const MutantResult& mutant) {
    GapStep step{.kind = GapKind::untaken_branch,
                 .low_priority = std::string(low_priority_.reason_for(mutant))};
    const auto after = std::ranges::upper_bound(untaken_, mutant.span.begin, {},
                                                [](const Branch* each) { return each->begin; });
    const Branch* branch = after != untaken_.begin() && mutant.span.begin < (*std::prev(after))->body.end
                               ? *std::prev(after)
                               : nullptr;
    if (!mutant.function.empty() && !reached_functions_.contains({mutant.function, mutant.function_offset})) {
      add(mutant, untested_function(mutant));
    } else if (branch != nullptr) {
      step.offset = (branch->condition.size() == 0 ? branch->body : branch->condition).begin;
      step.title = fmt::format("No test {}{}", taking(*branch), in_function(mutant));
      constexpr std::size_t short_body = 50;
      step.text = fmt::format("Write a case that {}, and check {}.", taking(*branch),
                              branch->body.size() < short_body ? "what follows: " + code(branch->body)
                                                               : "what that branch does");
      const std::size_t position = add(mutant, std::move(step));
      steps_by_condition_.try_emplace(branch->condition, position);
    } else {
      const Span line = line_around(mutant.span.begin);
      step.offset = line.begin;
      step.title = fmt::format("No test runs all of {}{}", code(line), in_function(mutant));
      step.text = fmt::format("Write a case that runs all of {}, and check the outcome.", code(line));
      add(mutant, std::move(step));
    }
  }

  /// Running uncovered code kills only some of its mutants. This adds what the others need.
  void add_demands(GapStep& step) const {
    std::vector<std::string> sentences;
    if (step.low_priority == allocation_reason)
      sentences.emplace_back("That takes an allocation that fails.");
    for (const MutantResult* mutant : step.mutants) {
      const std::string& name = mutant->operator_name;
      if (mutant->is_ruled_out) continue;
      if (name == "condition-constant")
        sentences.push_back(fmt::format("Make {} both true and false.", code(mutant->span)));
      if (name == "logical" || name == "clause-constant")
        sentences.emplace_back("Let each operand of `&&` and `||` decide alone once.");
      if (name == "relational-boundary") sentences.push_back(mutant->hint);
      if (name == "statement-deletion" && mutant->span.in(file_.text).starts_with("return"))
        sentences.emplace_back("Check that nothing happens after the `return`.");
      else if (is_among(name, {"void-call-removal", "statement-deletion"}))
        sentences.push_back((only_frees(tokens_, branches_, mutant->span) ? "Check for a leak without "
                                                                          : "Check the effect of ") +
                            code(mutant->span) + ".");
    }
    step.text = trim(step.text + " " + first_sentences(sentences));
  }

  GapStep untested_function(const MutantResult& mutant) {
    const std::uint32_t offset =
        first_offsets_.try_emplace({mutant.function, mutant.function_offset}, mutant.span.begin)
            .first->second;
    const auto namesake = reached_functions_.lower_bound({mutant.function, 0});
    const bool is_overload = namesake != reached_functions_.end() && namesake->first == mutant.function;
    const std::string name = (is_overload ? "this overload of " : "") + quoted_name(mutant.function);
    return {.kind = GapKind::untested_function,
            .offset = mutant.function_offset == 0 ? offset : mutant.function_offset,
            .title = fmt::format("No test {} {}", mutant.is_internal ? "reaches" : "calls", name),
            .text = fmt::format("{} {}, take each of its branches, and check what it returns and changes.",
                                mutant.is_internal ? "Reach" : "Call", name),
            .low_priority = std::string(low_priority_.reason_for(mutant))};
  }

  /// Without its indentation, and bounded for a huge line.
  Span line_around(std::uint32_t offset) const {
    constexpr std::uint32_t reach = 200;
    const std::string_view text = file_.text;
    Span line{offset, offset};
    while (line.begin > 0 && offset - line.begin < reach && text[line.begin - 1] != '\n') --line.begin;
    while (line.end < text.size() && line.end - offset < reach && text[line.end] != '\n') ++line.end;
    line.begin = std::min(offset, tokens_.from(line.begin) < tokens_.size()
                                      ? tokens_.span(tokens_.from(line.begin)).begin
                                      : offset);
    return line;
  }

  void add_survivor(const MutantResult& mutant) {
    const Explanation& why = mutant.status.explanation;
    // The test that takes a branch kills the mutant that closes it.
    if (const auto branch = steps_by_condition_.find(mutant.span);
        branch != steps_by_condition_.end() && gave_same_value(mutant) && !mutant.is_ruled_out) {
      std::vector<const MutantResult*>& mutants = steps_[branch->second].mutants;
      mutants.insert(mutants.begin(), &mutant);
      return;
    }
    // So does the test that depends on a simple condition kill the mutant that negates it.
    if (const auto forced = steps_by_forced_condition_.upper_bound(mutant.span.begin);
        negates_condition(mutant) && stayed_local(mutant) && forced != steps_by_forced_condition_.begin()) {
      std::vector<const MutantResult*>& mutants = steps_[std::prev(forced)->second].mutants;
      if (mutants.front()->span.contains(mutant.span)) return mutants.push_back(&mutant);
    }
    const bool is_removal = trim(mutant.replacement).empty();
    const std::string original = code(mutant.span);
    const std::string edit =
        original + (is_removal ? " is removed" : " becomes " + quoted_code(mutant.replacement));
    const std::string with = is_removal
                                 ? "Without " + original
                                 : fmt::format("With {} for {}", quoted_code(mutant.replacement), original);
    const std::string advice =
        replace_all(advice_of(mutant), fmt::format("{}, {} was", with_the_edit, original),
                    fmt::format("{}, it was", with_the_edit));
    GapStep step{.kind = kind_of_survivor(mutant),
                 .offset = mutant.span.begin,
                 .title = fmt::format("No test notices if {}{}", edit, in_function(mutant)),
                 .text = advice.starts_with(with_the_edit)
                             ? with + advice.substr(with_the_edit.size())
                             : std::string(trim(fmt::format("{}, the tests pass. {}", with, advice))),
                 .low_priority = std::string(low_priority_.reason_for(mutant))};
    if (is_removal) step.text = replace_all(step.text, "the effect of " + original, "its effect");
    if (gave_same_value(mutant)) {
      if (!why.finding.empty())
        step.title = mutant.function.empty()
                         ? why.finding
                         : fmt::format("In {}, {}", quoted_name(mutant.function), why.finding);
      step.text = advice;
    }
    if (why.missing == Missing::sanitizer)
      step.title = fmt::format("Only a sanitizer notices if {}{}", edit, in_function(mutant));
    if (why.missing == Missing::unknown && only_frees(tokens_, branches_, mutant.span)) {
      step.kind = GapKind::memory_error;
      step.text =
          fmt::format("{}, the tests pass, and memory may leak or be freed wrongly. Test this code under a "
                      "leak check, such as `cmutate run --sanitize`.",
                      with);
    }
    const std::size_t position = add(mutant, std::move(step));
    const std::string_view condition = mutant.span.in(file_.text);
    if (forces_condition(mutant) && stayed_local(mutant) && !contains(condition, "&&") &&
        !contains(condition, "||"))
      steps_by_forced_condition_.try_emplace(mutant.span.begin, position);
  }

  using Definition = std::pair<std::string_view, std::uint32_t>;

  const FileResults& file_;
  Tokens tokens_;
  std::vector<Branch> branches_;
  LowPriorityCode low_priority_;
  /// The outermost branches in which no mutant was reached.
  std::vector<const Branch*> untaken_;
  std::set<Definition> reached_functions_;
  std::map<Definition, std::uint32_t> first_offsets_;
  std::vector<GapStep> steps_;
  std::map<std::tuple<std::string_view, std::uint32_t, std::string, std::string>, std::size_t> positions_;
  std::map<Span, std::size_t> steps_by_condition_;
  /// By where the condition begins.
  std::map<std::uint32_t, std::size_t> steps_by_forced_condition_;
};

} // namespace

std::vector<GapStep> find_steps(const FileResults& file) {
  const bool has_any = std::ranges::any_of(
      file.mutants, [](const MutantResult& each) { return is_alive(each.status.verdict); });
  return has_any ? StepFinder(file).run() : std::vector<GapStep>();
}

} // namespace cmutate
