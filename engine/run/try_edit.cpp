#include "engine/run/try_edit.hpp"

#include "engine/build/tree/build_tree.hpp"
#include "engine/execute/edit_builder.hpp"
#include "engine/execute/limits.hpp"
#include "engine/execute/test_runner.hpp"
#include "engine/os/linux/tool.hpp"
#include "engine/plan/saved_acts.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <csignal>

namespace cmutate {
namespace {

/// Calls `work` while the edit is in place and built.
void with_edit(const RunContext& context, const TriedEdit& edit, bool interactive,
               const std::function<void(const BuildTree&, SandboxPool&, Sandbox&)>& work) {
  context.observer.begin("Building the edit", 0);
  BuildTree build_tree(context, plain_build_tree, {context.settings.tests});
  build_tree.build_plain();
  if (build_tree.widen_for(*context.test_driver.list(build_tree.shadow(), {context.settings.tests})))
    build_tree.build_plain();
  SandboxSpec spec = build_tree.sandbox_spec();
  spec.foreground = interactive;
  SandboxPool pool(spec, 1);
  load_acts(context.work_folder(), pool.known_acts());
  const EditRules rules = build_tree.edit_rules();
  pool.hold(0, [&](Sandbox& sandbox) {
    EditBuilder builder(sandbox, rules);
    builder.write(edit.file, edit.mutated_text);
    if (const std::optional<BuildFailure> failure = builder.build())
      throw Error(fmt::format("with this edit the build fails ({}):\n{}", name_of(failure->verdict),
                              last_lines(failure->log, 30)));
    work(build_tree, pool, sandbox);
  });
}

/// Ctrl-C is for the command, such as a debugger, while this lives.
class InterruptsIgnored {
public:
  InterruptsIgnored() {
    struct sigaction ignore = {};
    ignore.sa_handler = SIG_IGN;
    sigaction(SIGINT, &ignore, &before_);
  }
  ~InterruptsIgnored() { sigaction(SIGINT, &before_, nullptr); }
  InterruptsIgnored(const InterruptsIgnored&) = delete;
  InterruptsIgnored& operator=(const InterruptsIgnored&) = delete;

private:
  struct sigaction before_ = {};
};

} // namespace

std::vector<TriedTest> try_tests(const RunContext& context, const TriedEdit& edit,
                                 const std::set<std::string>& names) {
  std::vector<TriedTest> tried;
  with_edit(context, edit, false, [&](const BuildTree& build_tree, SandboxPool& pool, Sandbox&) {
    const std::unique_ptr<TestList> list =
        context.test_driver.list(build_tree.shadow(), {context.settings.tests});
    const std::vector<Test>& tests = list->tests();
    const bool any_named =
        std::ranges::any_of(tests, [&](const Test& test) { return names.contains(test.name); });
    Baseline unmeasured{.suites = std::vector<Suite>(tests.size())};
    for (std::size_t test = 0; test < tests.size(); ++test)
      if (any_named ? names.contains(tests[test].name) : tests[test].chosen)
        unmeasured.units.push_back({.test = test});

    TestRunner runner(pool, *list, unmeasured);
    for (UnitIndex unit = 0; unit < unmeasured.units.size(); ++unit) {
      const LimitSettings& settings = context.settings.limits;
      Limits limits = baseline_limits(runner.test_of(unit), settings);
      limits.wall_seconds = settings.timeout.value_or(settings.max_timeout);
      const TestRunResult run = runner.run(0, {.units = {unit},
                                               .limits = limits,
                                               .with_stand_ins = true,
                                               .variables = {{"CMUTATE_MUTANT_ID", edit.mutant_id}}});
      tried.push_back(
          {runner.test_of(unit).name, run.fine(), run.summary, build_tree.shadow().to_user(run.output)});
    }
  });
  return tried;
}

ProcessResult try_with(const RunContext& context, const TriedEdit& edit, std::vector<std::string> words) {
  ProcessResult result;
  with_edit(context, edit, true, [&](const BuildTree& build_tree, SandboxPool&, Sandbox& sandbox) {
    const ShadowBuild& shadow = build_tree.shadow();
    for (std::string& word : words) {
      const Path users = normal_path(word, context.current_folder);
      std::error_code unusable;
      if (word.find('/') != std::string::npos && shadow.to_shadow(users) != users &&
          fs::exists(shadow.to_shadow(users), unusable))
        word = shadow.as_seen(users);
    }
    // A folder that was not copied, such as another build folder, may be hidden by the copy.
    Path folder = context.current_folder;
    while (!fs::exists(shadow.to_shadow(folder)) && folder.has_relative_path()) folder = folder.parent_path();
    context.observer.begin("", 0);
    const InterruptsIgnored ignored;
    result = sandbox.run_interactively({.arguments = words, .directory = shadow.as_seen(folder)},
                                       {{"CMUTATE_MUTANT_ID", edit.mutant_id}});
    if (const OutsideAct* denial = first_denial(result))
      context.observer.warn("the command was not allowed to " + denial->text);
  });
  return result;
}

} // namespace cmutate
