#include "adapters/cmake/project/configured_project.hpp"

#include "adapters/cmake/copy/manifest.hpp"
#include "adapters/cmake/copy/placement.hpp"
#include "adapters/cmake/copy/references.hpp"
#include "adapters/cmake/copy/uncopied_paths.hpp"
#include "adapters/cmake/presets/choice.hpp"
#include "adapters/cmake/project/code_model.hpp"
#include "adapters/cmake/tools/build_tool.hpp"
#include "adapters/cmake/tools/configure.hpp"
#include "engine/os/linux/folder_lock.hpp"
#include "engine/os/linux/host.hpp"
#include "engine/support/digest.hpp"
#include "engine/support/environment.hpp"
#include "engine/support/error.hpp"
#include "engine/support/stored.hpp"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace cmutate::cmake {

/// Stored after configuring, so that the next run can skip that step.
struct ProjectCache {
  CopyPlan plan;
  std::set<Path> inputs;
  std::map<Path, std::string> input_digests;
  std::map<Path, std::string> ninja_commands;
  std::string key;
  Copies configured_copies;
  Copies built_copies;
  /// The programs that no test's definition names.
  std::set<std::string> unnamed_programs;
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CopyPlan, copied, rebuilt, artifacts, products, hard_coded, escaping_paths,
                                   named_in_builds, left_in_place)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ProjectCache, plan, inputs, input_digests, ninja_commands, key,
                                   configured_copies, built_copies, unnamed_programs)

namespace {

constexpr std::string_view cache_format = "survey/5";
/// The name, in the work folder, of the copy from which the project is read.
constexpr std::string_view copy_name = "survey";

/// A test may run a program, pass it to a script, or include a file that lists its cases.
std::set<std::string> programs_unnamed_by_tests(const Project& project, const Path& build_folder) {
  std::set<std::string> words;
  for (const Path& file : rule_files(build_folder)) {
    if (file.filename() != "CTestTestfile.cmake") continue;
    const std::string text = read_file(file);
    llvm::SmallVector<llvm::StringRef> parts;
    for (const std::string_view line : split_lines(text))
      if (!line.starts_with('#') && !line.starts_with("subdirs("))
        llvm::SplitString(line, parts, " \t\"'()[]/;=:\\");
    for (const llvm::StringRef part : parts) words.insert(part.str());
  }
  std::set<std::string> unnamed;
  for (const Target& target : project.targets) {
    const auto is_named = [&](const Path& artifact) { return words.contains(artifact.filename()); };
    // Test discovery includes a script whose name starts with the program's.
    const auto is_discovery_script = [&](const std::string& word) {
      return word.starts_with(target.name) && word.ends_with(".cmake");
    };
    if (target.kind == TargetKind::program && !words.contains(target.name) &&
        std::ranges::none_of(words, is_discovery_script) && std::ranges::none_of(target.artifacts, is_named))
      unnamed.insert(target.name);
  }
  return unnamed;
}

/// The analysis gives a copy's mutants to its original, so a target that lists the copy owns the original
/// too.
void add_originals(Target& target, const Copies& copies) {
  for (const Path& source : std::vector(target.sources))
    if (const auto copy = copies.find(source);
        copy != copies.end() && std::ranges::count(target.sources, copy->second) == 0)
      target.sources.push_back(copy->second);
}

class ProjectReader {
public:
  ProjectReader(const UserBuild& build, const Path& work_folder, Observer& observer)
      : build_(build), root_(work_folder / copy_name), observer_(observer) {}

  ConfiguredProject run() {
    const bool is_verified = verify_copy(root_, root_, observer_);
    discard_if_outdated({root_}, build_, copy_name);
    cached_ = load_stored<ProjectCache>(cache_file(), cache_format).value_or(ProjectCache{});
    if (!is_verified || !is_current()) {
      observer_.begin("Reading the project", 0);
      fs::remove(cache_file());
      configure();
      store(cache_file(), cache_format, cached_);
    }
    return assemble();
  }

  ConfiguredProject load() {
    cached_ = load_stored<ProjectCache>(cache_file(), cache_format).value_or(ProjectCache{});
    if (cached_.key.empty())
      throw Error(fmt::format("the project has not been read into {}", root_.string()),
                  "All machines must see the build folder and the work folder under the same paths.");
    return assemble();
  }

private:
  ConfiguredProject assemble() const {
    const PathMap map = cached_.plan.map_at({.root = root_, .mounted = !cached_.plan.hard_coded.empty()});
    const CodeModel model = read_code_model(build_, map);
    const auto commands =
        read_compile_commands(map, build_.build_root, build_.multi_config ? build_.configuration : "");
    Project project = assemble_project(model, commands, map);
    project.copies = cached_.built_copies;
    project.copies.insert(cached_.configured_copies.begin(), cached_.configured_copies.end());
    for (Target& target : project.targets) {
      add_originals(target, project.copies);
      target.is_named_by_tests = !cached_.unnamed_programs.contains(target.name);
    }
    return {.project = with_presets(std::move(project), build_.presets),
            .plan = cached_.plan,
            .target_folders = model.target_folders,
            .key = cached_.key,
            .input_digests = cached_.input_digests,
            .ninja_commands = cached_.ninja_commands,
            .configured_copies = cached_.configured_copies,
            .response_flags = own_response_flags(commands, map)};
  }

