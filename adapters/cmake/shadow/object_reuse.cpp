#include "adapters/cmake/shadow/object_reuse.hpp"

#include "adapters/cmake/copy/tree_copy.hpp"
#include "adapters/cmake/launcher/protocol.hpp"
#include "adapters/cmake/tools/build_tool.hpp"
#include "adapters/cmake/tools/configure.hpp"
#include "engine/os/linux/tool.hpp"
#include "engine/support/digest.hpp"
#include "engine/support/glob.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

namespace cmutate::cmake {
namespace {

std::string ninja_path(const Path& path) {
  return replace_all(replace_all(replace_all(path.native(), "$", "$$"), " ", "$ "), ":", "$:");
}

// Ninja's log holds a hash of each command, but the hash function differs between versions. So ask Ninja
// itself: given the user's logs and empty placeholder objects, a dry run lists exactly the objects whose
// command has changed.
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
  while (folder.has_relative_path() && folder.filename() != command.target + ".dir" &&
         folder.parent_path().filename() != ".o")
    folder = folder.parent_path();
  const Path flags = folder / "flags.make";
  const auto stamp = stamp_of(flags);
  const auto object = stamp_of(command.object);
  return stamp && object && stamp->modified <= object->modified &&
         read_file(flags) == map.to_user(read_file(map.to_copy(flags)));
}

/// The user's objects that were built by today's command, with their dependencies. Runs nothing in the user's
/// build folder. `commands` are the copy's.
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

/// Whether the object is all that the command writes, and holds no path but those of its sources.
bool is_relocatable(const CompileCommand& command, const PathMap& map) {
  const auto starts_with_any = [](const std::string& word, std::initializer_list<std::string_view> starts) {
    return std::ranges::any_of(starts, [&](std::string_view start) { return word.starts_with(start); });
  };
  const auto is_obstacle = [&](const std::string& word) {
    if (starts_with_any(word, {"@", "--coverage", "-coverage", "-fprofile", "-ftest-coverage",
                               "-gsplit-dwarf", "-save-temps", "-fmodule", "-fplugin",
                               "-fsanitize-ignorelist", "-fsanitize-blacklist", "-MMD"}))
      return true;
    return word.find(map.root().native()) != std::string::npos &&
           !starts_with_any(word, {"/", "-I", "-isystem", "-iquote", "-ffile-prefix-map",
                                   "-fmacro-prefix-map", "-fdebug-prefix-map"});
  };
  return !command.precompiles_header() && std::ranges::none_of(command.arguments, is_obstacle);
}

std::string depfile_word(const Path& file) {
  return replace_all(replace_all(replace_all(file.native(), "$", "$$"), " ", "\\ "), "#", "\\#");
}

class OfferWriter {
public:
  OfferWriter(const PathMap& map, const CopyMounts& mounts, const TestFrameworks& frameworks)
      : map_(map), mounts_(mounts), frameworks_(frameworks) {}

  std::optional<launcher::ReusableObject> offer_for(const CompileCommand& command, const Path& object,
                                                    const std::vector<std::string>& files) {
    const auto stamp = stamp_of(object);
    if (!stamp || stamp->size == 0 || files.empty() || !is_relocatable(command, map_)) return std::nullopt;
    launcher::ReusableObject offer{mounts_.original(object), stamp->modified, command.arguments};
    for (const std::string& file : files) {
      const Input& input = examine(file);
      if (!input.allows_reuse || input.time >= stamp->modified) return std::nullopt;
      offer.depfile_text += input.depfile_entry;
      if (input.copy.empty()) continue;
      offer.originals.push_back(input.original);
      offer.copies.push_back(input.copy);
    }
    offer.depfile_text += "\n";
    return offer;
  }

private:
  struct Input {
    bool allows_reuse = false;
    std::int64_t time = 0;
    /// Both are set if the launcher must compare the two files.
    Path original;
    Path copy;
    std::string depfile_entry;
  };

