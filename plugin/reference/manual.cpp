#include "plugin/reference/manual.hpp"

#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cmutate {
namespace {

bool lists_entry(const std::vector<HelpEntry>& entries, const HelpEntry& entry) {
  return std::ranges::count(entries, entry) > 0;
}

/// An option is explained once. The options of the first command, `run`, are only named under the others.
ManualSection command_section(const CliCommand& command, const CliCommand& first) {
  ManualSection section{.title = "cmutate " + command.name,
                        .is_subsection = true,
                        .usage = usage_of(command),
                        .paragraphs = {std::string(trim(command.summary + ". " + command.details))},
                        .term_kind = "Option",
                        .examples = command.examples};
  const std::vector<HelpEntry> output_entries = help_entries(output_options());
  const std::vector<HelpEntry> project_entries = help_entries(project_options());
  const std::vector<HelpEntry> first_entries = help_entries(options_of(first));
  const std::vector<Option> options = options_of(command);
  const std::vector<HelpEntry> entries = help_entries(options);
  const bool takes_project = std::ranges::all_of(
      project_entries, [&](const HelpEntry& entry) { return lists_entry(entries, entry); });

  std::vector<std::string> borrowed;
  for (std::size_t at = 0; at < entries.size(); ++at) {
    if (lists_entry(output_entries, entries[at]) ||
        (takes_project && lists_entry(project_entries, entries[at])))
      continue;
    if (&command != &first && lists_entry(first_entries, entries[at]))
      borrowed.push_back(fmt::format("`{}`", options[at].name()));
    else
      section.entries.push_back(entries[at]);
  }

  std::vector<std::string> shared;
  if (takes_project) shared.emplace_back("the project options");
  if (&command != &first && entries == first_entries)
    shared.push_back(fmt::format("all options of `{}`", first.name));
  else if (!borrowed.empty())
    shared.push_back(fmt::format("these options of `{}`: {}", first.name, join(borrowed, ", ")));
  if (!shared.empty()) section.paragraphs.push_back(fmt::format("It takes {}.", join(shared, ", and ")));
  return section;
}

ManualSection exit_status_section() {
  return {.title = "Exit status",
          .paragraphs = {"Where several apply, the first of 2, 3, 4 and 1 wins."},
          .term_kind = "Code",
          .entries = {{"0", "Success: the thresholds are met, or the scope that you name is empty"},
                      {"1", "A score is below its threshold, no mutant could be scored, a mutant survived "
                            "`--fail-on-survivors` or is new under `--fail-on-new`, "
                            "`verify` found a difference, or the tests noticed the edit of `try`"},
                      {"2", "An error of usage, settings, build, lock or tool"},
                      {"3", "With `--strict-exit-codes`: a mutant timed out"},
                      {"4", "With `--strict-exit-codes`: a mutant had a compile or runtime error"},
                      {"128+N", "Ended by signal N"}}};
}

ManualSection environment_section() {
  return {
      .title = "Environment",
      .term_kind = "Variable",
      .entries = {{"NO_COLOR", "Switches colours off"},
                  {"CLICOLOR_FORCE", "With 1, switches colours on in a pipe too"},
                  {"XDG_CACHE_HOME", "Holds the work folder of a build folder that lies inside the sources "
                                     "(default: `~/.cache`)"},
                  {"GITHUB_STEP_SUMMARY", "The file to which the `github` reporter adds its summary"},
                  {"STRYKER_DASHBOARD_API_KEY", "The key with which the `dashboard` reporter uploads"},
                  {"CMUTATE_NO_NAMESPACES",
                   "With 1, CMutate uses no mount namespaces, as if the kernel allowed none"},
                  {"CMUTATE_CTEST", "With 1, CTest lists the mutation tests even without `-L mutation`"},
                  {"CMUTATE_MUTANT_ID", "Set for tests: the id of the active mutant"},
                  {"CMUTATE_WORKER_SLOT", "Set for tests: the worker's number, from 0"}}};
}

ManualSection files_section() {
  return {
      .title = "Files",
      .term_kind = "Path",
      .entries = {{".cmutate.yml", "The settings, at the source root; `cmutate init` writes a commented one"},
                  {".cmutate.yaml", "Another name for that file"},
                  {"<build>/cmutate/reports", "The reports, the logs and the history"},
                  {"<prefix>/share/cmutate/cmutate.schema.json", "The JSON Schema of the settings"},
                  {"<prefix>/share/doc/cmutate", "The whole manual, in Markdown"}}};
}

} // namespace

std::vector<ManualSection> manual_sections(const std::vector<CliCommand>& commands) {
  std::vector<ManualSection> sections = {
      {.title = "Description",
       .paragraphs =
           {"CMutate makes small faults (mutants) in a project's code, runs the tests that reach each "
            "one, and shows the faults that no test notices. It works in a copy, so the sources and "
            "build products stay as they are."},
       .examples = first_examples()},
      {.title = "Commands", .term_kind = "Command", .entries = help_entries(commands)}};
  for (const CliCommand& command : commands) sections.push_back(command_section(command, commands.front()));
  sections.insert(
      sections.end(),
      {{.title = "Project options", .term_kind = "Option", .entries = help_entries(project_options())},
       {.title = "Output options",
        .paragraphs = {"Every command takes these, and `--help`."},
        .term_kind = "Option",
        .entries = help_entries(output_options())},
       exit_status_section(),
       environment_section(),
       files_section()});
  return sections;
}

} // namespace cmutate
