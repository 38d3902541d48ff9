#include "adapters/cmake/configured_project.hpp"

#include "adapters/cmake/beyond_copy.hpp"
#include "adapters/cmake/build_tool.hpp"
#include "adapters/cmake/configure.hpp"
#include "adapters/cmake/copy_place.hpp"
#include "adapters/cmake/copy_seal.hpp"
#include "adapters/cmake/preset_environment.hpp"
#include "adapters/cmake/project_model.hpp"
#include "adapters/cmake/references.hpp"
#include "engine/os/linux/folder_lock.hpp"
#include "engine/os/linux/host.hpp"
#include "engine/os/linux/tool.hpp"
#include "engine/support/digest.hpp"
#include "engine/support/environment.hpp"
#include "engine/support/error.hpp"
#include "engine/support/stored.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cmutate::cmake {

/// What the last reading of the project found, so that the next need not configure.
struct Findings {
  CopyPlan plan;
  std::set<Path> inputs;
  std::map<Path, std::string> input_digests;
  std::map<Path, std::string> ninja_commands;
  std::string key;
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CopyPlan, copied, rebuilt, artifacts, products, hard_coded, strays,
                                   named_in_builds, borrowed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Findings, plan, inputs, input_digests, ninja_commands, key)

namespace {

constexpr std::string_view findings_format = "survey/3";

class ProjectReader {
public:
  ProjectReader(const UserBuild& build, const Path& work_folder, Observer& observer)
      : build_(build), root_(work_folder / "survey"), observer_(observer) {}

  ConfiguredProject run() {
    const bool is_whole = check_copy(root_, root_, observer_);
    discard_if_outdated({root_}, build_, "survey");
    found_ = load_stored<Findings>(findings_file(), findings_format).value_or(Findings{});
    if (!is_whole || !is_current()) {
      observer_.begin("Reading the project", 0);
      fs::remove(findings_file());
      configure();
      store(findings_file(), findings_format, found_);
    }
    return assemble();
  }

  ConfiguredProject recall() {
    found_ = load_stored<Findings>(findings_file(), findings_format).value_or(Findings{});
    if (found_.key.empty())
      throw Error(fmt::format("the project has not been read into {}", root_.string()),
                  "All machines must see the build folder and the work folder under the same paths.");
    return assemble();
  }

private:
  ConfiguredProject assemble() const {
    const PathMap map = found_.plan.map_at({.root = root_, .mounted = !found_.plan.hard_coded.empty()});
    const CodeModel model = read_code_model(build_, map);
    const auto commands =
        read_compile_commands(map, build_.build_root, build_.multi_config ? build_.configuration : "");
    return {.project = with_presets(assemble_project(model, commands, map), build_.presets),
            .plan = found_.plan,
            .target_folders = model.target_folders,
            .key = found_.key,
            .input_digests = found_.input_digests,
            .ninja_commands = found_.ninja_commands};
  }

  Path findings_file() const { return control_folder(root_) / "findings"; }
  Path build_folder() const { return root_ / build_.build_root.relative_path(); }

  Placement placement() const {
    return found_.plan.hard_coded.empty() ? Placement{root_} : mounted_placement(root_, found_.plan);
  }

  bool is_current() {
    if (found_.key.empty() || (!found_.plan.hard_coded.empty() && !has_mount_namespaces())) return false;
    const FileListing listing = list_files(build_, found_.plan);
    TreeCopy copy(build_, placement(), found_.plan);
    if (!fs::exists(findings_file())) return false; // the copy was damaged, and has been emptied
    const TreeCopy::Changes changes = copy.update(listing);
    CopyPlan plan = found_.plan;
    ReferenceScanner(build_, plan).follow_relative_paths(changes.files);
    note_absolute_paths(changes.files, listing, plan);
    // The update has replaced what the seal knows of a generated file among the sources.
    if (!changes.files.empty()) seal_copy(copy);
    return !changes.undid_configuring && plan.copied == found_.plan.copied &&
           plan.named_in_builds == found_.plan.named_in_builds && plan.hard_coded == found_.plan.hard_coded &&
           key_of(copy, listing) == found_.key;
  }

