#include "adapters/cmake/shadow/shadow_build.hpp"

#include "adapters/cmake/copy/manifest.hpp"
#include "adapters/cmake/copy/placement.hpp"
#include "adapters/cmake/launcher/protocol.hpp"
#include "adapters/cmake/presets/choice.hpp"
#include "adapters/cmake/shadow/launcher_setup.hpp"
#include "adapters/cmake/shadow/object_reuse.hpp"
#include "adapters/cmake/tools/build_tool.hpp"
#include "adapters/cmake/tools/configure.hpp"
#include "engine/support/digest.hpp"
#include "engine/support/file_version.hpp"
#include "engine/support/glob.hpp"
#include "engine/support/installation.hpp"
#include "engine/support/text.hpp"

#include <algorithm>

namespace cmutate::cmake {
namespace {

/// Whether the file is internal to CMake, its test discovery or the build tool. Such files contain times, or
/// change with any test.
bool is_bookkeeping(const Path& path) {
  static const std::vector<std::string_view> patterns =
      split("CMakeFiles .o CMakeCache.txt .cmake Makefile *.ninja .ninja_* cmutate* CTestTestfile.cmake "
            "cmake_install.cmake "
            "CPack*Config.cmake DartConfiguration.tcl *-subbuild cmake_test_discovery* compile_commands.json "
            "*.gcno *.dwo .git",
            ' ');
  const std::string name = path.filename();
  // A project may give these two names to files of its own.
  if (name == "Testing") return fs::exists(path / "Temporary");
  if (name_matches("*_tests*.cmake", name))
    return fs::is_regular_file(path) && read_file(path).find("add_test(") != std::string::npos;
  return std::ranges::any_of(patterns, [&](std::string_view pattern) { return name_matches(pattern, name); });
}

/// If the user's file is a copy that has its original's text in the shadow build, that original. Else null.
const Path* copied_from(const Path& file, const Project& project, const PathMap& map) {
  const auto copy = project.copies.find(file);
  const bool is_current = copy != project.copies.end() && fs::is_regular_file(map.resolve(file)) &&
                          read_file(map.resolve(file)) == read_or_empty(map.resolve(copy->second));
  return is_current ? &copy->second : nullptr;
}

Path own_header_of(const CompileCommand& command) {
  return std::string(command.object).append(launcher::own_header_suffix);
}

class CMakeShadow final : public ShadowBuild {
public:
  CMakeShadow(std::shared_ptr<const UserBuild> build, std::shared_ptr<const ConfiguredProject> configured,
              const Path& home, const Placement& placement)
      : build_(std::move(build)), configured_(std::move(configured)),
        copy_(*build_, placement, configured_->plan), work_folder_(home.parent_path()),
        folder_(map().to_seen(build_->build_root)) {}

  ~CMakeShadow() override {
    try {
      if (is_own_ && fs::exists(control_folder(root()))) write_manifest(copy_);
    } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): the next run finds no manifest
    }
  }
  CMakeShadow(const CMakeShadow&) = delete;
  CMakeShadow& operator=(const CMakeShadow&) = delete;

  void read_commands() {
    commands_ =
        read_compile_commands(map(), build_->build_root, build_->multi_config ? build_->configuration : "");
    short_folders_ = read_short_folders(map().to_copy(build_->build_root));
  }

