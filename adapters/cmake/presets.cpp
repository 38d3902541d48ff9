#include "adapters/cmake/presets.hpp"

#include "adapters/cmake/preset_files.hpp"
#include "adapters/ctest/cmake_regex.hpp"
#include "engine/support/digest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace cmutate::cmake {
namespace {

using nlohmann::json;

/// Expands the fields of one preset.
class PresetExpander {
public:
  /// `configure` is the preset itself, or the one that it names.
  PresetExpander(const Path& source_root, const WrittenPreset& written, const WrittenPreset& configure)
      : source_root_(source_root), written_(written), configure_(configure), fields_(written.fields) {
    json::object_t environment = fields_.value("environment", json::object_t());
    // It comes as it is written, so its macros see this preset's name and variables.
    if (fields_.value("inheritConfigureEnvironment", true))
      environment.merge(configure.fields.value("environment", json::object_t()));
    fields_["environment"] = environment;
  }

  /// Nothing if it cannot be used.
  std::optional<Preset> expand() {
    if (!holds(fields_.value("condition", json()))) return std::nullopt;
    Preset preset{.kind = written_.kind,
                  .name = written_.name,
                  .configure_preset = configure_.name,
                  .digest = digest_of(fields_.dump(-1, ' ', false, json::error_handler_t::replace)),
                  .generator = configure_.fields.value("generator", ""),
                  .configuration = fields_.value("configuration", "")};
    for (const auto& [name, value] : fields_.at("environment").items())
      if (!value.is_null()) preset.environment[name] = variable(name);
    if (fields_.contains("binaryDir"))
      preset.binary_dir = normal_path(text(fields_.at("binaryDir")), source_root_);
    for (const auto& [name, given] : fields_.value("cacheVariables", json::object_t())) {
      const json& value = given.is_object() ? given.at("value") : given;
      if (value.is_boolean())
        preset.cache_variables[name] = value ? "TRUE" : "FALSE";
      else if (!value.is_null())
        preset.cache_variables[name] = text(value);
    }
    if (preset.kind == PresetKind::test) {
      preset.tests = {
          .name = preset.name, .environment = preset.environment, .configuration = preset.configuration};
      read_filter(preset.tests);
      read_execution(preset.tests);
    }
    return is_for_vendor_ ? std::nullopt : std::optional(std::move(preset));
  }

private:
  /// Null where the preset has no such field.
  json field(const char* pointer) const {
    const json::json_pointer place(pointer);
    return fields_.contains(place) ? fields_.at(place) : json();
  }

  std::string text(const json& value) {
    if (value.is_null()) return {};
    return expand_macros(
        value.get<std::string>(), source_root_, written_.file,
        [this](const std::string& space, const std::string& name) { return macro(space, name); });
  }

  std::optional<std::string> macro(const std::string& space, const std::string& name) {
    if (space == "env") return variable(name);
    if (space.empty() && name == "presetName") return written_.name;
    if (space.empty() && name == "generator") return configure_.fields.value("generator", "");
    if (space != "vendor") return std::nullopt;
    is_for_vendor_ = true;
    return "";
  }

  /// Nothing unless the preset sets it.
  std::optional<std::string> variable(const std::string& name) {
    const json value = fields_.at("environment").value(name, json());
    if (value.is_null()) return std::nullopt;
    if (!expanding_.insert(name).second)
      throw broken_presets(written_.file,
                           fmt::format("the variable {0} of the preset \"{1}\" refers to itself; "
                                       "$penv{{{0}}} is the inherited value",
                                       name, written_.name));
    std::string expanded = text(value);
    expanding_.erase(name);
    return expanded;
  }

  bool holds(const json& condition) {
    if (!condition.is_object()) return condition.is_null() || condition.get<bool>();
    const std::string type = condition.at("type");
    const auto part = [&](const char* name) { return text(condition.at(name)); };
    const auto each_holds = [this](const json& each) { return holds(each); };
    if (type == "const") return condition.at("value");
    if (type == "not") return !holds(condition.at("condition"));
    if (type == "anyOf") return std::ranges::any_of(condition.at("conditions"), each_holds);
    if (type == "allOf") return std::ranges::all_of(condition.at("conditions"), each_holds);
    const bool wanted = !type.starts_with("not");
    if (type == "equals" || type == "notEquals") return (part("lhs") == part("rhs")) == wanted;
    if (type == "inList" || type == "notInList")
      return std::ranges::any_of(condition.at("list"),
                                 [&](const json& item) { return text(item) == part("string"); }) == wanted;
    if (type == "matches" || type == "notMatches")
      if (const std::optional<CMakeRegex> regex = CMakeRegex::compile(part("regex")))
        return regex->found_in(part("string")) == wanted;
    throw broken_presets(written_.file,
                         fmt::format("the preset \"{}\" has an invalid condition", written_.name));
  }