  std::string key_of(const TreeCopy& copy, const FileListing& listing) const {
    const auto time_of = [](const Path& file) {
      return std::to_string(stamp_of(file).value_or(FileStamp{}).changed);
    };
    Key key(findings_format);
    key.add("cache", build_.cache.text()).add("names", listing.digest_of_names(found_.plan));
    // What configuring asks of git and other programs is as fresh as the user's last run of CMake.
    key.add("configured", time_of(build_.build_root / "CMakeFiles/cmake.check_cache"));
    for (const Path& path : named_by_surroundings(build_, listing)) key.add("named", path.native());
    for (const Path& input : found_.inputs) {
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

  /// Grows the plan until the files in it lead to no others.
  FileListing complete_plan() {
    CopyPlan& plan = found_.plan;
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

  /// What a configured copy shows may change the plan, and then it is configured again.
  void configure() {
    unseal_copy(root_);
    CopyPlan& plan = found_.plan;
    const CopyPlan last = std::exchange(plan, initial_plan(build_));
    if (!last.strays.empty()) { // files that are left over would pass for strays again
      empty_copy(root_);
      discard_if_outdated({root_}, build_, "survey");
    }
    plan.artifacts = last.artifacts;
    plan.products = last.products;
    for (;;) {
      const FileListing listing = complete_plan();
      plan.strays.clear();
      plan.borrowed = tools_in_build_folder(build_); // the rest shows once this is configured
      TreeCopy copy(build_, placement(), plan);
      copy.update(listing);
      request_code_model(build_folder());
      fs::remove(build_folder() / "CMakeFiles/cmutate-subjects.json");
      configure_copy(copy, build_);

      const CopyPlan used = plan;
      learn_from(copy, listing);
      if (plan.copied != used.copied || plan.rebuilt != used.rebuilt || plan.hard_coded != used.hard_coded)
        continue;
      found_.key = key_of(copy, list_files(build_, plan));
      found_.input_digests.clear();
      for (const Path& input : found_.inputs)
        if (!copy.digest(input).empty()) found_.input_digests[input] = copy.digest(input);
      seal_copy(copy);
      return;
    }
  }

  void learn_from(const TreeCopy& copy, const FileListing& listing) {
    const PathMap& map = copy.map();
    CopyPlan& plan = found_.plan;
    const CodeModel model = read_code_model(build_, map);
    found_.inputs = model.inputs;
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
    plan.strays = find_strays(rules, plan, map);
    add_outside_output_folders(model.project, map, plan);
    std::set<Path> named = named_by_surroundings(build_, listing);
    // What configuring writes among the sources names the project's own output.
    std::vector<Path> written_by_hand;
    if (!plan.named_in_builds.empty())
      std::ranges::copy_if(listing.files, std::back_inserter(written_by_hand), [&](const Path& file) {
        return copy.restores(file) && !plan.products.contains(file);
      });
    named.merge(named_in_files(written_by_hand, build_, listing));
    plan.borrowed.merge(find_borrowed(named, products, build_, map));
    ReferenceScanner(build_, plan).follow_cache(sources);
    if (build_.generator == Generator::ninja) read_ninja_commands(map);
  }

  /// The copy needs its own of a folder outside the project in which programs or libraries are put.
  static void add_outside_output_folders(const Project& project, const PathMap& map, CopyPlan& plan) {
    for (const Target& target : project.targets)
      for (const Path& artifact : target.artifacts) {
        const Path folder = artifact.parent_path();
        const auto is_near = [&](const Path& stray) {
          return is_within(artifact, stray) || is_within(stray, folder);
        };
        if (!map.covers(artifact) && std::ranges::none_of(plan.strays, is_near)) plan.rebuilt.insert(folder);
      }
  }

  bool lies_among_sources(const Path& file) const {
    return file.native().find("/CMakeFiles/") == std::string::npos &&
           (is_within(build_.source_root, build_.build_root) || !is_within(file, build_.build_root));
  }

  /// Whatever still names the user's folders in these did not come from CMake's variables.
  std::string without_own_paths(std::string_view generated) const {
    std::string rules = replace_all(generated, root_.native(), "<copy>");
    for (const Path& tool : {build_.cmake.parent_path(), Path(build_.cache.value("CMAKE_ROOT"))})
      if (!tool.empty()) rules = replace_all(rules, tool.native() + "/", "<tool>/");
    // Tests often extend the search path, which may hold a folder of the project.
    const std::string search_path = environment_variable("PATH");
    return search_path.empty() ? rules : replace_all(rules, search_path, "<path>");
  }

  void read_ninja_commands(const PathMap& map) {
    Command command = build_tool_command(build_, build_folder());
    command.arguments.insert(command.arguments.end(), {"-t", "compdb"});
    found_.ninja_commands.clear();
    const auto entries = nlohmann::json::parse(tool_output(command), nullptr, /*allow_exceptions=*/false);
    if (!entries.is_array()) return; // then no object is reused
    for (const auto& entry : entries)
      if (const Path output = map.to_user(entry.value("output", ""));
          output.native().find(".dir/") != std::string::npos)
        found_.ninja_commands[normal_path(output, build_.build_root)] =
            map.to_user(entry.value("command", ""));
  }

  const UserBuild& build_;
  Path root_;
  Observer& observer_;
  Findings found_;
};

} // namespace

ConfiguredProject read_project(const UserBuild& build, const Path& work_folder, Observer& observer) {
  const FolderLock lock(work_folder / "survey-lock", /*wait=*/true, observer);
  try {
    return ProjectReader(build, work_folder, observer).run();
  } catch (const nlohmann::json::exception& error) {
    remove_tree(work_folder / "survey");
    throw Error(fmt::format("cannot read CMake's description of the project: {}", error.what()),
                "Check that the names of the project's files, and its flags, are UTF-8, and run again.");
  }
}

ConfiguredProject last_read_project(const UserBuild& build, const Path& work_folder) {
  Observer silent;
  return ProjectReader(build, work_folder, silent).recall();
}

} // namespace cmutate::cmake
