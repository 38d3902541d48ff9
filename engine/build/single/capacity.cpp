#include "engine/build/single/capacity.hpp"

#include "engine/os/linux/probe_layout.h"
#include "engine/support/error.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cmutate {

void require_room_in_build(ProbeCounts probes) {
  if (std::max(probes.switches, probes.counters) <= CMUTATE_MOST_PROBES) return;
  throw Error(fmt::format("one build can hold {} mutants and functions, and as many loops and functions, but "
                          "this one would have {} and {}",
                          int{CMUTATE_MOST_PROBES}, probes.switches, probes.counters),
              "Mutate the project in parts, by folder or by --subject, each with a build folder of its own.");
}

void require_room_for_pairs(std::uint64_t pairs, std::uint64_t memory_bytes) {
  // In the test map, the choice of tests, the verdict, and two reports. It is rounded down.
  constexpr std::uint64_t bytes_per_pair = 32;
  const std::uint64_t most = memory_bytes / bytes_per_pair;
  if (pairs <= most) return;
  throw Error(
      fmt::format("the mutants have over {} covering tests in all, which is too many for {} MiB of memory",
                  most, memory_bytes >> 20U),
      "Use a narrower scope, fewer --tests or --sample. With `--targeting auto`, a mutant gets only "
      "the tests that reach it.");
}

} // namespace cmutate
