#include "adapters/cmake/presets/presets.hpp"

#include "adapters/ctest/cmake_regex.hpp"
#include "engine/support/digest.hpp"
#include "engine/support/environment.hpp"
#include "engine/support/text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <functional>
#include <set>

namespace cmutate::cmake {
namespace {

using nlohmann::json;

/// A preset with all that it inherits. Its macros are not expanded yet.
struct RawPreset {
  PresetKind kind = PresetKind::configure;
  std::string name;
  Path file;
  json fields;
};

/// Gives the value of `$space{name}`, or nothing if it knows no such macro.
using MacroValues =
    std::function<std::optional<std::string>(const std::string& space, const std::string& name)>;

Error broken_presets(const Path& file, std::string_view fault) {
  if (fault.starts_with("[json.")) fault.remove_prefix(fault.find("] ") + 2);
  return Error(
      fmt::format("cannot read the presets in {}: {}", file.string(), fault),
      "Fix the file until `cmake --list-presets` works, or give `--preset none` to do without presets.");
}

std::optional<std::string> common_macro(const std::string& space, const std::string& name,
                                        const Path& source_root, const Path& file) {
  if (space == "env" || space == "penv") return environment_variable(name.c_str());
  if (!space.empty()) return std::nullopt;
  if (name == "sourceDir") return source_root;
  if (name == "sourceParentDir") return source_root.parent_path();
  if (name == "sourceDirName") return source_root.filename();
  if (name == "fileDir") return file.parent_path();
  if (name == "hostSystemName") return "Linux";
  if (name == "dollar") return "$";
  if (name == "pathListSep") return ":";
  return std::nullopt;
}

/// Expands the macros in `text`, which comes from `file`. `own` supplies the macros that depend on a preset.
std::string expand_macros(std::string_view text, const Path& source_root, const Path& file,
                          const MacroValues& own = {}) {
  std::string done;
  for (std::size_t dollar = text.find('$'); dollar != std::string_view::npos; dollar = text.find('$')) {
    done += text.substr(0, dollar);
    text.remove_prefix(dollar + 1);
    const std::size_t open = text.find('{');
    const std::string space(text.substr(0, open));
    if (open == std::string_view::npos ||
        !(space.empty() || space == "env" || space == "penv" || space == "vendor")) {
      done += '$';
      continue;
    }
    const std::size_t close = text.find('}');
    if (close == std::string_view::npos)
      throw broken_presets(file, fmt::format("the macro ${} has no closing brace", text));
    const std::string name(text.substr(open + 1, close - open - 1));
    std::optional<std::string> value = own ? own(space, name) : std::nullopt;
    if (!value) value = common_macro(space, name, source_root, file);
    if (!value) throw broken_presets(file, fmt::format("there is no macro ${}", text.substr(0, close + 1)));
    done += *value;
    text.remove_prefix(close + 1);
  }
  return done.append(text);
}

/// From this version on, `${fileDir}` is the folder of the file that holds it, and not of the preset in use.
constexpr int version_with_own_file_dir = 12;

void fix_file_dir(json& value, const Path& folder) {
  if (value.is_string())
    value =
        replace_all(value.get<std::string>(), "${fileDir}", replace_all(folder.native(), "$", "${dollar}"));
  else if (value.is_structured())
    for (json& part : value) fix_file_dir(part, folder);
}

/// CMake merges these objects field by field when inheriting, and replaces any other whole.
bool is_merged(std::string_view place) {
  return place == "/environment" || place == "/cacheVariables" || place == "/execution" ||
         place == "/filter" || place == "/filter/include" || place == "/filter/exclude";
}

void inherit_fields(json& own, const json& parent, const std::string& place = {}) {
  for (const auto& [key, value] : parent.items()) {
    const std::string field = std::string(place).append("/").append(key);
    if (field == "/hidden" || field == "/filter/include/useUnion" ||
        (field == "/condition" && value.is_null()))
      continue;
    if (!own.contains(key))
      own[key] = value;
    else if (is_merged(field) && own[key].is_object() && value.is_object())
      inherit_fields(own[key], value, field);
  }
}

/// Reads all presets, including hidden ones, in file order. Throws if a file is broken.
class PresetFiles {
public:
  explicit PresetFiles(Path source_root) : source_root_(std::move(source_root)) {}

