#pragma once

#include "engine/model/settings.hpp"
#include "plugin/settings/field.hpp"
#include "plugin/settings/option.hpp"

namespace cmutate {

struct SettingRow {
  /// In the settings file, with dots between sections; empty if only an option sets it.
  std::string key;
  /// Empty if only the file sets it. A flag that starts with `--no-` sets false.
  std::string option_names;
  field::Field field;
  std::string help;
  /// Describes a default that depends on the machine or the project.
  std::string default_wording;

  /// The command-line option. Its help gives the field's current value as the default.
  Option option() const;
  /// The default as written in the settings file. It is read from the field's current value.
  std::string default_text() const;
  std::string name() const { return key.empty() ? Option{option_names}.name() : key; }
};

/// Every setting, bound to the members of `settings`. The file's parser, the options of `run`, the JSON
/// Schema, the starter file and the reference page all come from it.
std::vector<SettingRow> setting_table(Settings& settings);

/// Sets a row's field, or throws an `Error` that starts with `subject`: "`jobs`", "--jobs".
void assign(const SettingRow& row, const field::Json& value, const Path& base, const std::string& subject);

/// A value on one line, as JSON and so as YAML.
std::string value_text(const field::Json& value);

} // namespace cmutate
