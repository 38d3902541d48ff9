#include "adapters/cmake/project/code_model.hpp"

#include "adapters/cmake/copy/references.hpp"
#include "adapters/cmake/superbuild.hpp"
#include "adapters/cmake/tools/configure.hpp"
#include "engine/support/error.hpp"
#include "engine/support/shell.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace cmutate::cmake {
namespace {

using nlohmann::json;

std::optional<Language> language_named(const std::string& name) {
  if (name == "C") return Language::c;
  if (name == "CXX") return Language::cxx;
  return std::nullopt;
}

TargetKind kind_named(const std::string& type) {
  static const std::map<std::string, TargetKind> kinds = {{"EXECUTABLE", TargetKind::program},
                                                          {"STATIC_LIBRARY", TargetKind::static_library},
                                                          {"SHARED_LIBRARY", TargetKind::shared_library},
                                                          {"MODULE_LIBRARY", TargetKind::module},
                                                          {"OBJECT_LIBRARY", TargetKind::objects},
                                                          {"INTERFACE_LIBRARY", TargetKind::headers}};
  const auto found = kinds.find(type);
  return found == kinds.end() ? TargetKind::custom : found->second;
}

const json& list_in(const json& object, const char* name) {
  static const json none = json::array();
  return object.contains(name) ? object[name] : none;
}

class ReplyReader {
public:
  ReplyReader(const UserBuild& build, const PathMap& map)
      : build_(build), map_(map), folder_(map.to_copy(build.build_root) / ".cmake/api/v1/reply") {}

  CodeModel read() && {
    const json index = load(newest_index());
    const json& replies = index.at("reply").at("client-cmutate");
    model_.project = {.source_root = build_.source_root,
                      .build_root = build_.build_root,
                      .multi_config = build_.multi_config,
                      .test_driver = index.at("cmake").at("paths").at("ctest").get<std::string>()};
    read_targets(follow(replies.at("codemodel-v2")));
    read_compilers(follow(replies.at("toolchains-v1")));
    read_inputs(follow(replies.at("cmakeFiles-v1")));
    return std::move(model_);
  }

private:
  Path newest_index() const {
    Path newest;
    for (const auto& entry : fs::directory_iterator(folder_))
      if (entry.path().filename().string().starts_with("index-")) newest = std::max(newest, entry.path());
    return newest;
  }

  static json load(const Path& file) { return json::parse(read_file(file)); }
  json follow(const json& reference) const {
    return load(folder_ / reference.at("jsonFile").get<std::string>());
  }

  Path user_path(const json& path, const Path& base) const {
    return normal_path(map_.to_user(path.get<std::string>()), base);
  }

  void read_targets(const json& codemodel) {
    for (const json& configuration : codemodel.at("configurations")) {
      if (build_.multi_config && configuration.at("name") != build_.configuration) continue;
      model_.project.configuration = configuration.at("name");
      model_.project.name = configuration.at("projects").at(0).at("name");
      for (const json& target : configuration.at("targets")) names_[target.at("id")] = target.at("name");
      for (const json& target : configuration.at("targets")) read_target(follow(target));
    }
  }

  void read_target(const json& description) {
    Target target{.name = description.at("name"),
                  .kind = kind_named(description.at("type")),
                  .source_directory = user_path(description.at("paths").at("source"), build_.source_root)};
    model_.target_folders[target.name] = user_path(description.at("paths").at("build"), build_.build_root);
    for (const json& artifact : list_in(description, "artifacts"))
      target.artifacts.push_back(user_path(artifact.at("path"), build_.build_root));
    for (const json& dependency : list_in(description, "dependencies"))
      if (const auto name = names_.find(dependency.at("id")); name != names_.end())
        target.dependencies.push_back(name->second);
    for (const json& fragment : list_in(list_in(description, "link"), "commandFragments"))
      for (const std::string& word : shell_split(fragment.at("fragment").get<std::string>()))
        target.link_arguments.push_back(map_.to_user(word));
    for (const json& source : list_in(description, "sources")) read_source(source, description, target);
    model_.project.targets.push_back(std::move(target));
  }

