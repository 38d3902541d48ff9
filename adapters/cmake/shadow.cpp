#include "adapters/cmake/shadow.hpp"

#include "adapters/cmake/broken_build.hpp"
#include "adapters/cmake/build_tool.hpp"
#include "adapters/cmake/configure.hpp"
#include "adapters/cmake/file_digests.hpp"
#include "adapters/cmake/launcher/protocol.hpp"
#include "adapters/cmake/launcher_setup.hpp"
#include "adapters/cmake/object_reuse.hpp"
#include "adapters/cmake/preset_environment.hpp"
#include "engine/support/digest.hpp"
#include "engine/support/file_version.hpp"
#include "engine/support/text.hpp"

#include <algorithm>

namespace cmutate::cmake {
namespace {

class CMakeShadow final : public ShadowBuild {
public:
  CMakeShadow(std::shared_ptr<const UserBuild> build, std::shared_ptr<const Survey> survey, const Path& root)
      : build_(std::move(build)), survey_(std::move(survey)), copy_(root, survey_->plan),
        folder_(map().to_copy(build_->build_root)) {}

  void read_commands() {
    commands_ = read_compile_commands(folder_, build_->multi_config ? build_->configuration : "");
  }

  void bring_up_to_date(const Path& root, const ShadowOptions& options) {
    prelude_ = options.prelude;
    const bool undid_configuring = copy_.update(list_files(*build_, survey_->plan)).undid_configuring;
    install_launcher(control_folder(root));
    const Path stamp = control_folder(root) / "configured";
    for (const auto& [input, digest] : survey_->input_digests) {
      if (copy_.digest(input) == digest) continue;
      fs::remove(stamp);
      throw FileWasSaved(input);
    }
    if (undid_configuring || !fs::exists(stamp) || read_file(stamp) != survey_->key) {
      fs::remove(stamp);
      copy_.set_texts({}); // configuring may read the sources
      write_launcher_settings(control_folder(root), options, survey_->project);
      configure_copy(copy_, *build_, survey_->plan, launcher_cache_entries(control_folder(root)));
      write_file(stamp, survey_->key);
    }
    undo_broken_build(*build_, root, folder_);
    read_commands();
    if (options.shortcuts && options.extra_flags.empty())
      offer_user_objects(*build_, *survey_, map(), commands_);
  }

  Path root() const override { return map().root(); }
  Path to_shadow(const Path& user_path) const override { return map().to_copy(user_path); }
  std::string to_user(std::string_view text) const override { return map().to_user(text); }
  std::vector<BindMount> mounts() const override { return survey_->plan.mounts(map()); }
  void set_sources(const std::map<Path, std::string>& texts) override { copy_.set_texts(texts); }

  Command build_command(const std::vector<std::string>& targets, unsigned jobs) const override {
    std::map<std::string, Path> goals;
    for (const std::string& name : targets) {
      if (const auto folder = survey_->target_folders.find(name); folder != survey_->target_folders.end())
        goals[name] = root() / folder->second.relative_path();
      else if (survey_->project.find_target(name) == nullptr) // a header-only library has no rule
        goals[name] = Path();
    }
    if (goals.empty() && !targets.empty()) return {.arguments = {"true"}, .directory = folder_};
    Command command = build_targets_command(*build_, folder_, goals, jobs);
    command.environment =
        with_preset_environment(copy_environment(root()), build_->presets.build_environment, map());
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
    const Dependencies dependencies = read_dependencies(*build_, folder_, commands_);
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

  std::map<Path, std::string> file_digests() const override { return digests_in_copy(copy_, *survey_); }

  std::vector<Compilation> compilations_with_generated_files() const override {
    std::vector<Compilation> compilations = survey_->project.compilations;
    for (Compilation& compilation : compilations) {
      compilation.source = for_analysis(compilation.source);
      std::vector<std::string> fallbacks;
      for (std::string& flag : compilation.flags) {
        const std::size_t start = flag.starts_with("-I") ? 2 : 0;
        const Path path = flag.substr(start);
        if (const Path usable = for_analysis(path); usable != path)
          flag = flag.substr(0, start) + usable.native();
        else if (start != 0 && holds_products(path))
          fallbacks.push_back("-I" + to_shadow(path).native());
      }
      compilation.flags.insert(compilation.flags.end(), fallbacks.begin(), fallbacks.end());
    }
    return compilations;
  }

private:
  const PathMap& map() const { return copy_.map(); }

  /// An include list may name generated files among the user's sources, and so gets a version of its own.
  Path for_analysis(const Path& path) const {
    if (is_generated(path)) return to_shadow(path);
    if (!is_include_list(path) || !fs::is_regular_file(to_shadow(path))) return path;
    std::string text = to_user(read_file(to_shadow(path)));
    const std::string original = text;
    for (const std::string_view line : split_lines(original))
      if (const std::vector<std::string_view> parts = split(line, '"');
          parts.size() == 3 && is_generated(parts[1]))
        text = replace_all(text, line, "#include \"" + to_shadow(parts[1]).native() + "\"");
    const Path own = control_folder(root()) / "lists" / digest_of(text) / path.filename();
    write_file_if_changed(own, text);
    return own;
  }

  /// Include lists are not: in the copy they would lead to the copy's sources.
  bool is_generated(const Path& path) const {
    if (!map().covers(path) || is_include_list(path) || is_within(path, root().parent_path())) return false;
    const auto is_source_folder = [&](const Path& folder) {
      return is_within(path, folder) && is_within(folder, build_->build_root);
    };
    return !fs::exists(path) || (is_within(path, build_->build_root) &&
                                 std::ranges::none_of(survey_->plan.copied, is_source_folder));
  }

  /// Whether the build generates files in this folder of the sources.
  bool holds_products(const Path& folder) const {
    const auto product = survey_->plan.products.lower_bound(folder);
    return product != survey_->plan.products.end() && is_within(*product, folder);
  }

  std::shared_ptr<const UserBuild> build_;
  std::shared_ptr<const Survey> survey_;
  TreeCopy copy_;
  Path folder_;
  Path prelude_;
  std::vector<CompileCommand> commands_;
};

} // namespace

std::unique_ptr<ShadowBuild> open_shadow_build(std::shared_ptr<const UserBuild> build,
                                               std::shared_ptr<const Survey> survey, const Path& root,
                                               const ShadowOptions& options) {
  // The build tool cannot see what the launcher adds, or the environment, so others need a new build.
  discard_if_outdated(root, *build,
                      describe_options(options) + environment_key(build->presets.build_environment));
  auto shadow = std::make_unique<CMakeShadow>(std::move(build), std::move(survey), root);
  shadow->bring_up_to_date(root, options);
  return shadow;
}

std::unique_ptr<ShadowBuild> attach_shadow_build(std::shared_ptr<const UserBuild> build,
                                                 std::shared_ptr<const Survey> survey, const Path& root) {
  auto shadow = std::make_unique<CMakeShadow>(std::move(build), std::move(survey), root);
  shadow->read_commands();
  return shadow;
}

} // namespace cmutate::cmake
