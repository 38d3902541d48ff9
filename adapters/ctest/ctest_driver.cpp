#include "adapters/ctest/ctest_driver.hpp"

#include "adapters/ctest/choice.hpp"
#include "adapters/ctest/ctest_run.hpp"
#include "adapters/ctest/properties.hpp"
#include "adapters/ctest/required_targets.hpp"
#include "adapters/ctest/schedule.hpp"
#include "engine/os/linux/tool.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cmutate {
namespace {

/// Turns CTest's tests into the engine's.
class TestConverter {
public:
  TestConverter(const Project& project, const ShadowBuild& build, TargetFinder& finder)
      : project_(project), build_(build), finder_(finder), preset_(build.test_preset()),
        resources_(resource_file()),
        default_timeout_(preset_.timeout ? preset_.timeout : default_test_timeout(folder())),
        has_hooks_(has_test_hooks(folder())), has_scripts_(!test_scripts(folder()).empty()) {}

  const TestPreset& preset() const { return preset_; }

  Test convert(const ListedTest& listed, bool chosen) {
    Command command = command_of(listed);
    const bool needs_driver = has_hooks_ || listed.has_unknown_property || command.arguments.empty();
    const std::size_t launcher_size = command.arguments.empty() ? 0 : finder_.launcher_size(listed);
    return {.name = listed.name,
            .command = std::move(command),
            .targets = targets_of(listed),
            .chosen = chosen,
            .locks = locks_of(listed),
            .serial = listed.run_serial,
            .processors = listed.processors,
            .timeout = timeout_of(listed),
            .divisible = listed.rules.hold_for_parts(),
            .is_decided_by_output = listed.rules.reads_output(),
            .needs_driver = needs_driver,
            .may_be_discovered = has_scripts_,
            .definition = project_.without_roots(build_.to_user(listed.definition) + preset_definition() +
                                                 (has_hooks_ ? " with hooks" : "")),
            .launcher_size = launcher_size};
  }

private:
  std::optional<Path> resource_file() const {
    const std::optional<Path> file = preset_.resource_file.empty()
                                         ? resource_specification(folder())
                                         : normal_path(preset_.resource_file, folder());
    return file ? std::optional(build_.to_shadow(*file)) : std::nullopt;
  }

  Path folder() const { return build_.to_shadow(project_.build_root); }

  /// What the preset adds to the definition of every test.
  std::string preset_definition() const {
    EnvironmentChanges environment = preset_.environment;
    for (auto& [name, value] : environment) value = build_.to_user(value.value_or(""));
    std::string text = environment_key(environment);
    if (!preset_.name.empty())
      text += fmt::format("{} {} {} {} {}", preset_.configuration, preset_.timeout.value_or(0),
                          static_cast<int>(preset_.repeat), preset_.most_runs,
                          build_.to_user(preset_.resource_file.native()));
    return text;
  }

  /// The command has no arguments if CTest would refuse to start the test.
  Command command_of(const ListedTest& listed) const {
    std::optional<EnvironmentChanges> environment = test_environment(project_, listed, preset_);
    std::optional<EnvironmentChanges> share = resources_.allocate(listed.resource_groups);
    if (!environment || !share) return {.directory = listed.directory};
    share->merge(*environment);
    return {listed.command, listed.directory, std::move(*share)};
  }

  std::vector<std::string> targets_of(const ListedTest& listed) {
    const RequiredTargets required = finder_.of_test(listed);
    if (!required.complete) return {};
    return {required.targets.begin(), required.targets.end()};
  }

  /// Every test is handed its resources as if it ran alone, so each type of resource is a lock.
  static std::vector<std::string> locks_of(const ListedTest& listed) {
    std::set<std::string> locks(listed.resource_locks.begin(), listed.resource_locks.end());
    for (const ResourceGroup& group : listed.resource_groups)
      for (const ResourceNeed& need : group) locks.insert("resource " + need.type);
    return {locks.begin(), locks.end()};
  }

