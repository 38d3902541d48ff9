#include "adapters/cmake/project_model.hpp"

#include "adapters/cmake/configure.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace cmutate::cmake {
namespace {

/// Unity files and lists of headers to precompile must be today's, however stale the user's build folder is.
Path current_include_list(const Path& copy, const PathMap& map) {
  Path original = map.to_user(copy.native());
  const std::string text = map.to_user(read_file(copy));
  if (fs::exists(original) && read_file(original) == text) return original;
  Path stand_in = map.root().parent_path() / "include-lists" / original.relative_path();
  write_file_if_changed(stand_in, text);
  return stand_in;
}

std::string user_word(const std::string& word, const PathMap& map) {
  const bool is_list = word.starts_with('/') && is_include_list(word) && fs::exists(map.to_copy(word));
  return is_list ? current_include_list(map.to_copy(word), map).string() : map.to_user(word);
}

std::vector<std::string> flags_of(const CompileCommand& command, const PathMap& map) {
  const std::vector<std::string>& words = command.arguments;
  std::vector<std::string> flags;
  auto word = std::ranges::find_if(words, [](const std::string& each) { return each.starts_with('-'); });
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
  // The File API has those that list sources, but without their include folders.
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

/// The analysis calls a source by its own name where a target lists it through a link within the project.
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

/// The copy's, which the module writes afresh, so that a subject counts as soon as it is declared.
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

Project assemble_project(const CodeModel& model, const std::vector<CompileCommand>& commands,
                         const PathMap& map) {
  Project project = model.project;
  add_compilations(project, model, commands, map);
  if (project.compilations.empty() && model.has_external_projects)
    throw Error(fmt::format("{} is a superbuild: it only builds other projects, through ExternalProject",
                            project.build_root.string()),
                "Build it once, and give -B the inner project's build folder, usually "
                "<name>-prefix/src/<name>-build.");
  add_header_libraries(project, map);
  add_linked_sources(project, map);
  mark_default_targets(project, map);
  project.subjects = read_subjects(map.to_copy(project.build_root));
  for (Subject& subject : project.subjects)
    for (std::string& argument : subject.arguments) argument = map.to_user(argument);
  return project;
}

} // namespace cmutate::cmake
