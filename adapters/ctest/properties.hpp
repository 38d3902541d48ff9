#pragma once

#include "adapters/ctest/cmake_regex.hpp"
#include "engine/model/preset.hpp"
#include "engine/model/project.hpp"
#include "engine/model/test.hpp"

#include <map>
#include <optional>
#include <string>
#include <vector>

// A test's properties, and what CTest makes of them when it runs the test.
namespace cmutate {

/// The properties by which CTest turns a finished process into passed, failed or skipped.
struct PassRules {
  /// An invalid pattern is stored as nullopt. It still counts as a rule, and never matches.
  using Patterns = std::vector<std::optional<CMakeRegex>>;

  Patterns pass;
  Patterns fail;
  Patterns skip;
  std::optional<int> skip_code;
  bool will_fail = false;

  bool reads_output() const { return !pass.empty() || !fail.empty() || !skip.empty(); }
  /// Whether the test passes exactly when each of its cases would pass alone.
  bool hold_for_parts() const { return pass.empty() && skip.empty() && !skip_code && !will_fail; }

  Outcome outcome(const ProcessResult& result) const;
};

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
  /// True if it has a property whose effect CMutate does not know.
  bool has_unknown_property = false;

  /// The command and every property that affects a run.
  std::string definition;
};

/// What `ctest` is given as `-C`; empty for nothing.
std::string tested_configuration(const Project& project, const TestPreset& preset);

/// Whether CMutate's CMake module added the test. It runs CMutate.
bool is_own_test(const ListedTest& test);

/// A test's environment: the preset's variables, CTest's own, ENVIRONMENT, then ENVIRONMENT_MODIFICATION.
/// Nothing if a modification is invalid: CTest then fails the test without running it.
std::optional<EnvironmentChanges> test_environment(const Project& project, const ListedTest& test,
                                                   const TestPreset& preset = {});

/// What a project's resource specification file offers to tests with RESOURCE_GROUPS.
class Resources {
public:
  /// Without a file, CTest allocates nothing and runs the tests anyway.
  explicit Resources(const std::optional<Path>& specification);

  /// The variables that give a test its resources, assuming that no other test holds any. Nothing if there
  /// are too few: CTest then fails the test without running it.
  std::optional<EnvironmentChanges> allocate(const std::vector<ResourceGroup>& groups) const;

private:
  struct Resource {
    std::string id;
    unsigned slots = 1;
  };

  std::optional<std::map<std::string, std::vector<Resource>>> by_type_;
};

} // namespace cmutate
