#include "adapters/cmake/preset_files.hpp"

#include "engine/support/environment.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace cmutate::cmake {
namespace {

using nlohmann::json;

/// From this version on, `${fileDir}` is the folder of the file that holds it, and not of the preset in use.
constexpr int version_with_own_file_dir = 12;

void fix_file_dir(json& value, const Path& folder) {
  if (value.is_string())
    value =
        replace_all(value.get<std::string>(), "${fileDir}", replace_all(folder.native(), "$", "${dollar}"));
  else if (value.is_structured())
    for (json& part : value) fix_file_dir(part, folder);
}

/// CMake joins these objects field by field, and takes any other whole.
bool is_joined(std::string_view place) {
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
    else if (is_joined(field) && own[key].is_object() && value.is_object())
      inherit_fields(own[key], value, field);
  }
}

class PresetFiles {
public:
  explicit PresetFiles(Path source_root) : source_root_(std::move(source_root)) {}

  std::vector<WrittenPreset> read() {
    for (const char* name : {"CMakePresets.json", "CMakeUserPresets.json"})
      if (fs::exists(source_root_ / name)) load(source_root_ / name);
    for (WrittenPreset& preset : presets_) inherit(preset);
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

  WrittenPreset* find(PresetKind kind, const std::string& name) {
    const auto found = std::ranges::find_if(
        presets_, [&](const WrittenPreset& each) { return each.kind == kind && each.name == name; });
    return found == presets_.end() ? nullptr : &*found;
  }

  /// A preset outranks its parents, and an earlier parent a later one.
  void inherit(WrittenPreset& preset) {
    if (!inheriting_.insert(&preset).second)
      throw broken_presets(preset.file, fmt::format("the preset \"{}\" inherits from itself", preset.name));
    const json parents = preset.fields.value("inherits", json::array());
    preset.fields.erase("inherits");
    for (const json& name : parents) {
      WrittenPreset* parent = name.is_string() ? find(preset.kind, name) : nullptr;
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
  std::vector<WrittenPreset> presets_;
  std::set<const WrittenPreset*> inheriting_;
};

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

} // namespace

std::vector<WrittenPreset> read_preset_files(const Path& source_root) {
  return PresetFiles(source_root).read();
}

Error broken_presets(const Path& file, std::string_view fault) {
  if (fault.starts_with("[json.")) fault.remove_prefix(fault.find("] ") + 2);
  return Error(fmt::format("cannot read the presets in {}: {}", file.string(), fault),
               "Mend it until `cmake --list-presets` works, or give `--preset none` to do without presets.");
}

std::string expand_macros(std::string_view text, const Path& source_root, const Path& file,
                          const MacroValues& own) {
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

} // namespace cmutate::cmake
