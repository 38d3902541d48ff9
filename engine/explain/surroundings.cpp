#include "engine/explain/surroundings.hpp"

#include "engine/gaps/memory_code.hpp"
#include "engine/support/clipped.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

namespace cmutate {
namespace {

struct FileSurroundings {
  explicit FileSurroundings(const SourceFile& file) : tokens(file.text), branches(find_branches(tokens)) {
    for (const Function& function : file.functions)
      has_raw_memory.push_back(handles_raw_memory(tokens, function.whole));
  }

  /// Any value in such a function may end in a size, an index or the choice to free. Elsewhere, one more
  /// round of a loop may pass the end of an array.
  bool may_harm_only_memory(const Mutant& mutant, const Branch* branch) const {
    if (branch != nullptr && branch->is_loop && mutant.operator_name == "relational-boundary" &&
        contains(branch->body.in(tokens.text()), "["))
      return true;
    return mutant.function ? has_raw_memory[*mutant.function] : handles_raw_memory(tokens, mutant.statement);
  }

  Tokens tokens;
  std::vector<Branch> branches;
  /// By function.
  std::vector<bool> has_raw_memory;
};

/// Empty if the code suggests nothing.
std::string what_to_check(const Survivor& survivor, const Branch* branch) {
  using Kind = ValueChange::Kind;
  const ValueChange& change = survivor.recipe->value_change;
  if (branch != nullptr && branch->is_loop && survivor.mutant->span.begin >= branch->condition.end)
    return "Make the loop go round at least twice, and check what the later rounds do.";
  if (change.kind == Kind::constant_result) return "Check what is returned there.";
  if (change.kind == Kind::logical) return "Check the outcome of a case in which just one operand is true.";
  if (survivor.mutant->operator_name == "clause-constant")
    return "Check the outcome of a case that this clause alone decides.";
  if (survivor.mutant->operator_name == "relational-boundary") return "Check the outcome for equal values.";
  if (change.kind != Kind::constant_condition || branch == nullptr || branch->condition != change.expression)
    return {};
  const std::string body = quoted_code(branch->body.in(survivor.job->file->text));
  return change.number == 1
             ? fmt::format("Check that {} is skipped, in a case where running it changes the outcome.", body)
             : fmt::format("Check that {} runs, in a case where skipping it changes the outcome.", body);
}

} // namespace

void advise_from_surroundings(std::span<const Survivor> survivors, std::span<Explanation> explanations) {
  std::map<const SourceFile*, FileSurroundings> files;
  for (std::size_t index = 0; index < survivors.size(); ++index) {
    Explanation& explanation = explanations[index];
    if (explanation.spread != Spread::edit) continue;
    const Survivor& survivor = survivors[index];
    const FileSurroundings& file = files.try_emplace(survivor.job->file, *survivor.job->file).first->second;
    const Branch* branch = branch_decided_by(file.branches, survivor.mutant->span);
    if (std::string action = what_to_check(survivor, branch); !action.empty())
      explanation.action = std::move(action);
    if (!file.may_harm_only_memory(*survivor.mutant, branch)) continue;
    explanation.missing = Missing::unknown;
    explanation.action += " If only memory is harmed, `--sanitize` finds it.";
  }
}

} // namespace cmutate
