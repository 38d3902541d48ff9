#include "adapters/cmake/tools/compile_commands.hpp"

#include "adapters/cmake/file_state.hpp"
#include "adapters/cmake/launcher/protocol.hpp"
#include "engine/support/shell.hpp"

#include <llvm/Support/CommandLine.h>
#include <llvm/Support/StringSaver.h>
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

/// An object lies in CMakeFiles/<target>.dir/[<configuration>/], or in .o/<hash>/[<configuration>/].
std::pair<std::string, std::string> target_and_folder(const Path& object,
                                                      const std::map<Path, std::string>& targets_by_hash) {
  const auto end = object.end();
  const auto folder = std::adjacent_find(object.begin(), end, [&](const Path& outer, const Path& inner) {
    return (outer == "CMakeFiles" && inner.extension() == ".dir") ||
           (outer == ".o" && targets_by_hash.contains(inner));
  });
  if (std::distance(folder, end) < 3) return {};
  const Path name = *std::next(folder);
  return {*folder == ".o" ? targets_by_hash.at(name) : name.stem().native(), *std::next(folder, 2)};
}

/// A response file may name others, or itself, so `depth` limits the nesting.
void add_expanded(std::vector<std::string>& words, const std::string& word, const Path& directory,
                  const PathMap& map, int depth) {
  const Path file = word.starts_with('@') && depth > 0
                        ? map.resolve(map.to_user(normal_path(word.substr(1), directory).native()))
                        : Path();
  if (file.empty() || !fs::is_regular_file(file)) {
    words.push_back(word);
    return;
  }
  llvm::BumpPtrAllocator memory;
  llvm::StringSaver saver(memory);
  llvm::SmallVector<const char*> inner;
  llvm::cl::TokenizeGNUCommandLine(read_file(file), saver, inner);
  for (const char* each : inner) add_expanded(words, each, directory, map, depth - 1);
}

} // namespace

Path CompileCommand::precompiled_header() const {
  const auto found = std::ranges::find_if(arguments, [](const std::string& word) {
    return word.ends_with("/cmake_pch.hxx") || word.ends_with("/cmake_pch.h");
  });
  if (found != arguments.end()) return normal_path(*found, directory);
  return precompiles_header() ? Path(object).replace_extension() : Path();
}

std::vector<std::string> with_response_files(const std::vector<std::string>& words, const Path& directory,
                                             const PathMap& map) {
  constexpr int deepest = 8;
  std::vector<std::string> expanded;
  for (const std::string& word : words) add_expanded(expanded, word, directory, map, deepest);
  return expanded;
}

std::string own_response_flags(const std::vector<CompileCommand>& commands, const PathMap& map) {
  std::set<Path> files;
  for (const CompileCommand& command : commands)
    for (const std::string& word : command.arguments)
      if (word.starts_with('@')) files.insert(normal_path(word.substr(1), command.directory));
  std::string flags;
  for (const Path& file : files)
    if (!is_in_cmakes_folder(file))
      flags += map.to_user(shell_join(with_response_files({"@" + file.native()}, file.parent_path(), map)));
  return flags;
}

std::map<std::string, Path> read_short_folders(const Path& build_root) {
  const std::string listing = read_or_empty(build_root / "CMakeFiles/cmutate-short-folders");
  std::map<std::string, Path> folders;
  for (const std::string_view line : split_lines(listing))
    if (const std::vector<std::string_view> fields = split(line, '\t');
        fields.size() == 2 && Path(fields[1]).parent_path().filename() == ".o")
      folders.emplace(fields[0], fields[1]);
  return folders;
}

std::vector<CompileCommand> read_compile_commands(const Path& build_root, const std::string& configuration) {
  std::vector<CompileCommand> commands;
  const Path file = build_root / "compile_commands.json";
  if (!fs::exists(file)) return commands;
  std::map<Path, std::string> targets_by_hash;
  for (const auto& [target, folder] : read_short_folders(build_root))
    targets_by_hash[folder.filename()] = target;
  for (const auto& entry : nlohmann::json::parse(read_file(file))) {
    CompileCommand command{.directory = entry.at("directory").get<std::string>(),
                           .arguments = arguments_of(entry.at("command"))};
    command.source = normal_path(entry.at("file").get<std::string>(), command.directory);
    command.object = normal_path(launcher::option_value(command.arguments, "-o"), command.directory);
    const auto [target, folder] = target_and_folder(command.object, targets_by_hash);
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
  return is_in_cmakes_folder(file) &&
         (name.starts_with("cmake_pch.") ||
          (name.starts_with("unity_") && file.parent_path().filename() == "Unity"));
}

} // namespace cmutate::cmake
