#pragma once

#include "engine/model/results.hpp"

#include <span>

// Putting several sets of results together: a scoped run's with those of earlier runs, and those of shards.
namespace cmutate {

/// The results of earlier runs that a run with a scope or a test filter leaves in the reports.
struct CarriedResults {
  /// The mutants outside the run's scope. All statuses here refer to this member's list of tests.
  Results outside_scope;
  /// The earlier results of mutants in scope, by id. A status is pending unless it is a kill that still
  /// holds, by a test that this run leaves out.
  std::map<std::string, MutantResult> in_scope;
};

Results merge_results(Results run, const CarriedResults& carried);

/// The results that one run of the whole scope would have given. It moves the files out of `shards`.
Results join_shards(std::span<Results> shards);

} // namespace cmutate
