#include "adapters/frameworks/probed_framework.hpp"

#include "engine/os/linux/probe_layout.h"
#include "engine/support/text.hpp"

namespace cmutate {

std::optional<Command> ProbedFramework::list_command(const Command& test, const Path& list_file) const {
  Command command = test;
  command.environment[CMUTATE_CASE_LIST_VARIABLE] = list_file.string();
  return command;
}

std::vector<TestCase> ProbedFramework::read_list(const ProcessResult& listing,
                                                 std::string_view list_text) const {
  if (!listing.succeeded()) return {};
  std::vector<TestCase> cases;
  for (const std::string_view line : split_lines(list_text))
    if (const std::vector<std::string_view> fields = split(line, '\t'); fields.size() == 3)
      cases.push_back({std::string(fields[0]), fields[2], line_number(fields[1])});
  return without_repeats(std::move(cases));
}

Command ProbedFramework::select(const Command& test, CaseSpan cases) const {
  std::string names = "\n";
  for (const TestCase* chosen : cases) names += chosen->name + '\n';
  Command command = test;
  command.environment[CMUTATE_CASES_VARIABLE] = std::move(names);
  return command;
}

// The probes write at once and the framework through a buffer, so the order of their lines says nothing.
CaseProgress ProbedFramework::read_progress(const ProcessResult& run, CaseSpan cases) const {
  constexpr std::string_view mark = CMUTATE_CASE_MARK;
  CaseLog log(cases);
  for (const std::string_view line : split_lines(run.output))
    if (line.starts_with(mark)) log.start(line.substr(mark.size()));
  if (run.ending != Ending::exited) return log.progress(run);
  for (const TestCase* chosen : run.succeeded() ? CaseSpan() : cases) {
    if (!reports_failure(run.output, chosen->name)) continue;
    log.start(chosen->name);
    log.fail();
    break;
  }
  log.end();
  log.finish();
  return log.progress(run);
}

} // namespace cmutate
