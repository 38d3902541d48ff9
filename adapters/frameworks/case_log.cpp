#include "adapters/frameworks/case_log.hpp"

#include <algorithm>
#include <charconv>
#include <unordered_set>

namespace cmutate {

CaseLog::CaseLog(CaseSpan chosen) : started_(chosen.size(), false) {
  for (std::size_t position = 0; position < chosen.size(); ++position)
    positions_.emplace(chosen[position]->name, position);
}

bool CaseLog::start(std::string_view name) {
  const auto found = positions_.find(name);
  if (found == positions_.end()) {
    running_.reset();
    spoil();
    return false;
  }
  running_ = found->second;
  const bool first_time = !started_[found->second];
  started_[found->second] = true;
  return first_time;
}

void CaseLog::fail() {
  if (!failed_) failed_ = running_;
}

CaseProgress CaseLog::progress(const ProcessResult& run) const {
  // Where a flood of output lost its middle, the closing words of a run without failure must do: nothing
  // but a failure makes a framework leave out cases that it ran at baseline.
  const bool all_started = std::ranges::count(started_, false) == 0 || (run.truncated && run.succeeded());
  CaseProgress progress{.complete = finished_ && all_started && !spoiled_};
  if (!run.succeeded() || !finished_) progress.failed_case = failed_ ? failed_ : running_;
  return progress;
}

std::vector<TestCase> without_repeats(std::vector<TestCase> cases) {
  std::unordered_set<std::string> names;
  std::erase_if(cases, [&](const TestCase& listed) { return !names.insert(listed.name).second; });
  return cases;
}

std::uint32_t line_number(std::string_view text) {
  std::uint32_t line = 0;
  std::from_chars(text.data(), text.data() + text.size(), line);
  return line;
}

} // namespace cmutate
