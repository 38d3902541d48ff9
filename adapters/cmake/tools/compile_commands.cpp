#include "adapters/cmake/tools/compile_commands.hpp"

#include "adapters/cmake/launcher/protocol.hpp"
#include "engine/support/shell.hpp"

#include <nlohmann/json.hpp>

namespace cmutate::cmake {
namespace {

std::vector<std::string> arguments_of(const std::string& command) {
  // The text is escaped for the build tool as well as for the shell.
  std::vector<std::string> words =
      launcher::essential_arguments(shell_split(replace_all(command, "$$", "$")));
  const auto scan =
      std::ranges::find_if(words, [](const std::string& word) { return word.ends_with(".modmap"); });
  if (scan == words.end()) return words;
  // Clang gets one word. GCC gets -fmodules-ts -fmodule-mapper=... -fdeps-format=... -x c++.
  words.erase(scan->starts_with('@') ? scan : std::prev(scan), std::find(scan, words.end(), "-o"));
  return words;
}

/// An object lies in CMakeFiles/<target>.dir/[<configuration>/].
std::pair<std::string, std::string> target_and_folder(const Path& object) {
  const auto end = object.end();
  const auto folder = std::adjacent_find(object.begin(), end, [](const Path& outer, const Path& inner) {
    return outer == "CMakeFiles" && inner.extension() == ".dir";
  });
  if (std::distance(folder, end) < 3) return {};
  return {std::next(folder)->stem(), *std::next(folder, 2)};
}

} // namespace

Path CompileCommand::precompiled_header() const {
  if (precompiles_header()) return Path(object).replace_extension();
  const auto found = std::ranges::find_if(arguments, [](const std::string& word) {
    return word.ends_with("/cmake_pch.hxx") || word.ends_with("/cmake_pch.h");
  });
  return found == arguments.end() ? Path() : normal_path(*found, directory);
}

std::vector<CompileCommand> read_compile_commands(const Path& build_root, const std::string& configuration) {
  std::vector<CompileCommand> commands;
  const Path file = build_root / "compile_commands.json";
  if (!fs::exists(file)) return commands;
  for (const auto& entry : nlohmann::json::parse(read_file(file))) {
    CompileCommand command{.directory = entry.at("directory").get<std::string>(),
                           .arguments = arguments_of(entry.at("command"))};
    command.source = normal_path(entry.at("file").get<std::string>(), command.directory);
    command.object = normal_path(launcher::option_value(command.arguments, "-o"), command.directory);
    const auto [target, folder] = target_and_folder(command.object);
    command.target = target;
    if (configuration.empty() || folder == configuration) commands.push_back(std::move(command));
  }
  return commands;
}

std::vector<CompileCommand> read_compile_commands(const PathMap& map, const Path& build_root,
                                                  const std::string& configuration) {
  std::vector<CompileCommand> commands = read_compile_commands(map.to_copy(build_root), configuration);
  for (CompileCommand& command : commands)
    for (Path* path : {&command.directory, &command.source, &command.object}) *path = map.to_copy(*path);
  return commands;
}

bool is_include_list(const Path& file) {
  const std::string name = file.filename();
  return file.native().find("/CMakeFiles/") != std::string::npos &&
         (name.starts_with("cmake_pch.") ||
          (name.starts_with("unity_") && file.parent_path().filename() == "Unity"));
}

} // namespace cmutate::cmake
