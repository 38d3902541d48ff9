#pragma once

#include "engine/model/settings.hpp"

#include <span>

namespace cmutate {

/// What the user asked a run to do.
struct Request {
  Settings settings;
  /// The settings of each declared subject, by its name.
  std::map<std::string, Settings> subject_settings;
  /// Paths in the scope are relative to this folder.
  Path current_folder;

  /// The subject's settings. Any other name, such as an empty one, gives the run's.
  const Settings& settings_of(const std::string& subject) const;
  std::vector<std::string> declared_among(std::vector<std::string> subjects) const;
  /// The names whose settings apply to a mutant of these subjects: the declared ones among them, or else the
  /// empty name. The first one decides where they disagree.
  std::vector<std::string> owners_of(const std::vector<std::string>& subjects) const;
  const Settings& settings_for(const std::vector<std::string>& subjects) const {
    return settings_of(owners_of(subjects).front());
  }
  /// True if the run or one of the subjects does.
  bool fails_on_new() const;
  /// The test filter of each owner.
  std::vector<TestFilter> filters_for(const std::vector<std::string>& subjects) const;
};

/// A filter that chooses at least every test that any of these chooses. `filters` must not be empty.
TestFilter widest_filter(std::span<const TestFilter> filters);

} // namespace cmutate
