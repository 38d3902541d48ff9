#include "plugin/reference/settings_tables.hpp"

#include "engine/support/text.hpp"
#include "plugin/reference/markdown_escapes.hpp"
#include "plugin/settings/table.hpp"

#include <fmt/core.h>

namespace cmutate {
namespace {

std::string option_cell(const SettingRow& row) {
  if (row.option_names.empty()) return "";
  const bool is_choice = row.field.placeholder.find('|') != std::string::npos;
  const std::string usage = row.option_names + " " + (is_choice ? "MODE" : row.field.placeholder);
  return code_cell(trim(usage));
}

} // namespace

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

} // namespace cmutate