  Path cache_file() const { return control_folder(root_) / "findings"; }
  Path build_folder() const { return root_ / build_.build_root.relative_path(); }

  Placement placement() const {
    return cached_.plan.hard_coded.empty() ? Placement{root_} : mounted_placement(root_, cached_.plan);
  }

  bool is_current() {
    if (cached_.key.empty() || (!cached_.plan.hard_coded.empty() && !has_mount_namespaces())) return false;
    const FileListing listing = list_files(build_, cached_.plan);
    TreeCopy copy(build_, placement(), cached_.plan);
    if (!fs::exists(cache_file())) return false; // the copy was damaged, and has been emptied
    const TreeCopy::Changes changes = copy.update(listing);
    CopyPlan plan = cached_.plan;
    ReferenceScanner(build_, plan).follow_relative_paths(changes.files);
    note_absolute_paths(changes.files, listing, plan);
    // The update may have replaced a generated file among the sources, which the manifest lists.
    if (!changes.files.empty()) write_manifest(copy);
    return !changes.undid_configuring && plan.copied == cached_.plan.copied &&
           plan.named_in_builds == cached_.plan.named_in_builds &&
           plan.hard_coded == cached_.plan.hard_coded && key_of(copy, listing) == cached_.key;
  }

  std::string key_of(const TreeCopy& copy, const FileListing& listing) const {
    const auto time_of = [](const Path& file) { return std::to_string(stamp_or_none(file).changed); };
    Key key(cache_format);
    key.add("cache", build_.cache.text()).add("names", listing.digest_of_names(cached_.plan));
    // Configuring may query git or other programs. Refresh their answers whenever the user runs CMake.
    key.add("configured", time_of(build_.build_root / "CMakeFiles/cmake.check_cache"));
    for (const Path& path : named_by_environment(build_, listing)) key.add("named", path.native());
    for (const Path& input : cached_.inputs) {
      const std::string digest = copy.digest(input);
      key.add(input.native(), digest.empty() ? time_of(input) : digest);
    }
    return key.finish();
  }

  void note_absolute_paths(std::vector<Path> files, const FileListing& listing, CopyPlan& plan) const {
    for (const Path& file : files) plan.hard_coded.merge(folders_hard_coded(file, plan));
    std::erase_if(files, [&](const Path& file) { return plan.products.contains(file); });
    plan.named_in_builds.merge(named_in_files(files, build_, listing));
  }

  /// Grows the plan until its files refer to no further ones.
  FileListing complete_plan() {
    CopyPlan& plan = cached_.plan;
    ReferenceScanner scanner(build_, plan);
    FileListing scanned;
    for (std::size_t known = 0; known != plan.copied.size();) {
      known = plan.copied.size();
      FileListing listing = list_files(build_, plan);
      std::vector<Path> fresh;
      std::ranges::set_difference(listing.files, scanned.files, std::back_inserter(fresh));
      scanner.follow_relative_paths(fresh);
      scanner.follow_listing(listing);
      note_absolute_paths(fresh, listing, plan);
      scanned = std::move(listing);
    }
    return scanned;
  }

  /// Configures the copy, and repeats that for as long as the result changes the plan.
  void configure() {
    remove_manifest(root_);
    CopyPlan& plan = cached_.plan;
    const CopyPlan last = std::exchange(plan, initial_plan(build_));
    if (!last.escaping_paths.empty()) { // leftover files would count as escaping again
      empty_copy(root_);
      discard_if_outdated({root_}, build_, copy_name);
    }
    plan.artifacts = last.artifacts;
    plan.products = last.products;
    for (;;) {
      const FileListing listing = complete_plan();
      plan.escaping_paths.clear();
      plan.left_in_place = tools_in_build_folder(build_); // the rest shows once this is configured
      TreeCopy copy(build_, placement(), plan);
      copy.update(listing);
      // `file(COPY)` goes by times in whole seconds, and might keep an outdated copy.
      for (const auto& [made, original] : cached_.configured_copies)
        if (const Path file = copy.map().to_copy(made);
            is_within(file, root_) && !listing.files.contains(made))
          (void)try_remove_tree(file);
      request_code_model(build_folder());
      fs::remove(build_folder() / "CMakeFiles/cmutate-subjects.json");
      configure_copy(copy, build_);

      const CopyPlan used = plan;
      learn_from(copy, listing);
      if (plan.copied != used.copied || plan.rebuilt != used.rebuilt || plan.hard_coded != used.hard_coded)
        continue;
      cached_.key = key_of(copy, list_files(build_, plan));
      cached_.input_digests.clear();
      for (const Path& input : cached_.inputs)
        if (!copy.digest(input).empty()) cached_.input_digests[input] = copy.digest(input);
      write_manifest(copy);
      return;
    }
  }

