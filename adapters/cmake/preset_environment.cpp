#include "adapters/cmake/preset_environment.hpp"

namespace cmutate::cmake {
namespace {

std::string preset_text_in_copy(const std::string& text, const PathMap& map) {
  std::vector<std::string> items;
  for (const std::string_view item : split(text, ':')) {
    std::string mapped = map.text_to_seen(item);
    // As in `${sourceDir}/../data`, a path may leave what was copied.
    if (mapped != item && item.find("/..") != std::string_view::npos)
      mapped = map.text_to_seen(Path(item).lexically_normal().native());
    items.push_back(std::move(mapped));
  }
  return join(items, ":");
}

/// Compilers search these after the folders of their command line. An empty item is the current folder.
void add_include_folders(Compilation& compilation, const char* variable, bool is_system) {
  const auto value = compilation.compiler.environment.find(variable);
  const std::string list = value == compilation.compiler.environment.end() ? "" : value->second.value_or("");
  if (list.empty()) return;
  for (const std::string_view item : split(list, ':')) {
    const std::string folder = normal_path(item.empty() ? "." : item, compilation.directory);
    if (is_system) compilation.flags.emplace_back("-isystem");
    compilation.flags.push_back(is_system ? folder : "-I" + folder);
  }
}

} // namespace

EnvironmentChanges with_preset_environment(EnvironmentChanges own, const EnvironmentChanges& preset,
                                           const PathMap& map) {
  for (const auto& [name, value] : preset)
    own.try_emplace(name, preset_text_in_copy(value.value_or(""), map));
  return own;
}

TestPreset test_preset_in_copy(TestPreset preset, const PathMap& map) {
  preset.environment = with_preset_environment({}, preset.environment, map);
  preset.numbers = preset_text_in_copy(preset.numbers, map);
  preset.resource_file = preset_text_in_copy(preset.resource_file, map);
  for (std::string& argument : preset.test_arguments) argument = preset_text_in_copy(argument, map);
  return preset;
}

Project with_presets(Project project, const ChosenPresets& presets) {
  project.presets = presets.identity;
  for (Compilation& compilation : project.compilations) {
    compilation.compiler.environment = presets.build_environment;
    add_include_folders(compilation, "CPATH", false);
    add_include_folders(compilation,
                        compilation.language == Language::c ? "C_INCLUDE_PATH" : "CPLUS_INCLUDE_PATH", true);
  }
  return project;
}

} // namespace cmutate::cmake
