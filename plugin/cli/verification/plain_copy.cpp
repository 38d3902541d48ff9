#include "plugin/cli/verification/plain_copy.hpp"

#include "engine/os/linux/host.hpp"
#include "engine/os/linux/tool.hpp"
#include "engine/sandbox/confined_build.hpp"
#include "engine/sandbox/sandbox_pool.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

namespace cmutate {

PlainCopy::PlainCopy(BuildSystem& build_system, const Settings& settings, Observer& observer)
    : project_(build_system.project()), settings_(settings), work_folder_(build_system.work_folder()),
      record_(work_folder_ / "build-log/verify", observer) {
  SharedTree::recover(work_folder_);
  shadow_ = build_system.open_shadow({.name = "verify", .shortcuts = false, .record_id = record_.id()});
}

void PlainCopy::build(std::vector<std::string> targets) {
  targets_ = std::move(targets);
  shadow_->set_sources({});
  const ProcessResult result =
      run_confined_build(sandbox_spec(), shadow_->build_command(targets_, settings_.jobs));
  if (!result.succeeded()) {
    constexpr std::size_t quoted_lines = 30;
    throw Error(fmt::format("the project does not build, even with no edit:\n{}",
                            last_lines(shadow_->to_user(result.output), quoted_lines)),
                fmt::format("Make `cmake --build {}` succeed first.", project_.build_root.string()));
  }
  record_.add_build(std::max(result.wall_seconds, result.cpu_seconds));
}

Limits PlainCopy::limits(double seconds) const {
  constexpr std::uint64_t most_file_bytes = std::uint64_t{16} << 30U;
  constexpr std::uint64_t most_output_bytes = std::uint64_t{32} << 20U;
  return {.wall_seconds = seconds,
          .memory_bytes = std::max(available_memory() / 2, settings_.limits.max_memory.value_or(0)),
          .file_bytes = most_file_bytes,
          .output_bytes = most_output_bytes};
}

AttemptResult PlainCopy::run(const Attempt& attempt) {
  // This writes to the copy, so it has to come before the sandbox.
  std::optional<Command> ctest;
  if (!attempt.tests.empty())
    ctest = ctest_command(project_,
                          {.build_folder = shadow_->as_seen(project_.build_root),
                           .only = attempt.tests,
                           .stop_on_failure = attempt.stop_on_failure,
                           .timeout = attempt.timeout,
                           .preset = shadow_->test_preset()},
                          shadow_->mounts());
  const Command build =
      shadow_->build_command(attempt.targets.empty() ? targets_ : attempt.targets, settings_.jobs);
  // A step of the build may run the edited code and hang, as may a test whose own TIMEOUT is long.
  constexpr double spare_build_seconds = 30;
  const double build_seconds = (2 * record_.longest_seconds()) + spare_build_seconds;
  const double ctest_seconds = 2 * attempt.timeout.value_or(0);

  AttemptResult result;
  SandboxPool pool(sandbox_spec(), 1, known_accesses_);
  const auto try_it = [&](Sandbox& sandbox) {
    if (!attempt.file.empty()) sandbox.write(shadow_->to_shadow(attempt.file), attempt.text);
    result = {sandbox.run(
        build,
        {.limits = limits(build_seconds), .with_stand_ins = needs_stand_ins_, .records_inputs = false})};
    if (ctest && result.build.succeeded())
      result.ctest = sandbox.run(
          *ctest,
          {.limits = limits(ctest_seconds), .with_stand_ins = needs_stand_ins_, .records_inputs = false});
  };
  pool.use(0, {.alone = true}, try_it);
  if (!needs_stand_ins_ && (was_denied_a_file(result.build.outside_accesses) ||
                            was_denied_a_file(result.ctest.outside_accesses))) {
    needs_stand_ins_ = true;
    pool.use(0, {.alone = true}, try_it);
  }
  return result;
}

SandboxSpec PlainCopy::sandbox_spec() const {
  return {.tree = shadow_->root(),
          .work_folder = work_folder_,
          .mounts = shadow_->mounts(),
          .writable = settings_.writable,
          .disposable_machine = settings_.disposable_machine};
}

} // namespace cmutate
