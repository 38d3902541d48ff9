#include "adapters/cmake/user_objects.hpp"

#include "adapters/cmake/configure.hpp"
#include "engine/os/linux/tool.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

namespace cmutate::cmake {
namespace {

std::string ninja_path(const Path& path) {
  return replace_all(replace_all(replace_all(path.native(), "$", "$$"), " ", "$ "), ":", "$:");
}

// Ninja's log holds a hash of each command, and the hash differs between its versions. So Ninja itself is
// asked: in a folder with the user's logs and empty stand-ins for the objects, it would rebuild just those
// whose command has changed.
Dependencies ask_ninja(const UserBuild& build, const ConfiguredProject& configured, const PathMap& map,
                       const std::vector<CompileCommand>& commands) {
  const TemporaryFolder folder(control_folder(map.root()));
  for (const char* log : {".ninja_log", ".ninja_deps"}) {
    std::error_code missing;
    if (!fs::copy_file(build.build_root / log, folder.path() / log, missing)) return {};
  }
  std::string objects;
  for (const CompileCommand& command : commands) {
    const auto line = configured.ninja_commands.find(command.object);
    if (line == configured.ninja_commands.end() || !is_within(command.object, build.build_root)) continue;
    const Path object = command.object.lexically_relative(build.build_root);
    write_file(folder.path() / object, "");
    objects += fmt::format("build {0}: compile\n  line = {1}\n  name = {0}\n", ninja_path(object),
                           replace_all(line->second, "$", "$$"));
  }
  const auto ask = [&](std::string_view rule, std::vector<std::string> words) {
    write_file(folder.path() / "build.ninja",
               fmt::format("rule compile\n  command = $line\n  description = $name\n{}{}", rule, objects));
    words.insert(words.begin(), build.build_tool);
    Command command{.arguments = words, .directory = folder.path(), .environment = copy_environment(map)};
    command.environment["NINJA_STATUS"] = "";
    return run_tool(command, {.errors_apart = true});
  };
  // Loading the dependency log drops the records of rules without `deps`, so this must come first.
  const ProcessResult listing = ask("  deps = gcc\n", {"-t", "deps"});
  const ProcessResult changed = ask("", {"-n"});
  if (!listing.succeeded() || !changed.succeeded() || listing.truncated || changed.truncated) return {};
  Dependencies dependencies = parse_ninja_dependencies(listing.output, build.build_root);
  for (const std::string_view object : split_lines(changed.output))
    dependencies.erase(normal_path(object, build.build_root));
  return dependencies;
}

/// With Make, a target's flags.make holds its compilers and all its flags, and its objects depend on it.
bool has_current_flags(const CompileCommand& command, const PathMap& map) {
  Path folder = command.object.parent_path();
  while (folder.has_relative_path() && folder.filename() != command.target + ".dir")
    folder = folder.parent_path();
  const Path flags = folder / "flags.make";
  const auto stamp = stamp_of(flags);
  const auto object = stamp_of(command.object);
  return stamp && object && stamp->modified <= object->modified &&
         read_file(flags) == map.to_user(read_file(map.to_copy(flags)));
}

} // namespace

Dependencies objects_with_current_commands(const UserBuild& build, const ConfiguredProject& configured,
                                           const PathMap& map, const std::vector<CompileCommand>& commands) {
  std::vector<CompileCommand> originals = commands;
  for (CompileCommand& command : originals) {
    command.object = map.to_user(command.object.native());
    command.directory = map.to_user(command.directory.native());
    for (std::string& word : command.arguments) word = map.to_user(word);
  }
  Dependencies dependencies;
  if (build.generator == Generator::ninja)
    dependencies = ask_ninja(build, configured, map, originals);
  else
    for (const CompileCommand& command : originals)
      if (auto files = read_depfile(command.object, command.directory);
          files && has_current_flags(command, map))
        dependencies[command.object] = std::move(*files);
  add_precompiled_dependencies(dependencies, originals);
  return dependencies;
}

} // namespace cmutate::cmake
