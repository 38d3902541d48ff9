#include "plugin/settings/reference.hpp"

#include "engine/support/text.hpp"
#include "plugin/settings/table.hpp"

#include <fmt/core.h>

namespace cmutate {
namespace {

field::Json section_schema() {
  return {{"type", field::Json::array({"object", "null"})}, {"additionalProperties", false}};
}

} // namespace

std::string settings_schema() {
  Settings defaults;
  field::Json schema = {{"$schema", "http://json-schema.org/draft-07/schema#"},
                        {"title", "CMutate settings"}};
  schema.update(section_schema());
  for (const SettingRow& row : setting_table(defaults)) {
    if (row.key.empty()) continue;
    field::Json* node = &schema;
    for (const std::string_view name : split(row.key, '.')) {
      node = &(*node)["properties"][std::string(name)];
      if (node->is_null()) *node = section_schema();
    }
    *node = {{"description", row.help}};
    node->update(row.field.schema);
    if (row.default_wording.empty()) (*node)["default"] = row.field.get();
  }
  return schema.dump(2) + "\n";
}

std::string starter_settings_file() {
  Settings defaults;
  std::string text = "# Settings for CMutate. Each is shown with its default: remove the # to change one.\n";
  std::string section;
  for (const SettingRow& row : setting_table(defaults)) {
    if (row.key.empty()) continue;
    const std::vector<std::string_view> names = split(row.key, '.');
    const std::string indent(2 * (names.size() - 1), ' ');
    const std::string parent = row.key.substr(0, row.key.size() - names.back().size());
    text += "\n";
    if (!section.starts_with(parent))
      text += fmt::format("{}{}:\n", indent.substr(2), names[names.size() - 2]);
    section = parent;
    text += fmt::format("{0}# {1}.\n{0}{2}{3}: {4}\n", indent, row.help,
                        row.key == "schema_version" ? "" : "#", names.back(), row.default_text());
  }
  return text;
}

} // namespace cmutate