  /// TIMEOUT_AFTER_MATCH starts the clock again, at the latest when the first limit is about to end.
  std::optional<double> timeout_of(const ListedTest& listed) const {
    const std::optional<double> limit = listed.timeout ? listed.timeout : default_timeout_;
    if (!limit || *limit <= 0) return std::nullopt;
    return *limit + listed.timeout_after_match;
  }

  const Project& project_;
  const ShadowBuild& build_;
  TargetFinder& finder_;
  TestPreset preset_;
  Resources resources_;
  std::optional<double> default_timeout_;
  bool has_hooks_;
  bool has_scripts_;
};

/// Makes commands for the real `ctest`, which selects tests by their positions in its unfiltered list.
class CTestCaller {
public:
  CTestCaller(const Project& project, Path build_folder, TestPreset preset, const TestFilter& filter)
      : project_(project), run_{.build_folder = std::move(build_folder), .preset = std::move(preset)},
        choice_(filter) {}

  /// Returns the tests that the preset chooses.
  std::vector<ListedTest> list(const auto& runner) {
    const TestPreset& preset = run_.preset;
    const auto list_with = [&](const TestPreset& used) {
      std::vector<ListedTest> tests = list_tests(project_, run_.build_folder, runner, used);
      all_names_.resize(tests.size());
      std::ranges::transform(tests, all_names_.begin(), &ListedTest::name);
      return tests;
    };
    std::vector<ListedTest> chosen = list_with(preset);
    if (!preset.filter.empty() || !preset.numbers.empty())
      list_with({.environment = preset.environment, .configuration = preset.configuration});
    return chosen;
  }

  const TestChoice& choice() const { return choice_; }

  Command command_for(std::vector<std::string> names) const {
    CTestRun run = run_;
    run.only = std::move(names);
    return ctest_command_among(project_, run, all_names_);
  }

private:
  const Project& project_;
  CTestRun run_;
  TestChoice choice_;
  std::vector<std::string> all_names_;
};

class CTestList final : public TestList {
public:
  CTestList(std::vector<ListedTest> scheduled, TestConverter converter, CTestCaller caller)
      : listed_(std::move(scheduled)), preset_(converter.preset()), caller_(std::move(caller)) {
    for (const ListedTest& listed : listed_)
      tests_.push_back(converter.convert(listed, caller_.choice()(listed)));
    link_tests(listed_, tests_);
  }

  const std::vector<Test>& tests() const override { return tests_; }

  std::vector<Path> required_files(std::size_t test) const override {
    std::vector<Path> files;
    for (const std::string& file : listed(test).required_files)
      files.push_back(normal_path(file, listed(test).directory));
    return files;
  }

  Outcome outcome(std::size_t test, const ProcessResult& result) const override {
    return listed(test).rules.outcome(result);
  }

  bool repeats(std::size_t test, const ProcessResult& result, unsigned runs) const override {
    if (runs >= preset_.most_runs || result.ending == Ending::not_started) return false;
    if (preset_.repeat == Repeat::after_timeout)
      return result.ending == Ending::over_wall_time || result.ending == Ending::deadlocked;
    return outcome(test, result) ==
           (preset_.repeat == Repeat::until_fail ? Outcome::passed : Outcome::failed);
  }

  Command driver_command(std::span<const std::size_t> tests) const override {
    return caller_.command_for(names_of(tests));
  }

  Command driver_command_with_new_tests(std::span<const std::size_t> tests,
                                        const RunCommand& run) const override {
    std::set<std::string> known;
    for (const Test& test : tests_) known.insert(test.name);
    std::vector<std::string> names = names_of(tests);
    CTestCaller caller = caller_;
    for (const ListedTest& test : caller.list(run))
      if (!known.contains(test.name) && !test.command.empty() && caller.choice()(test))
        names.push_back(test.name);
    return caller.command_for(std::move(names));
  }