  std::vector<RawPreset> read() {
    for (const char* name : {"CMakePresets.json", "CMakeUserPresets.json"})
      if (fs::exists(source_root_ / name)) load(source_root_ / name);
    for (RawPreset& preset : presets_) inherit(preset);
    return std::move(presets_);
  }

private:
  void load(const Path& file) try {
    if (!loaded_.insert(fs::weakly_canonical(file)).second) return;
    json document = json::parse(read_file(file), nullptr, true, /*ignore_comments=*/true);
    if (document.value("version", 0) >= version_with_own_file_dir) fix_file_dir(document, file.parent_path());
    add(PresetKind::configure, document.value("configurePresets", json::array_t()), file);
    add(PresetKind::build, document.value("buildPresets", json::array_t()), file);
    add(PresetKind::test, document.value("testPresets", json::array_t()), file);
    for (const std::string& name : document.value("include", std::vector<std::string>())) {
      const Path included = normal_path(expand_macros(name, source_root_, file), file.parent_path());
      if (!fs::is_regular_file(included))
        throw broken_presets(file, fmt::format("it includes {}, which does not exist", included.string()));
      load(included);
    }
  } catch (const json::exception& error) {
    throw broken_presets(file, error.what());
  }

  void add(PresetKind kind, const json::array_t& list, const Path& file) {
    for (const json& fields : list) {
      const std::string name = fields.at("name");
      if (find(kind, name) != nullptr)
        throw broken_presets(file, fmt::format("there are two presets \"{}\"", name));
      presets_.push_back({kind, name, file, fields});
    }
  }

  RawPreset* find(PresetKind kind, const std::string& name) {
    const auto found = std::ranges::find_if(
        presets_, [&](const RawPreset& each) { return each.kind == kind && each.name == name; });
    return found == presets_.end() ? nullptr : &*found;
  }

  /// A preset outranks its parents, and an earlier parent a later one.
  void inherit(RawPreset& preset) {
    if (!inheriting_.insert(&preset).second)
      throw broken_presets(preset.file, fmt::format("the preset \"{}\" inherits from itself", preset.name));
    const json parents = preset.fields.value("inherits", json::array());
    preset.fields.erase("inherits");
    for (const json& name : parents) {
      RawPreset* parent = name.is_string() ? find(preset.kind, name) : nullptr;
      if (parent == nullptr)
        throw broken_presets(preset.file,
                             fmt::format("the preset \"{}\" inherits from {}, which does not exist",
                                         preset.name, name.dump()));
      inherit(*parent);
      inherit_fields(preset.fields, parent->fields);
    }
    inheriting_.erase(&preset);
  }

  Path source_root_;
  std::set<Path> loaded_;
  std::vector<RawPreset> presets_;
  std::set<const RawPreset*> inheriting_;
};

/// Expands the fields of one preset.
class PresetExpander {
public:
  /// `configure` is the preset itself, or the one that it names.
  PresetExpander(const Path& source_root, const RawPreset& written, const RawPreset& configure)
      : source_root_(source_root), raw_(written), configure_(configure), fields_(written.fields) {
    json::object_t environment = fields_.value("environment", json::object_t());
    // The configure preset's variables are inherited unexpanded, so their macros see this preset's name and
    // variables.
    if (fields_.value("inheritConfigureEnvironment", true))
      environment.merge(configure.fields.value("environment", json::object_t()));
    fields_["environment"] = environment;
  }

  /// Nothing if the preset is disabled or made for another tool.
  std::optional<Preset> expand() {
    if (!holds(fields_.value("condition", json()))) return std::nullopt;
    Preset preset{.kind = raw_.kind,
                  .name = raw_.name,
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
        value.get<std::string>(), source_root_, raw_.file,
        [this](const std::string& space, const std::string& name) { return macro(space, name); });
  }

  std::optional<std::string> macro(const std::string& space, const std::string& name) {
    if (space == "env") return variable(name);
    if (space.empty() && name == "presetName") return raw_.name;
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
      throw broken_presets(raw_.file, fmt::format("the variable {0} of the preset \"{1}\" refers to itself; "
                                                  "$penv{{{0}}} is the inherited value",
                                                  name, raw_.name));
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
    throw broken_presets(raw_.file, fmt::format("the preset \"{}\" has an invalid condition", raw_.name));
  }

  /// Translates the preset's filter to `ctest` options, so that CTest itself selects the tests.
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
      throw broken_presets(raw_.file, fmt::format("the preset \"{}\" has an invalid repeat", raw_.name));
    tests.repeat = mode->second;
    tests.most_runs = static_cast<unsigned>(count);
  }

  const Path& source_root_;
  const RawPreset& raw_;
  const RawPreset& configure_;
  json fields_;
  std::set<std::string> expanding_;
  bool is_for_vendor_ = false;
};

const RawPreset& configure_preset_of(const RawPreset& preset, const std::vector<RawPreset>& all) {
  const std::string name =
      preset.kind == PresetKind::configure ? preset.name : preset.fields.value("configurePreset", "");
  for (const RawPreset& each : all)
    if (each.kind == PresetKind::configure && each.name == name) return each;
  throw broken_presets(preset.file,
                       fmt::format("the preset \"{}\" names no configure preset that exists", preset.name));
}

} // namespace

std::vector<Preset> read_presets(const Path& source_root) {
  const std::vector<RawPreset> all = PresetFiles(source_root).read();
  std::vector<Preset> usable;
  for (const RawPreset& written : all) try {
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
