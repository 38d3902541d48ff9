#include "engine/sandbox/confined_build.hpp"

#include "engine/os/linux/host.hpp"
#include "engine/os/linux/tool.hpp"
#include "engine/sandbox/sandbox.hpp"

namespace cmutate {

ProcessResult run_confined_build(const SandboxSpec& spec, const Command& build) {
  const auto run = [&](Overlays overlays, bool with_stand_ins) {
    constexpr std::uint64_t most_output = std::uint64_t{1} << 30U;
    return Sandbox(spec, 0, overlays)
        .run(build, {.limits = {.output_bytes = most_output},
                     .with_stand_ins = with_stand_ins,
                     .records_inputs = false});
  };
  ProcessResult first = run(Overlays::none, false);
  const bool needs_throwaway_files = !first.succeeded() && was_denied_a_file(first.outside_accesses);
  if (!needs_throwaway_files) {
    if (!first.succeeded() && first.had_call_interrupted) first = run(Overlays::none, false);
    if (first.succeeded()) first.outside_accesses.clear();
    return first;
  }
  ProcessResult second = run(has_mount_namespaces() ? Overlays::around_tree : Overlays::none, true);
  if (second.succeeded()) second.outside_accesses = std::move(first.outside_accesses);
  second.wall_seconds += first.wall_seconds;
  second.cpu_seconds += first.cpu_seconds;
  return second;
}

} // namespace cmutate
