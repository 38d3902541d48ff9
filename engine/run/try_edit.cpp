#include "engine/run/try_edit.hpp"

#include "engine/build/tree/build_tree.hpp"
#include "engine/execute/limits.hpp"
#include "engine/execute/sandbox_runner.hpp"
#include "engine/os/linux/interrupt.hpp"
#include "engine/os/linux/tool.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cmutate {
namespace {

/// No baseline is measured here, from which to derive a limit.
constexpr double seconds_for_a_test = 30;

/// Calls `work` while the edit is in place and built.
void with_edit(const TriedEdit& edit, const Settings& settings, const Tools& tools, Observer& observer,
               bool interactive, const std::function<void(const BuildTree&, SandboxPool&, Sandbox&)>& work) {
  observer.begin("Building the edit", 0);
  BuildTree build_tree(tools, settings, observer, plain_build_tree, {settings.tests});
  build_tree.build_plain();
  if (build_tree.add_missing_targets(*tools.test_driver.list(build_tree.shadow(), {settings.tests})))
    build_tree.build_plain();
  SandboxSpec spec = build_tree.sandbox_spec();
  spec.foreground = interactive;
  SandboxPool pool(spec, 1);
  pool.known_accesses().load(tools.work_folder());
  pool.hold(0, [&](Sandbox& sandbox) {
    FailingCompilations failing;
    SandboxEditBuilder builder(pool, 0, sandbox, build_tree.edit_rules(), failing);
    builder.write(edit.file, edit.mutated_text);
    if (const std::optional<BuildFailure> failure = builder.build({}))
      throw Error(fmt::format("with this edit the build fails ({}):\n{}", name_of(verdict_of(failure->cause)),
                              last_lines(failure->log, 30)));
    work(build_tree, pool, sandbox);
  });
}

} // namespace

std::vector<TriedTest> try_tests(const TriedEdit& edit, const Request& request, const Tools& tools,
                                 Observer& observer, const std::set<std::string>& names) {
  std::vector<TriedTest> tried;
  with_edit(
      edit, request.settings, tools, observer, false,
      [&](const BuildTree& build_tree, SandboxPool& pool, Sandbox&) {
        const std::unique_ptr<TestList> list =
            tools.test_driver.list(build_tree.shadow(), {request.settings.tests});
        const std::vector<Test>& tests = list->tests();
        const bool any_named =
            std::ranges::any_of(tests, [&](const Test& test) { return names.contains(test.name); });
        Baseline unmeasured{.suites = std::vector<Suite>(tests.size())};
        for (std::size_t test = 0; test < tests.size(); ++test)
          if (any_named ? names.contains(tests[test].name) : tests[test].chosen)
            unmeasured.units.push_back({.test = test});

        for (const MeasuredUnit& unit : unmeasured.units)
          unmeasured.suites[unit.test].by_driver = needs_driver(tests, unmeasured, unit.test);
        SandboxRunner runner(pool, *list, unmeasured);
        for (UnitIndex unit = 0; unit < unmeasured.units.size(); ++unit) {
          const LimitSettings& settings = request.settings.limits;
          Limits limits = baseline_limits(runner.test_of(unit), settings);
          limits.wall_seconds = settings.timeout.value_or(settings.max_timeout.value_or(seconds_for_a_test));
          const TestRunResult run = runner.run(0, {.units = {unit},
                                                   .limits = limits,
                                                   .with_stand_ins = true,
                                                   .variables = {{"CMUTATE_MUTANT_ID", edit.mutant_id}}});
          tried.push_back(
              {runner.test_of(unit).name, run.ok(), run.summary, build_tree.shadow().to_user(run.output)});
        }
      });
  return tried;
}

ProcessResult try_with(const TriedEdit& edit, const Request& request, const Tools& tools, Observer& observer,
                       std::vector<std::string> words) {
  ProcessResult result;
  with_edit(edit, request.settings, tools, observer, true,
            [&](const BuildTree& build_tree, SandboxPool&, Sandbox& sandbox) {
              const ShadowBuild& shadow = build_tree.shadow();
              for (std::string& word : words) {
                const Path users = normal_path(word, request.current_folder);
                std::error_code unusable;
                if (word.find('/') != std::string::npos && shadow.to_shadow(users) != users &&
                    fs::exists(shadow.to_shadow(users), unusable))
                  word = shadow.as_seen(users);
              }
              // A folder that was not copied, such as another build folder, may be hidden by the copy.
              Path folder = request.current_folder;
              while (!fs::exists(shadow.to_shadow(folder)) && folder.has_relative_path())
                folder = folder.parent_path();
              observer.begin("", 0);
              const IgnoredInterrupts ignored;
              result = sandbox.run_interactively({.arguments = words, .directory = shadow.as_seen(folder)},
                                                 {{"CMUTATE_MUTANT_ID", edit.mutant_id}});
              if (const OutsideAccess* denial = first_denial(result))
                observer.warn("the command was not allowed to " + denial->text);
            });
  return result;
}

} // namespace cmutate
