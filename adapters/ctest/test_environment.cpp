#include "adapters/ctest/test_environment.hpp"

#include "engine/support/environment.hpp"

#include <algorithm>
#include <array>

namespace cmutate {
namespace {

struct Joining {
  std::string_view operation;
  std::string_view separator;
  bool at_front;
};

constexpr std::array joinings = {
    Joining{"string_append", "", false},      Joining{"string_prepend", "", true},
    Joining{"path_list_append", ":", false},  Joining{"path_list_prepend", ":", true},
    Joining{"cmake_list_append", ";", false}, Joining{"cmake_list_prepend", ";", true},
};

/// Modifications, kept apart from the environment that they start from and that `reset` returns to.
class Modifications {
public:
  explicit Modifications(const EnvironmentChanges& base) : base_(base) {}

  /// Tells whether the entry has the form NAME=operation:value, with a known operation.
  bool apply(const std::string& entry) {
    const std::size_t equals = entry.find('=');
    const std::size_t colon = entry.find(':', equals);
    if (colon == std::string::npos) return false;
    const std::string name = entry.substr(0, equals);
    const std::string operation = entry.substr(equals + 1, colon - equals - 1);
    const std::string value = entry.substr(colon + 1);

    if (operation == "reset")
      changes_.erase(name);
    else if (operation == "unset")
      changes_[name] = std::nullopt;
    else if (operation == "set")
      changes_[name] = value;
    else
      return join_to(name, operation, value);
    return true;
  }

  EnvironmentChanges result() const {
    EnvironmentChanges all = changes_;
    all.insert(base_.begin(), base_.end());
    return all;
  }

private:
  bool join_to(const std::string& name, std::string_view operation, const std::string& value) {
    const auto* joining = std::ranges::find(joinings, operation, &Joining::operation);
    if (joining == joinings.end()) return false;
    const std::string old = value_of(name);
    const std::string separator(old.empty() ? "" : joining->separator);
    changes_[name] = joining->at_front ? value + separator + old : old + separator + value;
    return true;
  }

  std::string value_of(const std::string& name) const {
    for (const EnvironmentChanges* layer : {&changes_, &base_})
      if (const auto found = layer->find(name); found != layer->end()) return found->second.value_or("");
    return environment_variable(name.c_str());
  }

  const EnvironmentChanges& base_;
  EnvironmentChanges changes_;
};

} // namespace

std::optional<EnvironmentChanges> test_environment(const Project& project, const ListedTest& test,
                                                   const TestPreset& preset) {
  EnvironmentChanges base = preset.environment;
  if (preset.interactive) base["CTEST_INTERACTIVE_DEBUG_MODE"] = "1";
  if (const std::string configuration = tested_configuration(project, preset); !configuration.empty())
    base["CMAKE_CONFIG_TYPE"] = configuration;
  for (const std::string& entry : test.environment) {
    const std::size_t equals = entry.find('=');
    base[entry.substr(0, equals)] =
        equals == std::string::npos ? std::nullopt : std::optional(entry.substr(equals + 1));
  }

  Modifications modifications(base);
  for (const std::string& entry : test.environment_modification)
    if (!modifications.apply(entry)) return std::nullopt;
  return modifications.result();
}

} // namespace cmutate
