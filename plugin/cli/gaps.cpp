#include "engine/mutants/scope/selector.hpp"
#include "engine/report/json_gaps.hpp"
#include "engine/report/terminal_gaps.hpp"
#include "engine/store/result_store.hpp"
#include "engine/support/error.hpp"
#include "plugin/cli/invocation.hpp"
#include "plugin/cli/stored_report.hpp"

#include <fmt/core.h>

#include <set>

namespace cmutate {
namespace {

/// Throws for a selector that matches nothing, since a typo must not look like "no gaps".
std::set<const MutantResult*> mutants_named(const std::vector<std::string>& scope, const Results& report,
                                            const Path& source_root) {
  const Project project{.source_root = source_root, .build_root = report.build_root};
  std::set<const MutantResult*> named;
  FileLines lines;
  for (const std::string& word : scope) {
    const Selector selector = read_selector(word, project, fs::current_path());
    bool has_match = false;
    for (const FileResults& file : report.files) {
      if (selector.path && !selector.path->matches(normal_path(file.path, source_root))) continue;
      for (const MutantResult& mutant : file.mutants) {
        const std::uint32_t line = lines.of(file).position(mutant.span.begin).line;
        if (line < selector.lines.first || line > selector.lines.last ||
            (selector.function && !selector.function->matches({.name = mutant.function})))
          continue;
        named.insert(&mutant);
        has_match = true;
      }
    }
    if (!has_match)
      throw Error(fmt::format("the report has no mutant in '{}'", word),
                  "Check the name, or mutate that code with `cmutate run`.");
  }
  return named;
}

int list_gaps(Invocation& invocation) {
  const BuildLocation location = invocation.reports_location();
  const Results report = load_results(invocation.settings(location).reports_dir);
  const std::vector<std::string>& scope = invocation.operands();
  const std::vector<Gap> gaps =
      scope.empty() ? find_gaps(report)
                    : gaps_holding(report, mutants_named(scope, report, source_root_of(report, location)));
  if (invocation.json())
    invocation.print_json({{"gaps", gaps_json(gaps)}});
  else
    invocation.print(terminal_gaps(report, gaps, SIZE_MAX, invocation.style()) + gap_count_text(gaps) +
                     ".\n");
  return 0;
}

} // namespace

CliCommand gaps_command() {
  return {
      .name = "gaps",
      .summary = "List the tests that are missing, best first",
      .operands = {.usage = "[SCOPE...]", .most = Operands::unlimited},
      .option_groups = {project_options()},
      .action = list_gaps,
      .examples = {"cmutate gaps", "cmutate gaps src/cart.cpp shop::Stock"},
      .details =
          "It reads the stored results. A SCOPE is a file, a folder, a glob, lines, a function or a class; "
          "a gap is listed if one of its mutants lies there."};
}

} // namespace cmutate
