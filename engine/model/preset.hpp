#pragma once

#include "engine/model/command.hpp"

#include <optional>
#include <string>
#include <vector>

namespace cmutate {

/// When the test driver runs a test again. Its last run decides.
enum class Repeat { never, until_fail, until_pass, after_timeout };

/// What the user's presets change about running tests. The default value changes nothing.
struct TestPreset {
  /// Empty if there is no test preset. The environment may still be a configure preset's.
  std::string name;
  EnvironmentChanges environment;
  /// The configuration to test; it can choose tests in a single-config build too.
  std::string configuration;
  /// The driver's options that choose tests by name and label.
  std::vector<std::string> filter;
  /// Chooses tests by their numbers: a range, or a file that holds one.
  std::string numbers;
  /// The driver's options that keep fixtures from being added.
  std::vector<std::string> fixture_filter;
  /// Added after each test's own arguments.
  std::vector<std::string> test_arguments;
  /// In seconds, for tests that have no limit of their own.
  std::optional<double> timeout;
  Path resource_file;
  bool interactive = true;
  Repeat repeat = Repeat::never;
  unsigned most_runs = 1;
  bool operator==(const TestPreset&) const = default;
};

/// A preset's environment as a part of a cache key. The inherited part of a search path such as PATH is
/// left out: it differs from shell to shell, and is not tracked without a preset either.
std::string environment_key(const EnvironmentChanges& environment);

} // namespace cmutate
