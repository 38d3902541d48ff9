#include "adapters/cmake/presets.hpp"

#include "engine/support/digest.hpp"
#include "engine/support/environment.hpp"

#include <nlohmann/json.hpp>

#include <map>
#include <regex>
#include <set>

namespace cmutate::cmake {
namespace {

using nlohmann::json;

class PresetFiles {
public:
  PresetFiles(Path source_root, std::string name)
      : source_root_(std::move(source_root)), name_(std::move(name)) {
    load(source_root_ / "CMakeUserPresets.json");
    load(source_root_ / "CMakePresets.json");
    inherit(name_);
  }

  Preset result() const {
    Preset preset{.digest = digest_of(merged_.dump())};
    if (merged_.contains("binaryDir"))
      preset.binary_dir = normal_path(expand(merged_["binaryDir"]), source_root_);
    return preset;
  }

private:
  void load(const Path& file) {
    if (!fs::is_regular_file(file) || !loaded_.insert(file).second) return;
    const json document = json::parse(read_file(file), nullptr, true, /*ignore_comments=*/true);
    for (json preset : document.value("configurePresets", json::array())) {
      preset["fileDir"] = file.parent_path().string();
      presets_.emplace(preset.at("name"), preset);
    }
    for (const json& included : document.value("include", json::array()))
      load(normal_path(expand(included), file.parent_path()));
  }

  /// A preset outranks its parents, and an earlier parent a later one.
  void inherit(const std::string& name) {
    auto found = presets_.extract(name);
    if (found.empty()) return;
    for (const auto& [key, value] : found.mapped().items()) {
      const auto [kept, is_new] = merged_.emplace(key, value);
      if (!is_new && kept->is_object() && value.is_object()) kept->insert(value.begin(), value.end());
    }
    for (const json& parent : found.mapped().value("inherits", json::array())) inherit(parent);
  }

  std::string macro_value(const std::string& space, const std::string& name, int depth) const {
    const json own = merged_.value("environment", json::object()).value(name, json());
    if (space == "env" && own.is_string()) return expand(own, depth + 1);
    if (!space.empty()) return environment_variable(name.c_str());
    std::map<std::string, std::string> values = {{"sourceDir", source_root_},
                                                 {"sourceParentDir", source_root_.parent_path()},
                                                 {"sourceDirName", source_root_.filename()},
                                                 {"presetName", name_},
                                                 {"generator", merged_.value("generator", "")},
                                                 {"fileDir", merged_.value("fileDir", "")},
                                                 {"hostSystemName", "Linux"},
                                                 {"dollar", "$"},
                                                 {"pathListSep", ":"}};
    return values[name];
  }

  std::string expand(std::string text, int depth = 0) const {
    constexpr int deepest = 16; // variables that refer to each other in a circle
    const std::regex macro(R"(\$(env|penv|)\{([^}]*)\})");
    std::string done;
    for (std::smatch match; depth < deepest && std::regex_search(text, match, macro); text = match.suffix())
      done += match.prefix().str() + macro_value(match[1], match[2], depth);
    return done + text;
  }

  Path source_root_;
  std::string name_;
  std::set<Path> loaded_;
  std::map<std::string, json> presets_;
  json merged_ = json::object();
};

} // namespace

Preset read_preset(const Path& source_root, const std::string& name) {
  try {
    return PresetFiles(source_root, name).result();
  } catch (const json::exception&) {
    return {};
  }
}

} // namespace cmutate::cmake