  const Input& examine(const std::string& name) {
    const auto [entry, is_new] = inputs_.try_emplace(name);
    Input& input = entry->second;
    if (!is_new) return input;
    const Path file = name;
    const auto stamp = stamp_of(file);
    if (!stamp) return input;
    const Path copy = map_.to_copy(file);
    const Path seen = map_.to_seen(file);
    Path original = mounts_.original(file);
    input = {.allows_reuse = true, .time = stamp->modified, .depfile_entry = " \\\n " + depfile_word(seen)};
    // In a mounted copy, a link from outside also leads into the copy, and the paths in the user's object are
    // right for the copy too.
    if (copy == file && (!map_.mounted() || original == real_path(file))) {
      input.allows_reuse = map_.mounted() || file.native().find("ApprovalTests") == std::string::npos;
    } else if (file.extension() == ".pch" || file.extension() == ".gch") {
      input.allows_reuse = is_include_list(file); // what went into CMake's own is listed too
    } else if (is_include_list(file)) {
      input.allows_reuse = fs::exists(copy) && read_file(file) == map_.to_user(read_file(copy));
    } else {
      input.allows_reuse = map_.mounted() || !may_use_own_path(file, read_file(file), frameworks_);
      input.original = std::move(original);
      input.copy = seen;
    }
    return input;
  }

  const PathMap& map_;
  const CopyMounts& mounts_;
  const TestFrameworks& frameworks_;
  std::unordered_map<std::string, Input> inputs_;
};

bool holds_any(std::string_view text, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(
      parts, [&](std::string_view part) { return text.find(part) != std::string_view::npos; });
}

bool belongs_to_framework(const Path& file, const TestFrameworks& frameworks) {
  const auto matches = [&](std::string_view glob) {
    return path_matches(glob, file.relative_path().native());
  };
  return frameworks.any_of(&FrameworkTraits::file_globs, matches);
}

} // namespace

void offer_user_objects(const UserBuild& build, const ConfiguredProject& configured, const PathMap& map,
                        const CopyMounts& mounts, const std::vector<CompileCommand>& commands,
                        const TestFrameworks& frameworks) {
  Key key("offers/1");
  key.add("project", configured.key);
  for (const CompileCommand& command : commands)
    key.add("object", std::to_string(stamp_or_none(map.to_user(command.object.native())).changed));
  const Path stamp = control_folder(map.root()) / "offers";
  if (read_or_empty(stamp) == key.finish()) return;

  const Dependencies objects = objects_with_current_commands(build, configured, map, commands);
  OfferWriter writer(map, mounts, frameworks);
  for (const CompileCommand& command : commands) {
    const Path file = command.object.native() + std::string(launcher::offer_suffix);
    const auto object = objects.find(map.to_user(command.object.native()));
    const auto offer =
        object == objects.end() ? std::nullopt : writer.offer_for(command, object->first, object->second);
    if (offer)
      write_file(file, to_bytes(*offer));
    else
      fs::remove(file);
  }
  write_file(stamp, key.finish());
}

bool may_use_own_path(const Path& file, std::string_view text, const TestFrameworks& frameworks) {
  if (belongs_to_framework(file, frameworks)) return false;
  // Snapshot tests ask their framework where the running test was written.
  const auto is_in_text = [&](std::string_view code) { return text.find(code) != std::string_view::npos; };
  if (holds_any(text, {"source_location::current", "ApprovalTests"}) ||
      frameworks.any_of(&FrameworkTraits::source_path_queries, is_in_text))
    return true;
  const std::vector<std::string_view> lines = split_lines(text);
  for (std::size_t at = 0; at < lines.size(); ++at) {
    if (!holds_any(lines[at], {"__FILE__", "__BASE_FILE__", "__builtin_FILE"})) continue;
    const std::string_view line = trim(lines[at]);
    if (line.starts_with("//") || line.starts_with("* ")) continue;
    const bool goes_on = at + 1 < lines.size() && !line.ends_with(';') && !line.ends_with(')');
    if (!holds_any(line, {"__LINE__", "__builtin_LINE"}) &&
        !(goes_on && holds_any(lines[at + 1], {"__LINE__", "__builtin_LINE"})))
      return true;
  }
  return false;
}

} // namespace cmutate::cmake