  /// `is_verified` is false if the last run ended before it wrote the copy's manifest.
  void bring_up_to_date(const ShadowOptions& options, bool is_verified) {
    const Path control = control_folder(root());
    remove_manifest(root());
    prelude_ = options.prelude;
    const bool undid_configuring = copy_.update(list_files(*build_, configured_->plan)).undid_configuring;
    install_launcher(control, copy_.mounts().original(helper_program("launcher")));
    list_configured_copies();
    const Path stamp = control / "configured";
    for (const auto& [input, digest] : configured_->input_digests) {
      if (copy_.digest(input) == digest) continue;
      fs::remove(stamp);
      throw FileWasSaved(input);
    }
    if (!is_verified || undid_configuring || read_or_empty(stamp) != configured_->key) {
      fs::remove(stamp);
      write_launcher_settings(control, with_runtime_in_copy(options), configured_->project);
      // Configuring may read the sources.
      copy_.with_original_texts([&] { configure_copy(copy_, *build_, launcher_cache_entries(control)); });
      write_file(stamp, configured_->key);
    }
    copy_runtime(options.shared_runtime);
    undo_killed_build(*build_, map());
    if (!is_verified) remove_empty_products(*build_, map(), configured_->project);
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
  std::optional<std::string> copied_text(const Path& user_file) const override {
    return copy_.copied_text(user_file);
  }
  void set_sources(const std::map<Path, std::string>& texts) override { copy_.set_texts(texts); }

  Command build_command(const std::vector<std::string>& targets, unsigned jobs) const override {
    std::map<std::string, Path> goals;
    for (const std::string& name : targets) {
      if (const auto folder = configured_->target_folders.find(name);
          folder != configured_->target_folders.end())
        goals[name] = short_folders_.contains(name) ? short_folders_.at(name) : map().to_seen(folder->second);
      else if (configured_->project.find_target(name) == nullptr) // a header-only library has no rule
        goals[name] = Path();
    }
    if (goals.empty() && !targets.empty()) return {.arguments = {"true"}, .directory = folder_};
    Command command = build_targets_command(*build_, folder_, goals, jobs);
    command.environment = build_environment();
    if (const Path control = control_folder(root()); !configured_->configured_copies.empty())
      command.arguments.insert(command.arguments.begin(), {control / "launcher", "refresh", control});
    return marked_while_running(std::move(command), *build_, root());
  }

  bool failed_to_compile(std::string_view build_output) const override {
    return build_output.find(launcher::failure_line) != std::string_view::npos;
  }

  std::vector<FailedCompilation> failed_compilations(std::string_view build_output) const override {
    std::set<std::string_view> objects;
    for (const std::string_view line : split_lines(build_output))
      if (line.starts_with(launcher::failure_line))
        objects.insert(line.substr(launcher::failure_line.size()));
    const Path control = control_folder(root());
    std::vector<FailedCompilation> failed;
    for (const CompileCommand& command : commands_) {
      if (!objects.contains(launcher::option_value(command.arguments, "-o")) ||
          !command.precompiled_header().empty())
        continue;
      Command check{{control / "launcher", "compile", control, "CXX"},
                    map().to_seen(map().to_user(command.directory.native())),
                    build_environment()};
      std::ranges::copy(launcher::essential_arguments(command.arguments),
                        std::back_inserter(check.arguments));
      check.arguments.emplace_back("-fsyntax-only");
      failed.push_back({command.source, std::move(check), to_user(own_header_of(command).native())});
    }
    return failed;
  }

  void set_own_headers(const std::map<Path, std::string>& texts) override {
    for (const CompileCommand& command : commands_) {
      const Path header = own_header_of(command);
      if (const auto text = texts.find(to_user(header.native())); text != texts.end())
        write_file_if_changed(header, text->second);
      else
        fs::remove(header);
    }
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
    std::map<Path, Path> originals;
    for (const auto& [made, original] : configured_->project.copies)
      if (copied_from(made, configured_->project, map()) != nullptr) originals[made] = original;
    std::map<std::string, std::set<Path>> inputs;
    for (const auto& [target, files] : names) {
      std::set<Path>& of_target = inputs[target];
      for (const Path file : files) {
        if (file == prelude_ || is_include_list(file) || file.native().ends_with(launcher::own_header_suffix))
          continue;
        const Path input = to_user(file.native());
        const auto original = originals.find(input);
        of_target.insert(original == originals.end() ? input : original->second);
      }
    }
    return inputs;
  }

  std::map<Path, std::string> file_digests() const override { return digests_in_copy(copy_, *configured_); }

  std::vector<Compilation> compilations_with_generated_files() const override {
    std::vector<Compilation> compilations = configured_->project.compilations;
    for (Compilation& compilation : compilations) {
      compilation.source = for_analysis(compilation.source);
      compilation.flags = with_response_files(compilation.flags, compilation.directory, map());
      std::vector<std::string> fallbacks;
      for (std::string& flag : compilation.flags) {
        flag = to_user(flag);
        const std::size_t start = flag.starts_with("-I") ? 2 : 0;
        const Path path = flag.substr(start);
        if (const Path usable = for_analysis(path); usable != path)
          flag = flag.substr(0, start) + usable.native();
        else if (start != 0 && any_within(configured_->plan.products, path))
          fallbacks.push_back("-I" + map().to_copy(path).native());
      }
      compilation.flags.insert(compilation.flags.end(), fallbacks.begin(), fallbacks.end());
    }
    return compilations;
  }

private:
  EnvironmentChanges build_environment() const {
    EnvironmentChanges environment =
        with_preset_environment(copy_environment(map()), build_->presets.build_environment, map());
    environment[launcher::own_build_variable] = "1";
    return environment;
  }

  const PathMap& map() const { return copy_.map(); }

  void list_configured_copies() const {
    launcher::Words files;
    for (const auto& [made, original] : configured_->configured_copies)
      files.insert(files.end(), {as_seen(made), as_seen(original)});
    write_file_if_changed(control_folder(root()) / launcher::copies_file, to_bytes(files));
  }

  /// The runtime goes into the copy's build folder, so that any user who can load the project's libraries can
  /// load it too.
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

  /// The path from which the analysis should read a file. A unity file or precompiled header list is
  /// rewritten to include generated files from the copy.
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

  /// Include lists do not count as generated, because the copy's lists lead to the copy's sources.
  bool is_generated(const Path& path) const {
    if (!map().covers(path) || is_include_list(path) || is_within(path, work_folder_)) return false;
    const auto is_source_folder = [&](const Path& folder) {
      return is_within(path, folder) && is_within(folder, build_->build_root);
    };
    return !fs::exists(path) || (is_within(path, build_->build_root) &&
                                 std::ranges::none_of(configured_->plan.copied, is_source_folder));
  }

  std::shared_ptr<const UserBuild> build_;
  std::shared_ptr<const ConfiguredProject> configured_;
  TreeCopy copy_;
  Path work_folder_;
  /// The build folder as the commands know it.
  Path folder_;
  /// False if this process is only attached to another's copy.
  bool is_own_ = false;
  Path prelude_;
  std::vector<CompileCommand> commands_;
  std::map<std::string, Path> short_folders_;
};

} // namespace

