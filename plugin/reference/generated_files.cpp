#include "plugin/reference/generated_files.hpp"

#include "engine/mutants/operators/catalogue.hpp"
#include "engine/support/text.hpp"
#include "plugin/settings/reference.hpp"
#include "plugin/settings/table.hpp"

#include <fmt/core.h>

namespace cmutate {
namespace {

/// Outside backticks, Markdown would take `<build>` for a tag, and `*` and `~` for emphasis.
std::string markdown_prose(std::string_view text) {
  std::vector<std::string> pieces;
  for (const std::string_view piece : split(text, '`')) {
    const bool in_code = pieces.size() % 2 == 1;
    pieces.push_back(escaped(piece, in_code ? "" : "<*~"));
  }
  return join(pieces, "`");
}

std::string prose_cell(std::string_view text) {
  return escaped(markdown_prose(text), "|");
}

std::string code_cell(std::string_view code) {
  return code.empty() ? "" : "`" + escaped(code, "|") + "`";
}

std::string operator_table(std::string_view heading, OperatorSet set) {
  std::string text =
      fmt::format("\n### {}\n\n| Name | Does | Before | After |\n|---|---|---|---|\n", heading);
  for (const Operator& each : all_operators())
    if (each.set == set)
      text += fmt::format("| `{}` | {} | {} | {} |\n", each.name, prose_cell(each.summary),
                          code_cell(each.before), code_cell(each.after));
  return text;
}

/// The generated end of docs/operators.md.
std::string operator_tables() {
  return "## The catalogue\n" + operator_table("In `light` and `full`", OperatorSet::light) +
         operator_table("In `full`", OperatorSet::full) + operator_table("Only by name", OperatorSet::named);
}

std::string option_cell(const SettingRow& row) {
  if (row.option_names.empty()) return "";
  const bool is_choice = row.field.placeholder.find('|') != std::string::npos;
  const std::string usage = row.option_names + " " + (is_choice ? "MODE" : row.field.placeholder);
  return code_cell(trim(usage));
}

/// The generated end of docs/settings.md.
std::string settings_tables() {
  Settings defaults;
  std::string keys =
      "## Keys\n\n| Key | Option of `run` | Default | Value | Meaning |\n|---|---|---|---|---|\n";
  std::string options = "## Options without a key\n\n| Option of `run` | Meaning |\n|---|---|\n";
  for (const SettingRow& row : setting_table(defaults)) {
    if (row.key.empty())
      options += fmt::format("| {} | {} |\n", option_cell(row), prose_cell(row.help));
    else
      keys += fmt::format("| `{}` | {} | `{}` | {} | {} |\n", row.key, option_cell(row), row.default_text(),
                          row.field.allowed, prose_cell(row.help));
  }
  return keys + "\n" + options;
}

std::string markdown_table(const ManualSection& section) {
  std::string table = fmt::format("\n| {} | Meaning |\n|---|---|\n", section.term_kind);
  for (const HelpEntry& entry : section.entries)
    table += fmt::format("| {} | {} |\n", code_cell(entry.term), prose_cell(entry.meaning));
  return table;
}

/// Keeps the page's text above the heading with which `end` starts, and replaces the rest with `end`.
std::string with_generated_end(const Path& page, const std::string& end) {
  const std::string text = read_file(page);
  return text.substr(0, text.find(end.substr(0, end.find('\n') + 1))) + end;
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

std::map<Path, std::string> generated_files(const Path& root) {
  return {
      {"docs/commands.md", manual_as_markdown(manual_sections(all_commands()))},
      {"docs/operators.md", with_generated_end(root / "docs/operators.md", operator_tables())},
      {"docs/settings.md", with_generated_end(root / "docs/settings.md", settings_tables())},
      {"plugin/settings/cmutate.schema.json", settings_schema()},
  };
}

} // namespace cmutate