  void learn_from(const TreeCopy& copy, const FileListing& listing) {
    const PathMap& map = copy.map();
    CopyPlan& plan = cached_.plan;
    const CodeModel model = read_code_model(build_, map);
    cached_.inputs = model.inputs;
    std::set<Path> sources;
    plan.artifacts.clear();
    for (const Target& target : model.project.targets) {
      sources.insert(target.sources.begin(), target.sources.end());
      for (const Path& artifact : target.artifacts)
        if (lies_among_sources(artifact)) plan.artifacts.insert(without_library_version(artifact));
    }
    plan.products.clear();
    std::set<Path> products;
    for (const Path& product : build_products(build_, map)) products.insert(map.to_user(product.native()));
    std::ranges::copy_if(products, std::inserter(plan.products, plan.products.end()),
                         [&](const Path& product) { return lies_among_sources(product); });
    const std::string rules = generated_rules(build_folder());
    if (!map.mounted()) plan.hard_coded.merge(folders_named(without_own_paths(rules), plan));
    plan.escaping_paths = find_escaping_paths(rules, plan, map);
    add_outside_output_folders(model.project, map, plan);
    std::set<Path> named = named_by_environment(build_, listing);
    // Files that CMake generates among the sources name the build's own output, so they are not searched.
    std::vector<Path> plain_sources;
    if (!plan.named_in_builds.empty())
      std::ranges::copy_if(listing.files, std::back_inserter(plain_sources), [&](const Path& file) {
        return copy.restores(file) && !plan.products.contains(file);
      });
    named.merge(named_in_files(plain_sources, build_, listing));
    plan.left_in_place.merge(find_left_in_place(named, products, build_, map));
    ReferenceScanner(build_, plan).follow_cache(sources);
    cached_.configured_copies = copies_by_configuring(build_.build_root, map, listing, model.inputs);
    cached_.built_copies = copies_by_building(build_.build_root, map, listing);
    cached_.unnamed_programs = programs_unnamed_by_tests(model.project, build_folder());
    if (build_.generator == Generator::ninja) read_ninja_commands(map);
  }

  /// If programs or libraries are written to a folder outside the project, the copy needs its own such
  /// folder.
  static void add_outside_output_folders(const Project& project, const PathMap& map, CopyPlan& plan) {
    for (const Target& target : project.targets)
      for (const Path& artifact : target.artifacts) {
        const Path folder = artifact.parent_path();
        const auto is_near = [&](const Path& escaping) {
          return is_within(artifact, escaping) || is_within(escaping, folder);
        };
        if (!map.covers(artifact) && std::ranges::none_of(plan.escaping_paths, is_near))
          plan.rebuilt.insert(folder);
      }
  }

  bool lies_among_sources(const Path& file) const {
    return !is_in_cmakes_folder(file) &&
           (is_within(build_.source_root, build_.build_root) || !is_within(file, build_.build_root));
  }

  /// Removes the paths that come from CMake's variables. Any path of the user's that remains is hard-coded.
  std::string without_own_paths(std::string_view generated) const {
    std::string rules = replace_all(generated, root_.native(), "<copy>");
    for (const Path& tool : {build_.cmake.parent_path(), Path(build_.cache.value("CMAKE_ROOT"))})
      if (!tool.empty()) rules = replace_all(rules, tool.native() + "/", "<tool>/");
    // Tests often extend the search path, which may hold a folder of the project.
    const std::string search_path = environment_variable("PATH");
    return search_path.empty() ? rules : replace_all(rules, search_path, "<path>");
  }

  void read_ninja_commands(const PathMap& map) {
    cached_.ninja_commands.clear();
    const auto entries = nlohmann::json::parse(ninja_tool_output(build_, build_folder(), {"compdb"}), nullptr,
                                               /*allow_exceptions=*/false);
    if (!entries.is_array()) return; // then no object is reused
    for (const auto& entry : entries)
      if (const Path output = normal_path(map.to_user(entry.value("output", "")), build_.build_root);
          is_in_cmakes_folder(output))
        cached_.ninja_commands[output] = map.to_user(entry.value("command", ""));
  }

  const UserBuild& build_;
  Path root_;
  Observer& observer_;
  ProjectCache cached_;
};

} // namespace

ConfiguredProject read_project(const UserBuild& build, const Path& work_folder, Observer& observer) {
  const FolderLock lock(work_folder / "survey-lock", /*wait=*/true, observer);
  try {
    return ProjectReader(build, work_folder, observer).run();
  } catch (const nlohmann::json::exception& error) {
    remove_tree(work_folder / copy_name);
    throw Error(fmt::format("cannot read CMake's description of the project: {}", error.what()),
                "Check that the names of the project's files, and its flags, are UTF-8, and run again.");
  }
}

ConfiguredProject last_read_project(const UserBuild& build, const Path& work_folder) {
  Observer silent;
  return ProjectReader(build, work_folder, silent).load();
}

} // namespace cmutate::cmake