  std::optional<DriverReport> read_driver_run(const ProcessResult& result) const override {
    const CTestFailures failures = read_ctest_failures(result.output);
    if (!result.succeeded() && failures.failed.empty() && failures.timed_out.empty()) return std::nullopt;
    DriverReport report{.timed_out = {failures.timed_out.begin(), failures.timed_out.end()}};
    for (const std::string& name : failures.skipped) report.outcomes[name] = Outcome::skipped;
    for (const auto* names : {&failures.failed, &failures.timed_out})
      for (const std::string& name : *names) report.outcomes[name] = Outcome::failed;
    return report;
  }

  const ListedTest& listed(std::size_t test) const { return listed_.at(test); }

private:
  std::vector<std::string> names_of(std::span<const std::size_t> tests) const {
    std::vector<std::string> names(tests.size());
    std::ranges::transform(tests, names.begin(), [&](std::size_t test) { return tests_[test].name; });
    return names;
  }

  std::vector<ListedTest> listed_;
  TestPreset preset_;
  CTestCaller caller_;
  std::vector<Test> tests_;
};

/// Drops the tests and discovery scripts that certainly use none of `targets`. Returns false and drops
/// nothing if tests depend on each other, or if nothing would be left.
bool keep_users(const TargetNames& targets, TargetFinder& finder, std::vector<ListedTest>& tests,
                std::vector<Path>& scripts) {
  const auto has_dependencies = [](const ListedTest& test) {
    return !test.depends.empty() || !test.fixtures_setup.empty();
  };
  if (targets.empty() || std::ranges::any_of(tests, has_dependencies)) return false;
  // A test has no command if its program was left unbuilt.
  const auto is_unrelated_test = [&](const ListedTest& test) {
    return test.command.empty() || !finder.of_test(test).may_use(targets);
  };
  const auto is_unrelated_script = [&](const Path& script) {
    return !finder.of_script(script).may_use(targets);
  };
  if (std::ranges::all_of(tests, is_unrelated_test) && std::ranges::all_of(scripts, is_unrelated_script))
    return false;
  std::erase_if(tests, is_unrelated_test);
  std::erase_if(scripts, is_unrelated_script);
  return true;
}

class CTestDriver final : public TestDriver {
public:
  explicit CTestDriver(const Project& project) : project_(project) {}

  std::vector<std::string> targets_needed(const ShadowBuild& build, const WantedTests& wanted) override {
    const TestFilter& filter = wanted.filter;
    const TestChoice choice(filter);
    const Path folder = folder_with_tests(build, filter);
    const TestPreset preset = build.test_preset();
    std::vector<Path> scripts = test_scripts(folder);
    std::vector<ListedTest> all;
    try {
      all = list_tests_as_written(project_, build.as_seen(project_.build_root), build.mounts(), preset);
    } catch (const Error&) {
      // A script may need what is not built yet. If the fault lasts, `list` reports it.
      return {};
    }
    // For a program that is not built yet, test discovery adds a placeholder test named *_NOT_BUILT.
    std::vector<ListedTest> scheduled = schedule(all, [&](const ListedTest& test) {
      return choice(test) && test.name.find("_NOT_BUILT") == std::string::npos;
    });
    if (scheduled.empty() && scripts.empty()) throw no_test_error(project_, folder, all, filter, preset);

    TargetFinder finder(project_, build, {});
    require_launchers(scheduled, finder, build, preset);
    // The numbers of tests depend on which programs have been built and have listed their cases.
    const bool is_narrowed =
        preset.numbers.empty() && keep_users(wanted.used_targets, finder, scheduled, scripts);
    RequiredTargets total = default_targets(wanted, finder, is_narrowed);
    const auto add = [&](RequiredTargets required) {
      total.targets.merge(required.targets);
      total.complete = total.complete && required.complete;
    };
    for (const ListedTest& test : scheduled) add(finder.of_test(test));
    // Only a program's next build tells whether it has a case that the filter chooses.
    for (const Path& script : scripts) add(finder.of_script(script));
    if (!total.complete) total.targets.insert("all");
    return {total.targets.begin(), total.targets.end()};
  }

