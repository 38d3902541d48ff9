#include "plugin/settings/layered_settings.hpp"

#include "engine/os/linux/host.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "plugin/settings/settings_file.hpp"
#include "plugin/settings/table.hpp"

namespace cmutate {
namespace {

bool is_negative_flag(const SettingRow& row) {
  return row.option_names.starts_with("--no-");
}

field::Json option_value(const SettingRow& row, const std::vector<std::string>& words) {
  if (row.field.form == field::OptionForm::flag) return is_negative_flag(row) ? "false" : "true";
  if (row.field.form == field::OptionForm::repeated) return words;
  return words.back();
}

} // namespace

Path settings_file_in(const Path& folder) {
  Path yml = folder / ".cmutate.yml";
  Path yaml = folder / ".cmutate.yaml";
  if (!fs::exists(fs::symlink_status(yaml))) return yml;
  std::error_code broken_link;
  if (fs::exists(fs::symlink_status(yml)) && !fs::equivalent(yml, yaml, broken_link))
    throw Error(folder.string() + " has both .cmutate.yml and .cmutate.yaml",
                "Keep the settings in one and delete the other, or choose one with --config-file.");
  return yaml;
}

std::vector<Option> setting_options() {
  Settings defaults;
  std::vector<Option> options;
  for (const SettingRow& row : setting_table(defaults)) {
    if (row.option_names.empty()) continue;
    Option& option = options.emplace_back(row.option());
    if (is_negative_flag(row)) option.help = "Do not " + to_lower(row.help.substr(0, 1)) + row.help.substr(1);
  }
  return options;
}

LayeredSettings::LayeredSettings(const Path& build_root) {
  settings_.jobs = available_cpus();
  settings_.reports_dir = build_root / "cmutate" / "reports";
}

void LayeredSettings::apply_file(const Path& file, const Path& base, Observer& observer) {
  for (const auto& [key, place] : read_settings_file(file, setting_table(settings_), base, observer))
    origins_[key] = place;
  derive_defaults();
}

void LayeredSettings::apply_options(const GivenOptions& options, const Path& base,
                                    const std::string& origin) {
  for (const SettingRow& row : setting_table(settings_)) {
    const auto given = options.find(row.option().name());
    if (given == options.end()) continue;
    assign(row, option_value(row, given->second), base, given->first);
    origins_[row.name()] = origin;
  }
  derive_defaults();
}

void LayeredSettings::derive_defaults() {
  if (!origins_.contains("thresholds.low"))
    settings_.thresholds.low = settings_.thresholds.fail_on_new ? 0 : Thresholds().low;
}

std::vector<SettingInForce> LayeredSettings::in_force() const {
  Settings copy = settings_;
  std::vector<SettingInForce> all;
  for (const SettingRow& row : setting_table(copy)) {
    const auto origin = origins_.find(row.name());
    all.push_back(
        {row.name(), value_text(row.field.get()), origin == origins_.end() ? "default" : origin->second});
  }
  return all;
}

} // namespace cmutate
