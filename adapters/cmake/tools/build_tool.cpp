#include "adapters/cmake/tools/build_tool.hpp"

#include "adapters/cmake/file_state.hpp"
#include "engine/os/linux/tool.hpp"
#include "engine/support/shell.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>

namespace cmutate::cmake {
namespace {

/// The build tool in a build folder, without any goal.
Command build_tool_command(const UserBuild& build, const Path& folder) {
  Command command{.arguments = {build.build_tool}, .directory = folder};
  if (build.multi_config)
    command.arguments.insert(command.arguments.end(), {"-f", "build-" + build.configuration + ".ninja"});
  return command;
}

/// The top Makefile builds its goals one at a time, and checks the build system before each. Calling
/// Makefile2 directly needs one check, and builds the goals in parallel.
std::vector<std::string> make_words(const Command& make, const Path& folder,
                                    const std::map<std::string, Path>& targets) {
  std::vector<std::string> words = make.arguments;
  words.insert(words.end(), {"-f", "CMakeFiles/Makefile2"});
  for (const auto& [name, target_folder] : targets) {
    const Path rules =
        is_within(target_folder, folder) ? target_folder.lexically_relative(folder) : target_folder;
    const Path own = rules.parent_path().filename() == ".o" ? rules : rules / "CMakeFiles" / (name + ".dir");
    words.push_back(rules.empty() ? Path(name) : (own / "all").lexically_normal());
  }
  return {
      "/bin/sh", "-c",
      fmt::format("{} cmake_check_build_system && exec {}", shell_join(make.arguments), shell_join(words))};
}

std::set<Path> ninja_products(const UserBuild& build, const Path& folder) {
  const std::string listing = ninja_tool_output(build, folder, {"targets", "all"});
  std::set<Path> products;
  for (const std::string_view line : split_lines(listing))
    if (!line.ends_with(": phony")) products.insert(normal_path(line.substr(0, line.rfind(": ")), folder));
  return products;
}

/// Each target's cmake_clean.cmake lists its outputs, one quoted path per line.
std::set<Path> make_products(const Path& folder, const PathMap& map) {
  std::set<Path> products;
  const std::string target_folders = read_file(folder / "CMakeFiles/TargetDirectories.txt");
  for (const Path seen : split_lines(target_folders)) {
    const Path target_folder = map.to_copy(seen);
    if (!fs::exists(target_folder / "cmake_clean.cmake")) continue;
    const std::string script = read_file(target_folder / "cmake_clean.cmake");
    for (const std::string_view line : split_lines(script))
      if (line.starts_with("  \""))
        products.insert(normal_path(shell_split(line).front(), target_folder.parent_path().parent_path()));
  }
  return products;
}

Path marker_in(const Path& root) {
  return control_folder(root) / "building";
}

} // namespace

std::string ninja_tool_output(const UserBuild& build, const Path& folder,
                              const std::vector<std::string>& tool) {
  Command command = build_tool_command(build, folder);
  command.arguments.emplace_back("-t");
  command.arguments.insert(command.arguments.end(), tool.begin(), tool.end());
  return tool_output(command);
}

Command build_targets_command(const UserBuild& build, const Path& folder,
                              const std::map<std::string, Path>& targets, unsigned jobs) {
  Command command = build_tool_command(build, folder);
  std::vector<std::string>& words = command.arguments;
  words.push_back(fmt::format("-j{}", std::max(jobs, 1U)));
  if (build.generator == Generator::ninja) {
    words.emplace_back("-k0");
    for (const auto& [name, target_folder] : targets) words.push_back(name);
    if (targets.empty()) words.emplace_back("all");
  } else {
    words.insert(words.end(), {"-k", "-s"});
    if (!targets.empty()) words = make_words(command, folder, targets);
  }
  return command;
}

std::set<Path> build_products(const UserBuild& build, const PathMap& map) {
  const Path folder = map.to_copy(build.build_root);
  std::set<Path> products;
  for (const Path& product :
       build.generator == Generator::ninja ? ninja_products(build, folder) : make_products(folder, map))
    products.insert(map.to_copy(product));
  return products;
}

Dependencies read_dependencies(const UserBuild& build, const PathMap& map,
                               const std::vector<CompileCommand>& commands) {
  Dependencies dependencies;
  if (build.generator == Generator::ninja) {
    const Path folder = map.to_copy(build.build_root);
    dependencies = parse_ninja_dependencies(ninja_tool_output(build, folder, {"deps"}), folder, &map);
  } else {
    for (const CompileCommand& command : commands)
      if (auto files = read_depfile(command.object, command.directory))
        dependencies[command.object] = std::move(*files);
  }
  add_precompiled_dependencies(dependencies, commands, &map);
  return dependencies;
}

// <object>: #deps 2, deps mtime 1700000000123456789 (VALID)
//     <file>
Dependencies parse_ninja_dependencies(std::string_view listing, const Path& folder, const PathMap* copy) {
  Dependencies dependencies;
  std::vector<std::string>* files = nullptr;
  for (const llvm::StringRef line : split_lines(listing)) {
    if (line.starts_with("    ")) {
      if (files != nullptr) files->push_back(normal_path(line.substr(4).str(), folder));
      continue;
    }
    const Path seen = normal_path(line.rsplit(": #deps ").first.str(), folder);
    const Path object = copy == nullptr ? seen : copy->to_copy(seen);
    const auto stamp = stamp_of(object);
    std::int64_t recorded = 0;
    const bool is_current = llvm::to_integer(line.rsplit(" mtime ").second.split(' ').first, recorded) &&
                            stamp && stamp->modified <= recorded;
    files = is_current ? &dependencies[object] : nullptr;
  }
  return dependencies;
}

std::optional<std::vector<std::string>> read_depfile(const Path& object, const Path& directory) {
  const Path depfile = object.native() + ".d";
  if (!fs::exists(depfile) || !fs::exists(object)) return std::nullopt;
  const std::string text = read_file(depfile);
  std::vector<std::string> files;
  std::string word;
  for (std::size_t at = text.find(": ") + 1; at > 0 && at <= text.size(); ++at) {
    const llvm::StringRef next = llvm::StringRef(text).substr(at, 2);
    if (next == "\\ " || next == "\\#" || next == "$$") {
      word += text[++at];
    } else if (next.empty() || next == "\\\n" || llvm::isSpace(next.front())) {
      if (!word.empty() && !word.ends_with(':')) files.push_back(normal_path(word, directory));
      word.clear();
    } else {
      word += text[at];
    }
  }
  return files;
}

void add_precompiled_dependencies(Dependencies& dependencies, const std::vector<CompileCommand>& commands,
                                  const PathMap* copy) {
  std::map<Path, std::vector<std::string>> by_header;
  const auto on_disk = [&](const Path& header) { return copy == nullptr ? header : copy->to_copy(header); };
  for (const CompileCommand& command : commands)
    if (command.precompiles_header() && dependencies.contains(command.object))
      by_header[on_disk(command.precompiled_header())] = dependencies[command.object];
  for (const CompileCommand& command : commands) {
    const Path header = command.precompiled_header();
    const auto own = dependencies.find(command.object);
    if (header.empty() || command.precompiles_header() || own == dependencies.end()) continue;
    if (const auto more = by_header.find(on_disk(header)); more == by_header.end())
      dependencies.erase(own);
    else
      own->second.insert(own->second.end(), more->second.begin(), more->second.end());
  }
}

Command marked_while_running(Command command, const UserBuild& build, const Path& root) {
  if (build.generator == Generator::ninja) return command;
  constexpr const char* script = R"(: > "$0"; "$@"; code=$?; [ $code -gt 128 ] || rm -f "$0"; exit $code)";
  command.arguments.insert(command.arguments.begin(), {"/bin/sh", "-c", script, marker_in(root)});
  return command;
}

void undo_killed_build(const UserBuild& build, const PathMap& map) {
  const Path& root = map.root();
  const Path marker = marker_in(root);
  if (!fs::exists(marker)) return;
  const fs::file_time_type began = fs::last_write_time(marker);
  std::set<Path> products = build_products(build, map);
  for (const CompileCommand& command : read_compile_commands(map, build.build_root, ""))
    products.insert(command.object);
  for (const Path& product : products)
    if (is_within(product, root) && fs::is_regular_file(product) && fs::last_write_time(product) >= began)
      fs::remove(product);
  fs::remove(marker);
}

void remove_empty_products(const UserBuild& build, const PathMap& map, const Project& project) {
  std::vector<Path> products;
  for (const CompileCommand& command : read_compile_commands(map, build.build_root, ""))
    products.push_back(command.object);
  for (const Target& target : project.targets)
    for (const Path& artifact : target.artifacts) products.push_back(map.to_copy(artifact));
  for (const Path& product : products)
    if (std::error_code missing; is_within(product, map.root()) && fs::file_size(product, missing) == 0)
      fs::remove(product);
}

} // namespace cmutate::cmake
