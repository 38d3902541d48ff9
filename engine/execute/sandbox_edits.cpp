#include "engine/execute/sandbox_edits.hpp"

#include "engine/os/linux/host.hpp"
#include "engine/os/linux/tool.hpp"
#include "engine/support/compiler_errors.hpp"

#include <algorithm>

namespace cmutate {
namespace {

constexpr double most_build_seconds = 4 * 3600;

} // namespace

void SandboxEditBuilder::write(const Path& user_file, std::string_view text) {
  sandbox_.write(rules_.build->to_shadow(user_file), text);
  built_.clear();
  built_all_ = false;
}

ProcessResult SandboxEditBuilder::run(const Command& build) {
  const auto run_once = [&] {
    return sandbox_.run(build, {.limits = {.wall_seconds = most_build_seconds,
                                           .memory_bytes = available_memory() / 4 * 3,
                                           .file_bytes = std::uint64_t{16} << 30U,
                                           .output_bytes = std::uint64_t{4} << 20U},
                                .with_stand_ins = uses_stand_ins_,
                                .records_inputs = inputs_ != nullptr,
                                .variables = {{CMUTATE_BUILD_STEP_VARIABLE,
                                               std::to_string(static_cast<int>(rules_.step_seconds) + 1)}}});
  };
  const ProcessResult result = run_once();
  const bool needs_stand_ins = !uses_stand_ins_ && was_denied_a_file(result.outside_accesses);
  uses_stand_ins_ |= needs_stand_ins;
  // A second build runs the failed steps again.
  const bool failed = result.ending == Ending::exited && result.code != 0;
  return failed && (needs_stand_ins || result.had_call_interrupted) ? run_once() : result;
}

std::optional<BuildFailure> SandboxEditBuilder::build(const std::vector<std::string>& targets) {
  const auto is_built = [&](const std::string& target) { return built_.contains(target); };
  if (built_all_ || (!targets.empty() && std::ranges::all_of(targets, is_built))) return std::nullopt;
  sandbox_.probe_memory().switch_off();
  const ProcessResult result =
      run(rules_.build->build_command(targets.empty() ? rules_.targets : targets, rules_.jobs));
  if (inputs_ != nullptr) inputs_->add(result.inputs);
  if (result.succeeded()) {
    built_all_ = targets.empty();
    built_.insert(targets.begin(), targets.end());
    return std::nullopt;
  }
  std::string log = rules_.build->to_user(result.output);
  const bool out_of_resources = log.find("No space left on device") != std::string::npos ||
                                log.find("Killed signal terminated program") != std::string::npos;
  if (result.ending != Ending::exited || out_of_resources)
    return BuildFailure{Cause::tool_failed, "its build " + describe_ending(result), std::move(log)};
  if (rules_.build->failed_to_compile(result.output))
    return BuildFailure{Cause::does_not_compile,
                        std::string(first_compiler_error(log).value_or("the edit does not build")), log};
  if (const OutsideAccess* denial = first_denial(result))
    return BuildFailure{Cause::denied, "a step of the build fails" + denial_clause(*denial), std::move(log)};
  return BuildFailure{.cause = Cause::build_step_failed, .log = std::move(log)};
}

} // namespace cmutate
