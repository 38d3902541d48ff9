#pragma once

#include "adapters/ctest/pass_rules.hpp"
#include "engine/model/preset.hpp"
#include "engine/model/project.hpp"

#include <optional>
#include <string>
#include <vector>

namespace cmutate {

struct ResourceNeed {
  std::string type;
  unsigned slots = 1;
};
using ResourceGroup = std::vector<ResourceNeed>;

/// A test and its properties, as `ctest --show-only` gives them.
struct ListedTest {
  std::string name;
  /// Empty while its program does not exist.
  std::vector<std::string> command;
  Path directory;
  std::vector<std::string> labels;
  bool disabled = false;

  std::vector<std::string> environment;
  std::vector<std::string> environment_modification;
  std::vector<std::string> required_files;

  std::vector<std::string> fixtures_setup;
  std::vector<std::string> fixtures_cleanup;
  std::vector<std::string> fixtures_required;
  /// Names of tests. CTest has added the order that fixtures imply.
  std::vector<std::string> depends;
  double cost = 0;

  std::vector<std::string> resource_locks;
  std::vector<ResourceGroup> resource_groups;
  bool run_serial = false;
  unsigned processors = 1;

  /// In seconds. A timeout of 0 means none.
  std::optional<double> timeout;
  double timeout_after_match = 0;
  PassRules rules;

  /// The command and every property that affects a run.
  std::string definition;
};

/// What `ctest` is given as `-C`; empty for nothing.
std::string tested_configuration(const Project& project, const TestPreset& preset);

/// `ctest` for that build folder, with the configuration and the preset's environment, and with CMutate's own
/// tests hidden.
Command bare_ctest_command(const Project& project, const Path& build_folder, const TestPreset& preset);

/// Ends a `ctest` command with what the preset passes on to each test.
void pass_arguments_to_tests(Command& command, const TestPreset& preset);

/// The tests that the preset chooses, with their fixtures, in the order by which CTest numbers them.
std::vector<ListedTest> list_tests(const Project& project, const Path& build_folder,
                                   const std::vector<BindMount>& mounts, const TestPreset& preset = {});

/// The same, but with each command as the project wrote it, whether or not its program exists.
std::vector<ListedTest> list_tests_as_written(const Project& project, const Path& build_folder,
                                              const std::vector<BindMount>& mounts,
                                              const TestPreset& preset = {});

/// Whether CMutate's CMake module added the test. It runs CMutate.
bool is_own_test(const ListedTest& test);

} // namespace cmutate
