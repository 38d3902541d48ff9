#include "engine/execution/canary.hpp"

#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cmutate {
namespace {

/// A test may well expect a crash at one place, but not at this many.
constexpr std::size_t most_traps = 12;

[[noreturn]] void refuse(std::string_view what, const Ruling& ruling, const std::string& cure) {
  const Judgement& judgement = ruling.judgement;
  throw Error(fmt::format("the canary failed, so no verdict could be trusted: {} came out as `{}`{}{}\n{}",
                          what, name_of(judgement.verdict), judgement.reason.empty() ? "" : ", because ",
                          judgement.reason, last_lines(ruling.log, 20)),
              cure + " --no-canary runs regardless.");
}

/// A copy that runs its cheapest units alone.
Candidate cheap_copy(const Judge& judge, const Candidate& candidate) {
  Candidate copy = candidate;
  copy.choice.to_run =
      judge.planner().plan(judge.standings().able_to_kill(candidate.choice.to_run), {}).front();
  return copy;
}

void expect_survival(const Ruling& ruling) {
  if (ruling.judgement.verdict != Verdict::survived)
    refuse("a change that does nothing", ruling,
           "Tests must pass whenever the code is unchanged. If they are slow, raise --timeout.");
}

void check_switches(Judge& judge, const std::vector<const Candidate*>& runnable) {
  Candidate harmless = cheap_copy(judge, *runnable.front());
  harmless.switched =
      SwitchSlots{.mutant = CMUTATE_MOST_PROBES, .gate = harmless.switched.value_or(SwitchSlots()).gate};
  expect_survival(judge.as_canary(harmless, false));

  // Without an exact map, a candidate's tests need not reach it.
  std::vector<const Candidate*> reached;
  std::ranges::copy_if(runnable, std::back_inserter(reached),
                       [&](auto* each) { return judge.reaches(*each); });
  if (reached.empty()) return;
  Ruling ruling;
  const std::size_t stride = (reached.size() + most_traps - 1) / most_traps;
  for (std::size_t index = 0; index < reached.size(); index += stride) {
    ruling = judge.as_canary(*reached[index], true);
    if (is_detected(ruling.judgement.verdict)) return;
  }
  refuse("a crash in code that the tests run", ruling,
         "Check that the tests can fail at all: a script may be dropping its program's exit code.");
}

void check_edits(Judge& judge, const Candidate& candidate, bool only_lane, const EditRules& rules) {
  const auto end = static_cast<std::uint32_t>(candidate.file->text.size());
  Mutant edit{
      .id = "canary", .span = {end, end}, .replacement = "\n#include \"cmutate canary: no such file\"\n"};
  Candidate copy = cheap_copy(judge, candidate);
  copy.mutant = &edit;
  copy.edit_targets.clear(); // its own subject's tests need not be built from its file
  const Ruling ruling = judge.by_edit(0, copy, rules);
  if (ruling.judgement.verdict != Verdict::compile_error)
    refuse(fmt::format("an edit that breaks {}", candidate.file->path.string()), ruling,
           "The build does not seem to compile that file from the project's copy, or to notice that it "
           "changed.");
  if (!only_lane) return;
  edit.replacement = "\n";
  expect_survival(judge.by_edit(0, copy, rules));
}

} // namespace

void check_canaries(Judge& judge, std::span<const Candidate> candidates, const EditRules& rules) {
  std::vector<const Candidate*> switched;
  const Candidate* edited = nullptr;
  for (const Candidate& candidate : candidates) {
    if (judge.standings().able_to_kill(candidate.choice.to_run).empty()) continue;
    if (candidate.switched)
      switched.push_back(&candidate);
    else if (edited == nullptr)
      edited = &candidate;
  }
  if (!switched.empty()) check_switches(judge, switched);
  if (edited != nullptr) check_edits(judge, *edited, switched.empty(), rules);
}

} // namespace cmutate