  void read_source(const json& source, const json& description, Target& target) {
    const Path file = user_path(source.at("path"), build_.source_root);
    model_.has_external_projects |= file.filename() == target.name + "-complete.rule";
    const bool is_object = is_among(file.extension().native(), {".o", ".obj"});
    if (is_object) target.link_arguments.push_back(file);
    if (is_object || file.extension() == ".rule") return;
    target.sources.push_back(file);
    if (source.contains("fileSetIndex") &&
        description.at("fileSets").at(source["fileSetIndex"].get<std::size_t>()).at("type") == "CXX_MODULES")
      model_.project.module_sources.push_back(file);
    if (!source.contains("compileGroupIndex")) return;
    const json& group = description.at("compileGroups").at(source["compileGroupIndex"].get<std::size_t>());
    if (const auto language = language_named(group.at("language"))) {
      model_.languages[{target.name, file}] = *language;
      used_languages_.insert(*language);
    }
  }

  void read_compilers(const json& reply) {
    for (const json& toolchain : reply.at("toolchains")) {
      const auto language = language_named(toolchain.at("language"));
      if (!language || !used_languages_.contains(*language)) continue;
      const json& compiler = toolchain.at("compiler");
      const std::string id = compiler.value("id", "");
      const Path program = map_.to_user(compiler.value("path", ""));
      if (id != "GNU" && id != "Clang")
        throw Error(fmt::format("the compiler {} ({}) is not supported", program.string(),
                                id.empty() ? "unknown to CMake" : id),
                    "Configure another build folder with GCC or Clang.");
      model_.compilers[*language] = {program, id == "GNU" ? CompilerFamily::gcc : CompilerFamily::clang,
                                     compiler.value("version", "")};
    }
  }

  /// The File API marks every file in the build folder as generated, even a source.
  bool is_source_in_build_folder(const Path& file) const {
    return is_within(build_.source_root, build_.build_root) && is_within(file, build_.source_root);
  }

  void read_inputs(const json& reply) {
    for (const json& input : reply.at("inputs")) {
      const Path file = user_path(input.at("path"), build_.source_root);
      const bool is_generated = is_in_cmakes_folder(file) ||
                                (input.value("isGenerated", false) && !is_source_in_build_folder(file));
      if (input.value("isCMake", false) || is_generated || is_within(file, "/.cmutate")) continue;
      if (!model_.inputs.insert(file).second || !map_.covers(file)) continue;
      model_.project.configure_inputs.push_back(file);
      if (is_cmake_code(file)) model_.project.build_scripts.push_back(file);
    }
  }

