#pragma once

#include "engine/build/single/single_build.hpp"
#include "engine/execute/execute_plan.hpp"
#include "engine/sandbox/sandbox_pool.hpp"

namespace cmutate {

/// For a split build: builds one part after another, and hands `executor` the jobs of each. Real edits come
/// last, in a build without switches, so that they have the room that they would have by hand.
Executor part_by_part(Executor executor, std::span<const MutantJob> jobs, SingleBuild& build,
                      SandboxPool& pool);

} // namespace cmutate
