#include "adapters/frameworks/framework_list.hpp"
#include "adapters/frameworks/output.hpp"
#include "engine/os/linux/probe_layout.h"
#include "engine/support/text.hpp"

namespace cmutate {
namespace {

/// A program with a framework of its own, or none, whose test functions the single build has made skippable.
class TestFunctions final : public TestFramework {
public:
  TestFunctions()
      : TestFramework({.name = "functions", .signature = {.constant = CMUTATE_CASE_MARK, .yields_to = "*"}}) {
  }

  std::optional<std::string> single_case(const Command& /*test*/) const override { return std::nullopt; }

  std::optional<Command> list_command(const Command& test, const Path& list_file) const override {
    Command command = test;
    command.environment[CMUTATE_CASE_LIST_VARIABLE] = list_file.string();
    return command;
  }

  /// A function that runs twice, or two of one name, could not be told apart.
  std::vector<TestCase> read_list(const ProcessResult& listing, std::string_view list_text) const override {
    std::vector<TestCase> cases;
    for (const std::string_view line : split_lines(list_text))
      if (const std::vector<std::string_view> fields = split(line, '\t'); fields.size() == 3)
        cases.push_back({std::string(fields[0]), fields[2], line_number(fields[1])});
    if (!listing.succeeded() || without_repeats(cases).size() < cases.size()) cases.clear();
    return cases;
  }

  Command select(const Command& test, CaseSpan cases) const override {
    std::string names = "\n";
    for (const TestCase* chosen : cases) names += chosen->name + '\n';
    Command command = test;
    command.environment[CMUTATE_CASES_VARIABLE] = std::move(names);
    return command;
  }

  /// Only a program that dies shows which of several cases is at fault.
  CaseProgress read_progress(const ProcessResult& run, CaseSpan cases) const override {
    constexpr std::string_view mark = CMUTATE_CASE_MARK;
    CaseLog log(cases);
    for (const std::string_view line : split_lines(run.output))
      if (line.starts_with(mark)) log.start(line.substr(mark.size()));
    if (run.ending == Ending::exited) {
      log.end();
      log.finish();
    }
    return log.progress(run);
  }
};

} // namespace

void add_test_functions(TestFrameworks::List& list) {
  static const TestFunctions framework;
  list.push_back(&framework);
}

} // namespace cmutate
