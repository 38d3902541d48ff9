#include "engine/run/run.hpp"
#include "engine/support/printable.hpp"
#include "engine/support/text.hpp"
#include "plugin/cli/open_project.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace cmutate {
namespace {

constexpr std::size_t most_tests_shown = 8;

/// The tests that one rule gives to the mutants of one function.
struct ChosenTests {
  std::string file;
  std::string function;
  std::string rule;
  std::size_t mutants = 0;
  std::set<UnitIndex> units;
};

std::vector<ChosenTests> by_function_and_rule(const Results& results) {
  std::vector<ChosenTests> groups;
  for (const FileResults& file : results.files) {
    std::map<std::pair<std::string, std::string>, std::size_t> positions;
    for (const MutantResult& mutant : file.mutants) {
      const MutantStatus& status = mutant.status;
      if (status.verdict != Verdict::pending) continue;
      const auto [position, is_new] =
          positions.try_emplace({mutant.function, status.chosen_by}, groups.size());
      if (is_new) groups.push_back({file.path, mutant.function, status.chosen_by});
      ++groups[position->second].mutants;
      groups[position->second].units.insert(status.covered_by.begin(), status.covered_by.end());
    }
  }
  return groups;
}

std::string chosen_tests_text(const Results& results, const ChosenTests& group, bool all) {
  std::string text =
      fmt::format("{}: {}: {} for {} (rule: {})\n", printable(group.file),
                  group.function.empty() ? "(outside functions)" : printable(group.function),
                  counted(group.units.size(), "test"), counted(group.mutants, "mutant"), group.rule);
  std::size_t shown = 0;
  for (const UnitIndex unit : group.units) {
    if (!all && ++shown > most_tests_shown)
      return text + fmt::format("    and {} more; -v lists all\n", group.units.size() - most_tests_shown);
    text += "    " + printable(results.tests[unit].id) + "\n";
  }
  return text;
}

int tests_action(Invocation& invocation) {
  const OpenProject project(invocation, invocation.operands(), OpenProject::Writes::work_files);
  const Results results = list_chosen_tests(project.request(), project.tools(), invocation.observer());
  auto choices = nlohmann::ordered_json::array();
  std::string text;
  for (const ChosenTests& group : by_function_and_rule(results)) {
    std::vector<std::string> names;
    names.reserve(group.units.size());
    for (const UnitIndex unit : group.units) names.push_back(results.tests[unit].id);
    choices.push_back({{"file", group.file},
                       {"function", group.function},
                       {"rule", group.rule},
                       {"mutants", group.mutants},
                       {"tests", names}});
    text += chosen_tests_text(results, group, invocation.observer().verbosity() == Verbosity::verbose);
  }
  if (invocation.json())
    invocation.print_json({{"choices", choices}, {"warnings", results.warnings}});
  else
    invocation.print(text.empty() ? "There is nothing to mutate in this scope.\n" : text);
  return 0;
}

} // namespace

CliCommand tests_command() {
  return {.name = "tests",
          .summary = "Show the tests chosen for each function, and by which rule",
          .operands = {.usage = "[SCOPE...]", .most = Operands::unlimited},
          .option_groups = {project_options(),
                            run_options({"--subject", "--operators", "--tests", "--exclude-tests",
                                         "--targeting", "--jobs", "--wait", "--disposable-machine"})},
          .action = tests_action,
          .examples = {"cmutate tests src/cart.cpp", "cmutate tests --targeting lexical 'shop::*'"}};
}

} // namespace cmutate
