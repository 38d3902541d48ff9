#pragma once

#include "engine/model/settings.hpp"
#include "engine/ports/observer.hpp"
#include "plugin/settings/option.hpp"

#include <map>
#include <string>
#include <vector>

namespace cmutate {

/// The folder's `.cmutate.yaml` if it has one, else its `.cmutate.yml`, which need not exist. Throws if both
/// exist and are different files.
Path settings_file_in(const Path& folder);

/// The options that set settings.
std::vector<Option> setting_options();

struct SettingInForce {
  /// The setting's key in the file, or else its option.
  std::string name;
  /// As JSON.
  std::string value;
  /// "default", "file:line", or what `apply_options` was told.
  std::string origin;
};

/// Settings, built up from the defaults by layers. A later layer replaces a value, also a list, as a whole.
class LayeredSettings {
public:
  explicit LayeredSettings(const Path& build_root);

  /// Relative paths start at `base`. Unknown keys are warnings, unless the file gives `schema_version`.
  void apply_file(const Path& file, const Path& base, Observer& observer);

  /// Ignores options that are not settings.
  void apply_options(const GivenOptions& options, const Path& base, const std::string& origin);

  const Settings& settings() const { return settings_; }
  std::vector<SettingInForce> in_force() const;

private:
  /// Sets the defaults that depend on other settings.
  void derive_defaults();

  Settings settings_;
  std::map<std::string, std::string> origins_;
};

} // namespace cmutate
