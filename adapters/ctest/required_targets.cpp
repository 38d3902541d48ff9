#include "adapters/ctest/required_targets.hpp"

#include "engine/support/text.hpp"

#include <algorithm>
#include <cctype>

namespace cmutate {
namespace {

bool is_name_byte(char byte) {
  const auto code = static_cast<unsigned char>(byte);
  return std::isalnum(code) != 0 || byte == '_' || byte == '-' || byte == '+' || code >= 0x80;
}

/// The words in `text` that may start a file name. Folder names are left out.
std::vector<std::string_view> file_words(std::string_view text) {
  std::vector<std::string_view> words;
  for (const auto* start = text.begin();
       (start = std::find_if(start, text.end(), is_name_byte)) != text.end();) {
    const auto* end = std::find_if_not(start, text.end(), is_name_byte);
    if (end == text.end() || *end != '/') words.emplace_back(start, end);
    start = end;
  }
  return words;
}

/// A line of code from its first double quote to its last, which holds all of its strings.
std::string_view quoted_part(std::string_view line) {
  const std::size_t first = line.find('"');
  if (first == std::string_view::npos || trim(line).starts_with("#include")) return {};
  return line.substr(first, line.rfind('"') - first);
}

void add_all(const TargetNames& more, TargetNames& targets) {
  targets.insert(more.begin(), more.end());
}

} // namespace

bool RequiredTargets::may_use(const TargetNames& others) const {
  return !complete ||
         std::ranges::any_of(targets, [&](const std::string& name) { return others.contains(name); });
}

TargetFinder::TargetFinder(const Project& project, const ShadowBuild& build,
                           std::map<std::string, std::set<Path>> inputs)
    : project_(project), build_(build), inputs_(std::move(inputs)) {
  for (const Target& target : project.targets) index(target);
  for (const Compilation& compilation : project.compilations)
    for (const std::string& flag : compilation.flags)
      if (flag.starts_with("-D")) definitions_[compilation.target].insert(flag);
}

void TargetFinder::index(const Target& target) {
  targets_[target.name] = &target;
  if (target.launcher_size > 0) launcher_sizes_.insert(target.launcher_size);
  inputs_[target.name].insert(target.sources.begin(), target.sources.end());
  if (target.kind == TargetKind::custom && target.is_default) {
    default_steps_.insert(target.name);
    steps_use_code_ = steps_use_code_ || !target.dependencies.empty();
  }
  if (target.kind == TargetKind::module) modules_.insert(target.name);

  const bool shared = target.kind == TargetKind::shared_library;
  if (shared) shared_libraries_.insert(target.name);
  if (!shared && target.kind != TargetKind::program) return;
  for (const Path& artifact : target.artifacts) {
    const Path copy = build_.as_seen(artifact);
    if (!shared) program_at_[copy] = target.name;
    held_in_folder_[copy.parent_path()].insert(target.name);
    const std::string file_name = artifact.filename();
    const std::vector<std::string_view> words = file_words(file_name);
    if (words.empty()) continue;
    by_file_name_[std::string(words.front())].insert(target.name);
    if (shared && words.front().starts_with("lib"))
      by_file_name_[std::string(words.front().substr(3))].insert(target.name);
  }
}

std::size_t TargetFinder::launcher_size(const ListedTest& test) const {
  for (const std::size_t size : launcher_sizes_) {
    if (size >= test.command.size()) break;
    const auto program = program_at_.find(normal_path(test.command[size], test.directory));
    if (program != program_at_.end() && targets_.at(program->second)->launcher_size == size) return size;
  }
  return 0;
}

RequiredTargets TargetFinder::of_test(const ListedTest& test) {
  if (test.command.empty()) return {};
  const auto program = program_at_.find(normal_path(test.command[launcher_size(test)], test.directory));
  const bool is_own = program != program_at_.end();
  RequiredTargets required{.targets = modules_, .complete = is_own && !steps_use_code_};

  TargetNames named;
  if (is_own) named.insert(program->second);
  for (std::size_t at = 0; at < test.command.size(); ++at)
    if (!is_own || at != launcher_size(test)) add_named_or_held(test.command[at], named);
  for (const auto* texts : {&test.environment, &test.environment_modification, &test.required_files})
    for (const std::string& text : *texts) add_named_or_held(text, named);
  for (const std::string& name : named) add_all(used_by(name), required.targets);
  return required;
}

RequiredTargets TargetFinder::of_script(const Path& script) {
  const std::string file_name = script.filename();
  for (std::size_t length = file_name.size(); length-- > 0;) {
    const auto found = targets_.find(file_name.substr(0, length));
    if (found == targets_.end() || found->second->kind != TargetKind::program ||
        std::isalnum(static_cast<unsigned char>(file_name[length])) != 0)
      continue;
    RequiredTargets required{.targets = used_by(found->first), .complete = true};
    add_all(modules_, required.targets);
    return required;
  }
  return {};
}

void TargetFinder::add_named(std::string_view text, TargetNames& targets) const {
  for (const std::string_view word : file_words(text))
    if (const auto found = by_file_name_.find(word); found != by_file_name_.end())
      add_all(found->second, targets);
}

/// A folder, as in a search path, stands for all that is built into it.
void TargetFinder::add_named_or_held(std::string_view text, TargetNames& targets) const {
  add_named(text, targets);
  for (const std::string_view piece : split(text, ':')) {
    const std::size_t root = piece.find('/');
    if (root == std::string_view::npos) continue;
    const auto found = held_in_folder_.find(normal_path(piece.substr(root), "/"));
    if (found != held_in_folder_.end()) add_all(found->second, targets);
  }
}

const TargetNames& TargetFinder::named_in_file(const Path& file) {
  const auto [entry, is_new] = named_in_file_.try_emplace(file);
  if (!is_new) return entry->second;
  // The copy of a source may hold mutants, and only the copy of the build is sure to have generated files.
  const bool generated = is_within(file, project_.build_root) && !fs::exists(file);
  const Path readable = generated ? build_.to_shadow(file) : file;
  if (build_.to_shadow(file) == file || file.extension() == ".o" || !fs::is_regular_file(readable))
    return entry->second;

  const std::string code = read_file(readable);
  for (const std::string_view line : split_lines(code)) add_named(quoted_part(line), entry->second);
  if (code.find("dlopen") != std::string::npos) add_all(shared_libraries_, entry->second);
  return entry->second;
}

const TargetNames& TargetFinder::named_in_target(const std::string& name) {
  const auto [entry, is_new] = named_in_target_.try_emplace(name);
  if (!is_new) return entry->second;
  for (const Path& file : inputs_[name]) add_all(named_in_file(file), entry->second);
  for (const std::string& definition : definitions_[name]) add_named(definition, entry->second);
  return entry->second;
}

/// The target and all that it may start or load. Linked libraries are left out, since the build tool adds
/// them.
const TargetNames& TargetFinder::used_by(const std::string& name) {
  const auto [entry, is_new] = used_by_.try_emplace(name, TargetNames{name});
  if (!is_new) return entry->second;
  TargetNames seen = {name};
  for (std::vector<std::string> open = {name}; !open.empty();) {
    const auto next = targets_.find(open.back());
    open.pop_back();
    if (next == targets_.end()) continue;
    for (const std::string& dependency : next->second->dependencies)
      if (seen.insert(dependency).second) open.push_back(dependency);
    for (const std::string& named : named_in_target(next->first)) {
      if (!seen.insert(named).second) continue;
      entry->second.insert(named);
      open.push_back(named);
    }
  }
  return entry->second;
}

} // namespace cmutate