  std::unique_ptr<TestList> list_with_inputs(const ShadowBuild& build, const WantedTests& wanted,
                                             std::map<std::string, std::set<Path>> inputs) override {
    const TestFilter& filter = wanted.filter;
    const TestPreset preset = build.test_preset();
    CTestCaller caller(project_, build.as_seen(project_.build_root), preset, filter);
    const Path folder = folder_with_tests(build, filter);
    const std::vector<ListedTest> all = caller.list(build.mounts());
    std::vector<ListedTest> scheduled = schedule(all, caller.choice());
    if (scheduled.empty() && wanted.used_targets.empty())
      throw no_test_error(project_, folder, all, filter, preset);
    TargetFinder finder(project_, build, std::move(inputs));
    std::vector<Path> no_scripts;
    keep_users(wanted.used_targets, finder, scheduled, no_scripts);
    return std::make_unique<CTestList>(std::move(scheduled), TestConverter(project_, build, finder),
                                       std::move(caller));
  }

  bool matches(const std::string& pattern, const std::string& name) const override {
    return test_pattern(pattern).found_in(name);
  }

  bool chooses(const TestFilter& filter, const TestList& list, std::size_t test) const override {
    return TestChoice(filter)(dynamic_cast<const CTestList&>(list).listed(test));
  }

private:
  /// Throws if every test needs an emulator or launcher that is not there, and that no build will make.
  void require_launchers(const std::vector<ListedTest>& tests, const TargetFinder& finder,
                         const ShadowBuild& build, const TestPreset& preset) const {
    const auto lacks_launcher = [&](const ListedTest& test) {
      if (finder.launcher_size(test) == 0) return false;
      const std::string name = build.to_user(test.command.front());
      if (contains(name, "/")) {
        const Path file = normal_path(name, build.to_user(test.directory.native()));
        return !fs::exists(file) && !is_within(file, project_.build_root);
      }
      return !preset.environment.contains("PATH") && !find_program(name) &&
             !fs::exists(test.directory / name);
    };
    if (tests.empty() || !std::ranges::all_of(tests, lacks_launcher)) return;
    throw Error(fmt::format("the tests cannot run here: they are started by {}, which is not installed",
                            build.to_user(tests.front().command.front())),
                "Install it, or name another in CMAKE_CROSSCOMPILING_EMULATOR or CMAKE_TEST_LAUNCHER.");
  }

  /// The copy's build folder. Throws unless testing is enabled there.
  Path folder_with_tests(const ShadowBuild& build, const TestFilter& filter) const {
    Path folder = build.to_shadow(project_.build_root);
    if (!testing_is_enabled(folder)) throw no_test_error(project_, folder, {}, filter);
    return folder;
  }

  /// The targets to build although no test is known to need them. If the tests were narrowed to the users of
  /// some targets, these are the default targets that an edit there can change or break.
  RequiredTargets default_targets(const WantedTests& wanted, const TargetFinder& finder,
                                  bool is_narrowed) const {
    if (wanted.filter != TestFilter() && finder.default_steps().empty()) return {.complete = true};
    if (!is_narrowed) return {};
    RequiredTargets required{.targets = finder.default_steps(), .complete = true};
    for (const Target& target : project_.targets)
      if (target.is_default && wanted.used_targets.contains(target.name))
        required.targets.insert(target.name);
    return required;
  }

  const Project& project_;
};

} // namespace

std::unique_ptr<TestDriver> make_ctest_driver(const Project& project) {
  return std::make_unique<CTestDriver>(project);
}

} // namespace cmutate
