#include "plugin/cli/verification/plain_copy.hpp"

#include "engine/process/host.hpp"
#include "engine/process/tool.hpp"
#include "engine/sandbox/sandbox_pool.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <fstream>

namespace cmutate {

PlainCopy::PlainCopy(BuildSystem& build_system, const Settings& settings)
    : project_(build_system.project()), settings_(settings), work_folder_(build_system.work_folder()) {
  SharedTree::recover(work_folder_);
  shadow_ = build_system.open_shadow({.name = "verify", .shortcuts = false});
}

void PlainCopy::build(std::vector<std::string> targets) {
  targets_ = std::move(targets);
  shadow_->set_sources({});
  const ProcessResult result =
      run_tool(shadow_->build_command(targets_, settings_.jobs), {.mounts = shadow_->mounts()});
  if (!result.succeeded()) {
    constexpr std::size_t quoted_lines = 30;
    throw Error(fmt::format("the project does not build, even with no edit:\n{}",
                            last_lines(shadow_->to_user(result.output), quoted_lines)),
                fmt::format("Make `cmake --build {}` succeed first.", project_.build_root.string()));
  }
  // A later call finds the copy built, and could not tell how long an edit to a header may take.
  const Path note = work_folder_ / "verify-build-seconds";
  std::ifstream(note) >> longest_build_seconds_;
  longest_build_seconds_ = std::max({longest_build_seconds_, result.wall_seconds, result.cpu_seconds});
  write_file(note, fmt::format("{:f}", longest_build_seconds_));
}

Limits PlainCopy::limits(double seconds) const {
  constexpr std::uint64_t most_file_bytes = std::uint64_t{16} << 30U;
  constexpr std::uint64_t most_output_bytes = std::uint64_t{32} << 20U;
  return {.wall_seconds = seconds,
          .memory_bytes = std::max(available_memory() / 2, settings_.limits.max_memory.value_or(0)),
          .file_bytes = most_file_bytes,
          .output_bytes = most_output_bytes};
}

AttemptResult PlainCopy::run(const Attempt& attempt) const {
  // This writes to the copy, so it has to come before the sandbox.
  std::optional<Command> ctest;
  if (!attempt.tests.empty())
    ctest = ctest_command(project_,
                          {.build_folder = shadow_->to_shadow(project_.build_root),
                           .only = attempt.tests,
                           .stop_on_failure = attempt.stop_on_failure,
                           .timeout = attempt.timeout},
                          shadow_->mounts());
  const Command build =
      shadow_->build_command(attempt.targets.empty() ? targets_ : attempt.targets, settings_.jobs);
  // A step of the build may run the edited code and hang, as may a test whose own TIMEOUT is long.
  constexpr double spare_build_seconds = 30;
  const double build_seconds = (2 * longest_build_seconds_) + spare_build_seconds;
  const double ctest_seconds = 2 * attempt.timeout.value_or(0);

  AttemptResult result;
  SandboxPool pool({.tree = shadow_->root(),
                    .work_folder = work_folder_,
                    .mounts = shadow_->mounts(),
                    .writable = settings_.writable},
                   1);
  pool.use(0, {.alone = true}, [&](Sandbox& sandbox) {
    if (!attempt.file.empty()) sandbox.write(shadow_->to_shadow(attempt.file), attempt.text);
    result.build = sandbox.run(build, {.limits = limits(build_seconds)});
    if (ctest && result.build.succeeded())
      result.ctest = sandbox.run(*ctest, {.limits = limits(ctest_seconds)});
  });
  return result;
}

} // namespace cmutate
