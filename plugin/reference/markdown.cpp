#include "engine/support/text.hpp"
#include "plugin/reference/manual.hpp"
#include "plugin/reference/markdown_escapes.hpp"

#include <fmt/core.h>

namespace cmutate {
namespace {

std::string markdown_table(const ManualSection& section) {
  std::string table = fmt::format("\n| {} | Meaning |\n|---|---|\n", section.term_kind);
  for (const HelpEntry& entry : section.entries)
    table += fmt::format("| {} | {} |\n", code_cell(entry.term), prose_cell(entry.meaning));
  return table;
}

} // namespace

std::string manual_as_markdown(const std::vector<ManualSection>& sections) {
  std::string page =
      "# The command line\n\n"
      "<!-- This page comes from the commands in plugin/cli: build the target update-references. -->\n";
  for (const ManualSection& section : sections) {
    page += fmt::format("\n{} {}\n", section.is_subsection ? "###" : "##", section.title);
    if (!section.usage.empty()) page += fmt::format("\n`{}`\n", section.usage);
    for (const std::string& paragraph : section.paragraphs)
      page += fmt::format("\n{}\n", markdown_prose(paragraph));
    if (!section.entries.empty()) page += markdown_table(section);
    if (!section.examples.empty()) page += fmt::format("\n```sh\n{}\n```\n", join(section.examples, "\n"));
  }
  return page;
}

} // namespace cmutate