std::map<Path, std::string> digests_in_copy(const TreeCopy& copy, const ConfiguredProject& configured) {
  const PathMap& map = copy.map();
  std::map<Path, std::string> digests;
  const auto add_generated = [&](const Path& user_file) {
    // A copy holds its original's switches, which differ from scope to scope.
    if (const Path* original = copied_from(user_file, configured.project, map)) {
      digests[user_file] = copy.digest(*original);
      return;
    }
    const Path file = map.to_copy(user_file);
    std::error_code dangling;
    const Path real = fs::is_symlink(file) ? map.resolve(user_file) : file;
    const bool is_file = fs::is_regular_file(real, dangling);
    // Binaries contain the mutants, so the digests of their sources stand for them.
    if (is_file ? kind_of_file(real) != FileKind::other : !fs::is_symlink(file)) return;
    const std::string text =
        fs::is_symlink(file) ? "link to " + fs::read_symlink(file).native() : read_file(file);
    digests[user_file] = digest_of(configured.project.without_roots(map.to_user(text)));
  };
  for (const std::string& other : copy.links_and_folders()) add_generated(other);
  for (const auto& [file, known] : copy.files())
    if (known.configured)
      add_generated(file);
    else if (!configured.plan.products.contains(file))
      digests[file] = known.digest;

  for (const Path& product : configured.plan.products)
    if (!is_within(product, configured.project.build_root)) add_generated(product);
  for (fs::recursive_directory_iterator entry(map.to_copy(configured.project.build_root)), end; entry != end;
       ++entry) {
    const Path user_file = map.to_user(entry->path().native());
    if (is_bookkeeping(entry->path()))
      entry.disable_recursion_pending();
    else if (!digests.contains(user_file))
      add_generated(user_file);
  }
  return digests;
}

std::unique_ptr<ShadowBuild> open_shadow_build(std::shared_ptr<const UserBuild> build,
                                               std::shared_ptr<const ConfiguredProject> configured,
                                               const Path& home, const ShadowOptions& options,
                                               Observer& observer) {
  const Placement placement = place_copy(home, configured->plan, options.for_other_machines);
  if (!configured->plan.escaping_paths.empty())
    observer.detail("The copy is not mounted over the project, whose build reaches " +
                    configured->plan.escaping_paths.begin()->string() + " through `..`.");
  const bool is_verified = verify_copy(home, placement.root, observer);
  // The build tool does not see the launcher's flags, the environment or response files, so changing any of
  // them needs a new build.
  std::string option_key = describe_options(options) + environment_key(build->presets.build_environment) +
                           configured->response_flags;
  if (placement.mounted) // a mount point that is no longer needed would stay as an empty file or folder
    for (const Path& path : configured->plan.left_in_place) option_key += '\0' + path.native();
  discard_if_outdated(placement, *build, option_key);
  auto shadow = std::make_unique<CMakeShadow>(std::move(build), std::move(configured), home, placement);
  shadow->bring_up_to_date(options, is_verified);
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
