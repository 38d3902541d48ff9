#include "engine/build/tree/build_tree.hpp"

#include "engine/build/schemata/schemata.hpp"
#include "engine/build/tree/linked_files.hpp"
#include "engine/os/linux/tool.hpp"
#include "engine/sandbox/confined_build.hpp"
#include "engine/sandbox/shared_tree.hpp"
#include "engine/support/compiler_errors.hpp"
#include "engine/support/file_version.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cmutate {
namespace {

/// Adds the targets that the chosen tests need, and returns true if any was missing.
bool add_needed_targets(std::vector<std::string>& targets, const Project& project, const TestList& list,
                        const std::function<bool(std::size_t test)>& is_chosen) {
  if (targets.empty() || std::ranges::count(targets, default_targets) > 0) return false;
  const std::size_t before = targets.size();
  std::set<std::string> built = project.with_dependencies(targets);
  for (std::size_t test = 0; test < list.tests().size(); ++test) {
    if (!is_chosen(test)) continue;
    const std::vector<std::string>& needed = list.tests()[test].targets;
    for (const std::string& target : needed.empty() ? std::vector{std::string(default_targets)} : needed)
      if (built.insert(target).second) targets.push_back(target);
  }
  return targets.size() > before;
}

} // namespace

BuildTree::BuildTree(const Tools& tools, const Settings& settings, Observer& observer,
                     const std::string& name, const WantedTests& wanted, std::vector<std::string> extra_flags)
    : tools_(tools), settings_(settings), name_(name), runtime_kind_(runtime_kind(tools.project())),
      record_(build_log(), observer) {
  const Path work = tools.work_folder();
  SharedTree::recover(work);
  const RuntimeLibrary runtime(work, runtime_kind_);
  runtime.build(tools.project());
  const Path prelude_file = runtime.folder / "prelude.h";
  write_file_if_changed(prelude_file, prelude());
  replace_file(build_log() / "opened", "");
  opened_at_ = version_of(build_log() / "opened").modified;
  shadow_ = tools.build_system.open_shadow(
      {.name = name,
       .prelude = prelude_file,
       .shared_runtime = runtime.shared,
       .static_runtime = runtime.object,
       .extra_flags = std::move(extra_flags),
       .lean_debug_information = name != plain_build_tree,
       .record_id = record_.id() + LinkedFiles(tools.project()).version_of_unwatched(),
       .for_other_machines = tools.queue != nullptr,
       .frameworks = tools.frameworks});
  set_wanted_tests(wanted);
}

std::optional<std::string> BuildTree::build(const std::map<Path, std::string>& texts) {
  shadow_->set_sources(texts);
  Command command = shadow_->build_command(targets_, settings_.jobs);
  command.environment[CMUTATE_BUILD_LOG_VARIABLE] = build_log();
  SandboxSpec spec = sandbox_spec();
  spec.writable.push_back(build_log());
  const ProcessResult result = run_confined_build(spec, command);
  record_.add_build(result.wall_seconds);
  const OutsideAccess* denial = first_denial(result);
  if (!result.succeeded())
    return fmt::format("{}\nThe build {}{}.\n", shadow_->to_user(result.output), describe_ending(result),
                       denial == nullptr ? "" : denial_clause(*denial));
  if (denial != nullptr) write_file(outside_write_note(), denial->text);
  return std::nullopt;
}

std::optional<std::string> BuildTree::check_syntax(const Command& check) const {
  const ProcessResult result = run_confined_build(sandbox_spec(), check);
  return result.succeeded() ? std::nullopt : std::optional(shadow_->to_user(result.output));
}

void BuildTree::build_plain(const std::map<Path, std::string>& originals) {
  const std::optional<std::string> failure = build(originals);
  if (!failure) return;
  const Path log = tools_.work_folder() / "build.log";
  write_file(log, *failure);
  throw Error(
      fmt::format("the project does not build, even with no mutant:\n{}", lines_around_first_error(*failure)),
      fmt::format("Make `cmake --build {}` succeed first. The whole output is in {}.",
                  tools_.project().build_root.string(), log.string()));
}

std::string BuildTree::outside_write() const {
  return fs::exists(outside_write_note()) ? read_file(outside_write_note()) : "";
}

bool BuildTree::add_missing_targets(const TestList& list) {
  return add_needed_targets(targets_, tools_.project(), list,
                            [&](std::size_t test) { return list.tests()[test].chosen; });
}

std::vector<std::string> BuildTree::targets_for(const WantedTests& wanted, const TestList& list) const {
  std::vector<std::string> targets = tools_.test_driver.targets_needed(*shadow_, wanted);
  add_needed_targets(targets, tools_.project(), list,
                     [&](std::size_t test) { return tools_.test_driver.chooses(wanted.filter, list, test); });
  return targets;
}

EditRules BuildTree::edit_rules() const {
  return {.build = shadow_.get(),
          .targets = targets_,
          .jobs = settings_.jobs,
          .step_seconds = (settings_.limits.timeout_multiplier * record_.longest_seconds()) + 5};
}

SandboxSpec BuildTree::sandbox_spec(ProbeCounts probes) const {
  return {.tree = shadow_->root(),
          .work_folder = tools_.work_folder(),
          .mounts = shadow_->mounts(),
          .writable = settings_.writable,
          .probes = probes,
          .disposable_machine = settings_.disposable_machine};
}

} // namespace cmutate
