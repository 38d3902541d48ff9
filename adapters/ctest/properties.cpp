#include "adapters/ctest/properties.hpp"

#include "engine/support/environment.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

#include <fmt/format.h>
#include <llvm/ADT/StringRef.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cctype>

namespace cmutate {
namespace {

/// CTest collects output line by line, and a NUL ends a line as a newline does.
std::string as_ctest_reads(const ProcessResult& result) {
  std::string text;
  text.reserve(result.output.size() + result.errors.size() + 1);
  for (const std::string* stream : {&result.output, &result.errors}) {
    for (const char byte : *stream) {
      const bool ends_line = byte == '\n' || byte == '\0';
      while (ends_line && text.ends_with('\r')) text.pop_back();
      text += ends_line ? '\n' : byte;
    }
  }
  if (!text.empty() && !text.ends_with('\n')) text += '\n';
  return text;
}

bool any_found(const PassRules::Patterns& patterns, std::string_view text) {
  return std::ranges::any_of(patterns,
                             [&](const auto& pattern) { return pattern && pattern->found_in(text); });
}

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

  /// Returns false unless the entry has the form NAME=operation:value, with a known operation.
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

Outcome PassRules::outcome(const ProcessResult& result) const {
  if (result.ending != Ending::exited) return Outcome::failed;
  const std::string text = reads_output() ? as_ctest_reads(result) : std::string();
  if (skip_code == result.code || any_found(skip, text)) return Outcome::skipped;
  const bool succeeded = (pass.empty() ? result.code == 0 : any_found(pass, text)) && !any_found(fail, text);
  return succeeded != will_fail ? Outcome::passed : Outcome::failed;
}

std::string tested_configuration(const Project& project, const TestPreset& preset) {
  return project.multi_config ? project.configuration : preset.configuration;
}

bool is_own_test(const ListedTest& test) {
  return test.name.starts_with("mutation.") && std::ranges::count(test.labels, "mutation") > 0;
}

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

Resources::Resources(const std::optional<Path>& specification) {
  if (!specification) return;
  by_type_.emplace();
  try {
    const auto document = nlohmann::json::parse(read_file(*specification), nullptr, true, true);
    for (const nlohmann::json& socket : document.at("local"))
      for (const auto& type : socket.items())
        for (const nlohmann::json& resource : type.value())
          (*by_type_)[type.key()].push_back(
              {resource.at("id").get<std::string>(), resource.value("slots", 1U)});
  } catch (const nlohmann::json::exception& error) {
    throw Error(fmt::format("{} is not a resource specification: {}", specification->string(), error.what()),
                "Correct the file, or unset CTEST_RESOURCE_SPEC_FILE.");
  }
}

std::optional<EnvironmentChanges> Resources::allocate(const std::vector<ResourceGroup>& groups) const {
  if (!by_type_) return EnvironmentChanges();
  EnvironmentChanges variables = {{"CTEST_RESOURCE_GROUP_COUNT", std::to_string(groups.size())}};
  auto unused = *by_type_;
  for (std::size_t group = 0; group < groups.size(); ++group) {
    std::map<std::string, std::vector<std::string>> shares;
    for (const ResourceNeed& need : groups[group]) {
      std::vector<Resource>& candidates = unused[need.type];
      const auto roomiest = std::ranges::max_element(candidates, {}, &Resource::slots);
      if (roomiest == candidates.end() || roomiest->slots < need.slots) return std::nullopt;
      roomiest->slots -= need.slots;
      shares[need.type].push_back(fmt::format("id:{},slots:{}", roomiest->id, need.slots));
    }
    std::vector<std::string> types;
    for (const auto& [type, share] : shares) {
      types.push_back(type);
      variables[fmt::format("CTEST_RESOURCE_GROUP_{}_{}", group, llvm::StringRef(type).upper())] =
          join(share, ";");
    }
    variables[fmt::format("CTEST_RESOURCE_GROUP_{}", group)] = join(types, ",");
  }
  return variables;
}

} // namespace cmutate
