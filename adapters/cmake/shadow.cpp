#include "adapters/cmake/shadow.hpp"

#include "adapters/cmake/broken_build.hpp"
#include "adapters/cmake/build_tool.hpp"
#include "adapters/cmake/configure.hpp"
#include "adapters/cmake/copy_place.hpp"
#include "adapters/cmake/copy_seal.hpp"
#include "adapters/cmake/file_digests.hpp"
#include "adapters/cmake/launcher/protocol.hpp"
#include "adapters/cmake/launcher_setup.hpp"
#include "adapters/cmake/object_reuse.hpp"
#include "adapters/cmake/preset_environment.hpp"
#include "engine/support/digest.hpp"
#include "engine/support/file_version.hpp"
#include "engine/support/installation.hpp"
#include "engine/support/text.hpp"

#include <algorithm>

namespace cmutate::cmake {
namespace {

class CMakeShadow final : public ShadowBuild {
public:
  CMakeShadow(std::shared_ptr<const UserBuild> build, std::shared_ptr<const ConfiguredProject> configured,
              const Path& home, const Placement& placement)
      : build_(std::move(build)), configured_(std::move(configured)),
        copy_(*build_, placement, configured_->plan), work_folder_(home.parent_path()),
        folder_(map().to_seen(build_->build_root)) {}

  ~CMakeShadow() override {
    try {
      if (is_own_ && fs::exists(control_folder(root()))) seal_copy(copy_);
    } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): the next run takes the copy as unsealed
    }
  }
  CMakeShadow(const CMakeShadow&) = delete;
  CMakeShadow& operator=(const CMakeShadow&) = delete;

  void read_commands() {
    commands_ =
        read_compile_commands(map(), build_->build_root, build_->multi_config ? build_->configuration : "");
  }

  /// `is_whole` is false if the last run did not get to seal the copy.
  void bring_up_to_date(const ShadowOptions& options, bool is_whole) {
    const Path control = control_folder(root());
    unseal_copy(root());
    prelude_ = options.prelude;
    const bool undid_configuring = copy_.update(list_files(*build_, configured_->plan)).undid_configuring;
    install_launcher(control, copy_.mounts().original(helper_program("launcher")));
    const Path stamp = control / "configured";
    for (const auto& [input, digest] : configured_->input_digests) {
      if (copy_.digest(input) == digest) continue;
      fs::remove(stamp);
      throw FileWasSaved(input);
    }
    if (!is_whole || undid_configuring || !fs::exists(stamp) || read_file(stamp) != configured_->key) {
      fs::remove(stamp);
      copy_.set_texts({}); // configuring may read the sources
      write_launcher_settings(control, with_runtime_in_copy(options), configured_->project);
      configure_copy(copy_, *build_, launcher_cache_entries(control));
      write_file(stamp, configured_->key);
    }
    copy_runtime(options.shared_runtime);
    undo_broken_build(*build_, map());
    if (!is_whole) remove_empty_products(*build_, map(), configured_->project);
    read_commands();
    if (options.shortcuts && options.extra_flags.empty())
      offer_user_objects(*build_, *configured_, map(), copy_.mounts(), commands_, options.frameworks);
    is_own_ = true;
  }

  Path root() const override { return map().root(); }
  Path to_shadow(const Path& user_path) const override {
    return is_within(user_path, work_folder_) && !is_within(user_path, root()) ? user_path
                                                                               : map().resolve(user_path);
  }
  Path as_seen(const Path& user_path) const override { return map().to_seen(user_path); }
  std::string to_user(std::string_view text) const override { return map().to_user(text); }
  std::vector<BindMount> mounts() const override { return copy_.mounts().all(); }
  void set_sources(const std::map<Path, std::string>& texts) override { copy_.set_texts(texts); }

  Command build_command(const std::vector<std::string>& targets, unsigned jobs) const override {
    std::map<std::string, Path> goals;
    for (const std::string& name : targets) {
      if (const auto folder = configured_->target_folders.find(name);
          folder != configured_->target_folders.end())
        goals[name] = map().to_seen(folder->second);
      else if (configured_->project.find_target(name) == nullptr) // a header-only library has no rule
        goals[name] = Path();
    }
    if (goals.empty() && !targets.empty()) return {.arguments = {"true"}, .directory = folder_};
    Command command = build_targets_command(*build_, folder_, goals, jobs);
    command.environment =
        with_preset_environment(copy_environment(map()), build_->presets.build_environment, map());
    command.environment[launcher::own_build_variable] = "1";
    return marked_while_running(std::move(command), *build_, root());
  }

  bool failed_to_compile(std::string_view build_output) const override {
    return build_output.find(launcher::failure_line) != std::string_view::npos;
  }

  BuildCounts counts() const override {
    const std::string tally = read_file(control_folder(root()) / launcher::tally_file);
    return {.compiled = static_cast<std::uint64_t>(std::ranges::count(tally, launcher::tally_compiled)),
            .reused = static_cast<std::uint64_t>(std::ranges::count(tally, launcher::tally_reused))};
  }

  TestPreset test_preset() const override { return test_preset_in_copy(build_->presets.tests, map()); }

  std::map<std::string, std::set<Path>> inputs_by_target() const override {
    const Dependencies dependencies = read_dependencies(*build_, map(), commands_);
    std::map<std::string, std::set<std::string_view>> names;
    for (const CompileCommand& command : commands_)
      if (const auto files = dependencies.find(command.object); files != dependencies.end())
        names[command.target].insert(files->second.begin(), files->second.end());
    std::map<std::string, std::set<Path>> inputs;
    for (const auto& [target, files] : names) {
      std::set<Path>& of_target = inputs[target];
      for (const Path file : files)
        if (file != prelude_ && !is_include_list(file)) of_target.insert(to_user(file.native()));
    }
    return inputs;
  }