  /// Turns it into CTest's options, so that CTest itself does the choosing.
  void read_filter(TestPreset& tests) {
    const auto add = [&](std::vector<std::string>& options, const char* option, const char* pointer) {
      if (const std::string value = text(field(pointer)); !value.empty())
        options.insert(options.end(), {option, value});
    };
    add(tests.filter, "-R", "/filter/include/name");
    add(tests.filter, "-L", "/filter/include/label");
    add(tests.filter, "-E", "/filter/exclude/name");
    add(tests.filter, "-LE", "/filter/exclude/label");
    if (field("/filter/include/useUnion") == true) tests.filter.insert(tests.filter.end(), {"-U", "ON"});
    add(tests.fixture_filter, "-FA", "/filter/exclude/fixtures/any");
    add(tests.fixture_filter, "-FS", "/filter/exclude/fixtures/setup");
    add(tests.fixture_filter, "-FC", "/filter/exclude/fixtures/cleanup");

    const json index = field("/filter/include/index");
    if (!index.is_object()) {
      tests.numbers = text(index);
      return;
    }
    for (const char* part : {"start", "end", "stride"})
      tests.numbers += (index.contains(part) ? std::to_string(index.at(part).get<int>()) : "") + ",";
    tests.numbers += fmt::format("{}", fmt::join(index.value("specificTests", std::vector<int>()), ","));
  }

  void read_execution(TestPreset& tests) {
    constexpr std::string_view timeout_entry = "TimeOut=";
    for (const json& written : field("/overwriteConfigurationFile"))
      if (const std::string entry = text(written); entry.starts_with(timeout_entry))
        tests.timeout = std::strtod(entry.c_str() + timeout_entry.size(), nullptr);
    const json execution = fields_.value("execution", json::object());
    if (const double seconds = execution.value("timeout", 0.0); seconds > 0) tests.timeout = seconds;
    tests.resource_file = text(field("/execution/resourceSpecFile"));
    tests.interactive = execution.value("interactiveDebugging", true);
    for (const json& argument : field("/execution/testPassthroughArguments"))
      tests.test_arguments.push_back(text(argument));
    if (!execution.contains("repeat")) return;

    static const std::map<std::string, Repeat> modes = {{"until-fail", Repeat::until_fail},
                                                        {"until-pass", Repeat::until_pass},
                                                        {"after-timeout", Repeat::after_timeout}};
    const auto mode = modes.find(execution.at("repeat").at("mode"));
    const int count = execution.at("repeat").at("count");
    if (mode == modes.end() || count < 1)
      throw broken_presets(written_.file,
                           fmt::format("the preset \"{}\" has an invalid repeat", written_.name));
    tests.repeat = mode->second;
    tests.most_runs = static_cast<unsigned>(count);
  }

  const Path& source_root_;
  const WrittenPreset& written_;
  const WrittenPreset& configure_;
  json fields_;
  std::set<std::string> expanding_;
  bool is_for_vendor_ = false;
};

const WrittenPreset& configure_preset_of(const WrittenPreset& preset, const std::vector<WrittenPreset>& all) {
  const std::string name =
      preset.kind == PresetKind::configure ? preset.name : preset.fields.value("configurePreset", "");
  for (const WrittenPreset& each : all)
    if (each.kind == PresetKind::configure && each.name == name) return each;
  throw broken_presets(preset.file,
                       fmt::format("the preset \"{}\" names no configure preset that exists", preset.name));
}

} // namespace

std::vector<Preset> read_presets(const Path& source_root) {
  const std::vector<WrittenPreset> all = read_preset_files(source_root);
  std::vector<Preset> usable;
  for (const WrittenPreset& written : all) try {
      if (written.fields.value("hidden", false)) continue;
      if (auto preset = PresetExpander(source_root, written, configure_preset_of(written, all)).expand())
        usable.push_back(std::move(*preset));
    } catch (const json::exception& error) {
      throw broken_presets(written.file, fmt::format("{}, in the preset \"{}\"", error.what(), written.name));
    }
  std::set<std::string> configurable;
  for (const Preset& preset : usable)
    if (preset.kind == PresetKind::configure) configurable.insert(preset.name);
  std::erase_if(usable,
                [&](const Preset& preset) { return !configurable.contains(preset.configure_preset); });
  return usable;
}

const Preset* find_preset(const std::vector<Preset>& presets, PresetKind kind, std::string_view name) {
  const auto found = std::ranges::find_if(
      presets, [&](const Preset& each) { return each.kind == kind && each.name == name; });
  return found == presets.end() ? nullptr : &*found;
}

} // namespace cmutate::cmake
