#include "plugin/settings/settings_file.hpp"

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "plugin/settings/yaml_document.hpp"

#include <fmt/core.h>

namespace cmutate {
namespace {

field::Json as_written(const YAML::Node& node) {
  if (node.IsScalar()) return node.Scalar();
  if (node.IsSequence()) {
    field::Json list = field::Json::array();
    for (const YAML::Node& item : node) list.push_back(as_written(item));
    return list;
  }
  if (!node.IsMap()) return nullptr;
  std::map<std::string, field::Json> map;
  for (const auto& entry : node) map[entry.first.Scalar()] = as_written(entry.second);
  return map;
}

std::string_view last_name(std::string_view key) {
  return key.substr(key.rfind('.') + 1);
}

struct SettingsFileReader {
  const Path& file;
  const std::vector<SettingRow>& rows;
  const Path& base;
  Observer& observer;
  bool strict = false;
  std::map<std::string, std::string> places;

  void read_section(const YAML::Node& section, const std::string& prefix) {
    for (const auto& entry : section)
      read_entry(prefix + entry.first.Scalar(), entry.second, place_in(file, entry.first.Mark()));
  }

  void read_entry(const std::string& key, const YAML::Node& value, const std::string& place) {
    const auto row = std::ranges::find(rows, key, &SettingRow::key);
    if (row != rows.end() && !key.empty()) {
      if (const auto [first, is_new] = places.emplace(key, place); !is_new)
        throw Error(fmt::format("{}: duplicate key `{}`", place, key),
                    "Join it with the one at " + first->second + ".");
      assign(*row, as_written(value), base, fmt::format("{}: `{}`", place, key));
      return;
    }
    const auto member =
        std::ranges::find_if(rows, [&](const SettingRow& each) { return each.key.starts_with(key + "."); });
    if (member == rows.end())
      report_unknown(key, place);
    else if (value.IsMap())
      read_section(value, key + ".");
    else if (!value.IsNull())
      throw Error(fmt::format("{}: `{}` is a section, and takes no value", place, key),
                  fmt::format("Indent its keys below it, such as `{}`.", member->key.substr(key.size() + 1)));
  }

  /// The same name in another section, or else the key or section that is spelled most alike.
  std::vector<std::string> nearest_key(const std::string& key) const {
    std::vector<std::string> known;
    for (const SettingRow& row : rows) {
      if (row.key.empty()) continue;
      if (last_name(row.key) == last_name(key)) return {row.key};
      known.push_back(row.key);
      known.push_back(row.key.substr(0, row.key.rfind('.')));
    }
    return near_matches(key, known, 1);
  }

  void report_unknown(const std::string& key, const std::string& place) const {
    const std::string cause = fmt::format("{}: unknown key `{}`", place, key);
    const std::string cure = suggesting(nearest_key(key), "`cmutate doctor` lists the settings.", "`");
    if (strict) throw Error(cause, cure);
    observer.warn(cause + ". " + cure);
  }
};

} // namespace

std::map<std::string, std::string> read_settings_file(const Path& file, const std::vector<SettingRow>& rows,
                                                      const Path& base, Observer& observer) {
  const YAML::Node document = read_yaml_document(file);
  if (document.IsNull()) return {};
  if (!document.IsMap())
    throw Error(fmt::format("{}: expected keys with values", place_in(file, document.Mark())),
                "Write each setting as `key: value`, with a space after the colon.");
  SettingsFileReader reader{file, rows, base, observer, document["schema_version"].IsDefined()};
  reader.read_section(document, "");
  return reader.places;
}

} // namespace cmutate