  std::map<Path, std::string> file_digests() const override { return digests_in_copy(copy_, *configured_); }

  std::vector<Compilation> compilations_with_generated_files() const override {
    std::vector<Compilation> compilations = configured_->project.compilations;
    for (Compilation& compilation : compilations) {
      compilation.source = for_analysis(compilation.source);
      std::vector<std::string> fallbacks;
      for (std::string& flag : compilation.flags) {
        const std::size_t start = flag.starts_with("-I") ? 2 : 0;
        const Path path = flag.substr(start);
        if (const Path usable = for_analysis(path); usable != path)
          flag = flag.substr(0, start) + usable.native();
        else if (start != 0 && holds_products(path))
          fallbacks.push_back("-I" + map().to_copy(path).native());
      }
      compilation.flags.insert(compilation.flags.end(), fallbacks.begin(), fallbacks.end());
    }
    return compilations;
  }

private:
  const PathMap& map() const { return copy_.map(); }

  /// In the copy's build folder, a user whom a test switches to can load the runtime whenever they can load
  /// the project's own libraries.
  Path runtime_in_build(const Path& runtime) const {
    return build_->build_root / "CMakeFiles" / runtime.filename();
  }

  ShadowOptions with_runtime_in_copy(ShadowOptions options) const {
    if (!options.shared_runtime.empty())
      options.shared_runtime = as_seen(runtime_in_build(options.shared_runtime));
    return options;
  }

  void copy_runtime(const Path& runtime) const {
    if (runtime.empty()) return;
    const Path copy = map().to_copy(runtime_in_build(runtime));
    write_file_if_changed(copy, read_file(runtime));
    fs::permissions(copy, fs::perms::group_read | fs::perms::others_read, fs::perm_options::add);
    fs::permissions(copy.parent_path(), fs::perms::group_exec | fs::perms::others_exec,
                    fs::perm_options::add);
  }

  /// An include list may name generated files among the user's sources, and so gets a version of its own.
  Path for_analysis(const Path& path) const {
    if (is_generated(path)) return map().to_copy(path);
    if (!is_include_list(path) || !fs::is_regular_file(map().to_copy(path))) return path;
    std::string text = to_user(read_file(map().to_copy(path)));
    const std::string original = text;
    for (const std::string_view line : split_lines(original))
      if (const std::vector<std::string_view> parts = split(line, '"');
          parts.size() == 3 && is_generated(parts[1]))
        text = replace_all(text, line, "#include \"" + map().to_copy(parts[1]).native() + "\"");
    const Path own = control_folder(root()) / "lists" / digest_of(text) / path.filename();
    write_file_if_changed(own, text);
    return own;
  }

  /// Include lists are not: in the copy they would lead to the copy's sources.
  bool is_generated(const Path& path) const {
    if (!map().covers(path) || is_include_list(path) || is_within(path, work_folder_)) return false;
    const auto is_source_folder = [&](const Path& folder) {
      return is_within(path, folder) && is_within(folder, build_->build_root);
    };
    return !fs::exists(path) || (is_within(path, build_->build_root) &&
                                 std::ranges::none_of(configured_->plan.copied, is_source_folder));
  }

  /// Whether the build generates files in this folder of the sources.
  bool holds_products(const Path& folder) const {
    const auto product = configured_->plan.products.lower_bound(folder);
    return product != configured_->plan.products.end() && is_within(*product, folder);
  }

  std::shared_ptr<const UserBuild> build_;
  std::shared_ptr<const ConfiguredProject> configured_;
  TreeCopy copy_;
  Path work_folder_;
  /// The build folder as the commands know it.
  Path folder_;
  /// Whether this process keeps the copy, rather than helping one that does.
  bool is_own_ = false;
  Path prelude_;
  std::vector<CompileCommand> commands_;
};

} // namespace

std::unique_ptr<ShadowBuild> open_shadow_build(std::shared_ptr<const UserBuild> build,
                                               std::shared_ptr<const ConfiguredProject> configured,
                                               const Path& home, const ShadowOptions& options,
                                               Observer& observer) {
  const Placement placement = place_copy(home, configured->plan, options.for_other_machines);
  if (!configured->plan.strays.empty())
    observer.detail("The copy is not mounted over the project, whose build reaches " +
                    configured->plan.strays.begin()->string() + " through `..`.");
  const bool is_whole = check_copy(home, placement.root, observer);
  // The build tool cannot see what the launcher adds, or the environment, so others need a new build.
  std::string purpose = describe_options(options) + environment_key(build->presets.build_environment);
  if (placement.mounted) // a mount point that is no longer needed would stay as an empty file or folder
    for (const Path& path : configured->plan.borrowed) purpose += '\0' + path.native();
  discard_if_outdated(placement, *build, purpose);
  auto shadow = std::make_unique<CMakeShadow>(std::move(build), std::move(configured), home, placement);
  shadow->bring_up_to_date(options, is_whole);
  return shadow;
}

std::unique_ptr<ShadowBuild> attach_shadow_build(std::shared_ptr<const UserBuild> build,
                                                 std::shared_ptr<const ConfiguredProject> configured,
                                                 const Path& home) {
  const Placement placement = last_placement(home);
  if (placement.mounted) mounted_placement(home, configured->plan); // throws if this machine cannot
  auto shadow = std::make_unique<CMakeShadow>(std::move(build), std::move(configured), home, placement);
  shadow->read_commands();
  return shadow;
}

} // namespace cmutate::cmake
