#include "engine/execute/sandbox_edits.hpp"

#include "engine/os/linux/host.hpp"
#include "engine/os/linux/tool.hpp"
#include "engine/support/compiler_errors.hpp"
#include "engine/support/compiler_macros.hpp"
#include "engine/support/text.hpp"

#include <algorithm>

namespace cmutate {
namespace {

constexpr double most_build_seconds = 4 * 3600;
/// Checks that pass add to a build's time, so they get only this share of it.
constexpr double share_for_checks = 0.25;
/// In a quicker build, checks could save little.
constexpr double shortest_build_to_check = 4;

bool ran_out_of_resources(std::string_view log) {
  return std::ranges::any_of(std::array{"No space left on device", "Disk quota exceeded",
                                        "virtual memory exhausted", ": out of memory allocating",
                                        "LLVM ERROR: out of memory", "Killed signal terminated program",
                                        "terminated with signal 9", "unable to execute command: Killed"},
                             [&](std::string_view sign) { return contains(log, sign); });
}

std::vector<Command> checks_of(std::span<const FailedCompilation> compilations) {
  std::vector<Command> checks;
  for (const FailedCompilation& compilation : compilations) checks.push_back(compilation.syntax_check);
  return checks;
}

} // namespace

FailingCompilations::Checks FailingCompilations::checks_for(const Edited& edited) const {
  const std::scoped_lock lock(mutex_);
  return checks_.contains(edited) ? checks_.at(edited) : Checks();
}

void FailingCompilations::note_failure(const Edited& edited, const std::vector<Command>& checks,
                                       double build_seconds) {
  const std::scoped_lock lock(mutex_);
  Checks& known = checks_[edited];
  std::erase_if(known.commands, [&](const Command& each) { return std::ranges::count(checks, each) > 0; });
  known.commands.insert(known.commands.begin(), checks.begin(), checks.end());
  if (build_seconds >= shortest_build_to_check) known.seconds = share_for_checks * build_seconds;
}

void SandboxEditBuilder::write(const Path& user_file, std::string_view text) {
  sandbox_.write(rules_.build->to_shadow(user_file), text);
  edited_file_ = user_file;
  built_.clear();
  built_all_ = false;
  compile_time_slot_.reset();
}

void SandboxEditBuilder::switch_on(const CompileTimeSwitch& which) {
  for (const Path& header : which.own_headers) write(header, "");
  compile_time_slot_ = which.slots.mutant;
}

ProcessResult SandboxEditBuilder::run(Command build) {
  if (compile_time_slot_)
    build.environment[compile_time_switch_variable] = std::to_string(*compile_time_slot_);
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

ProcessResult SandboxEditBuilder::check_and_build(const std::vector<std::string>& targets) {
  const FailingCompilations::Edited edited{edited_file_, targets};
  // A check would not renew the files that an edited generator makes.
  auto [checks, seconds_left] =
      inputs_ == nullptr ? failing_.checks_for(edited) : FailingCompilations::Checks();
  for (auto check = checks.begin(); check != checks.end() && seconds_left > 0; ++check) {
    ProcessResult result = run(*check);
    seconds_left -= result.wall_seconds;
    if (!rules_.build->failed_to_compile(result.output)) continue;
    failing_.note_failure(edited, {*check}, 0);
    return result;
  }
  ProcessResult result = run(rules_.build->build_command(targets, rules_.jobs));
  if (!result.succeeded())
    failing_.note_failure(edited, checks_of(rules_.build->failed_compilations(result.output)),
                          result.wall_seconds);
  return result;
}

std::optional<BuildFailure> SandboxEditBuilder::build(const std::vector<std::string>& targets) {
  const auto is_built = [&](const std::string& target) { return built_.contains(target); };
  if (built_all_ || (!targets.empty() && std::ranges::all_of(targets, is_built))) return std::nullopt;
  sandbox_.probe_memory().switch_off();
  ProcessResult result = check_and_build(targets.empty() ? rules_.targets : targets);
  // An edit may lead the compiler to switches that it did not have to evaluate before.
  if (!result.succeeded() && !compile_time_slot_ && contains(result.output, refused_evaluation)) {
    compile_time_slot_ = 0;
    result = check_and_build(targets.empty() ? rules_.targets : targets);
  }
  if (inputs_ != nullptr) inputs_->add(result.inputs);
  if (result.succeeded()) {
    built_all_ = targets.empty();
    built_.insert(targets.begin(), targets.end());
    return std::nullopt;
  }
  std::string log = rules_.build->to_user(result.output);
  if (result.ending != Ending::exited || ran_out_of_resources(log))
    return BuildFailure{Cause::tool_failed, "its build " + describe_ending(result), std::move(log)};
  if (rules_.build->failed_to_compile(result.output))
    return BuildFailure{Cause::does_not_compile,
                        std::string(first_compiler_error(log).value_or("the edit does not build")), log};
  if (const OutsideAccess* denial = first_denial(result))
    return BuildFailure{Cause::denied, "a step of the build fails" + denial_clause(*denial), std::move(log)};
  return BuildFailure{.cause = Cause::build_step_failed, .log = std::move(log)};
}

} // namespace cmutate