  const UserBuild& build_;
  const PathMap& map_;
  Path folder_;
  CodeModel model_;
  std::map<std::string, std::string> names_;
  std::set<Language> used_languages_;
};

/// The path of a unity file or precompiled header list with current contents: the user's file, or a fresh one
/// if the user's build folder is stale.
Path current_include_list(const Path& copy, const PathMap& map) {
  Path original = map.to_user(copy.native());
  const std::string text = map.to_user(read_file(copy));
  if (fs::exists(original) && read_file(original) == text) return original;
  Path fresh = map.root().parent_path() / "include-lists" / original.relative_path();
  write_file_if_changed(fresh, text);
  return fresh;
}

std::string user_word(const std::string& word, const PathMap& map) {
  const bool is_list = word.starts_with('/') && is_include_list(word) && fs::exists(map.to_copy(word));
  return is_list ? current_include_list(map.to_copy(word), map).string() : map.to_user(word);
}

std::vector<std::string> flags_of(const CompileCommand& command, const PathMap& map) {
  const std::vector<std::string> words = with_response_files(command.arguments, command.directory, map);
  std::vector<std::string> flags;
  auto word = std::ranges::find_if(
      words, [](const std::string& each) { return each.starts_with('-') || each.starts_with('@'); });
  for (; word < words.end(); ++word) {
    if ((*word == "-o" || *word == "-c") && std::next(word) != words.end())
      ++word;
    else
      flags.push_back(user_word(*word, map));
  }
  return flags;
}

void add_compilations(Project& project, const CodeModel& model, const std::vector<CompileCommand>& commands,
                      const PathMap& map) {
  for (const CompileCommand& command : commands) {
    const auto language = model.languages.find({command.target, map.to_user(command.source.native())});
    if (language == model.languages.end() || command.precompiles_header()) continue;
    project.compilations.push_back({.source = user_word(command.source, map),
                                    .directory = map.to_user(command.directory.native()),
                                    .language = language->second,
                                    .compiler = model.compilers.at(language->second),
                                    .flags = flags_of(command, map),
                                    .target = command.target});
  }
}

std::vector<Path> paths_in(std::string_view list, const Path& base) {
  std::vector<Path> paths;
  for (const std::string_view item : split(list, ';'))
    if (!item.empty()) paths.push_back(normal_path(item, base));
  return paths;
}

void add_header_libraries(Project& project, const PathMap& map) {
  // The File API reports only the header-only libraries that list sources, and without their include folders.
  std::map<std::string, std::size_t, std::less<>> positions;
  for (std::size_t at = 0; at < project.targets.size(); ++at) positions[project.targets[at].name] = at;
  const std::string listing = map.to_user(read_file(header_libraries_file(map.root())));
  for (const std::string_view line : split_lines(listing)) {
    const std::vector<std::string_view> fields = split(line, '\t');
    if (fields.size() != 4) continue;
    const auto known = positions.find(fields[0]);
    Target& target =
        known == positions.end() ? project.targets.emplace_back() : project.targets[known->second];
    target.name = fields[0];
    target.kind = TargetKind::headers;
    target.source_directory = fields[1];
    target.include_directories = paths_in(fields[2], target.source_directory);
    target.sources = paths_in(fields[3], target.source_directory);
  }
}

/// The analysis uses a source's real path, so add that where a target lists the source through a link.
void add_linked_sources(Project& project, const PathMap& map) {
  for (Target& target : project.targets)
    for (const Path& source : std::vector(target.sources))
      if (const Path real = map.to_user(map.resolve(source).native());
          real != source && is_within(real, project.source_root) &&
          std::ranges::count(target.sources, real) == 0)
        target.sources.push_back(real);
}

void mark_default_targets(Project& project, const PathMap& map) {
  const std::string listing = read_file(default_targets_file(map.root()));
  const std::vector<std::string_view> lines = split_lines(listing);
  const std::set<std::string_view> names(lines.begin(), lines.end());
  for (Target& target : project.targets) target.is_default = names.contains(target.name);
}

void add_test_launchers(Project& project, const PathMap& map) {
  const std::string listing = read_or_empty(test_launchers_file(map.root()));
  std::map<std::string_view, std::size_t> sizes;
  for (const std::string_view line : split_lines(listing))
    if (const std::vector<std::string_view> fields = split(line, '\t'); fields.size() == 2)
      sizes[fields[0]] = std::stoul(std::string(fields[1]));
  for (Target& target : project.targets) target.launcher_size = sizes[target.name];
}

/// Read from the copy, so that a new subject counts even before the user runs CMake again.
std::vector<Subject> read_subjects(const Path& build_folder) {
  const Path file = build_folder / "CMakeFiles/cmutate-subjects.json";
  if (!fs::exists(file)) return {};
  const auto document = nlohmann::json::parse(to_valid_utf8(read_file(file)));
  if (document.value("version", 0) != 1)
    throw Error("the project uses the CMake module of another version of CMutate",
                "Set CMutate_DIR to the lib/cmake/CMutate folder of this one, and configure again.");
  std::vector<Subject> subjects;
  for (const auto& subject : document.at("subjects"))
    subjects.push_back({.name = subject.at("name"),
                        .targets = subject.at("targets"),
                        .files = subject.at("files"),
                        .functions = subject.at("functions"),
                        .arguments = subject.at("arguments")});
  return subjects;
}

} // namespace

void request_code_model(const Path& build_folder) {
  for (const char* kind : {"codemodel-v2", "toolchains-v1", "cmakeFiles-v1"})
    write_file(build_folder / ".cmake/api/v1/query/client-cmutate" / kind, "");
}

CodeModel read_code_model(const UserBuild& build, const PathMap& map) {
  return ReplyReader(build, map).read();
}

Project assemble_project(const CodeModel& model, const std::vector<CompileCommand>& commands,
                         const PathMap& map) {
  Project project = model.project;
  add_compilations(project, model, commands, map);
  if (project.compilations.empty() && model.has_external_projects) throw IsSuperbuild();
  add_header_libraries(project, map);
  add_linked_sources(project, map);
  mark_default_targets(project, map);
  add_test_launchers(project, map);
  project.subjects = read_subjects(map.to_copy(project.build_root));
  for (Subject& subject : project.subjects)
    for (std::string& argument : subject.arguments) argument = map.to_user(argument);
  return project;
}

} // namespace cmutate::cmake
