#pragma once

#include "engine/reuse/fingerprints.hpp"

namespace cmutate {

/// Keeps the baseline in the work folder, so that the next run measures only the tests and cases that an edit
/// touches.
class BaselineCache {
public:
  /// `method` tells how the baseline is measured; one measured in another way is of no use.
  BaselineCache(const BuildSystem& build_system, const Inventory& inventory, const SingleBuild& build,
                const std::string& method, Observer& observer);

  /// What still holds of the cached baseline.
  struct Known {
    std::map<std::size_t, KnownSuite> by_test;
    /// For a split build: the parts in which all those tests were measured.
    std::optional<std::vector<Part>> parts;
  };

  Known load(Fingerprints& fingerprints, const TestList& list) const;
  /// `Fingerprints::add_programs` must have been called.
  void save(Fingerprints& fingerprints, const Baseline& baseline) const;

  /// What the single build holds of one file.
  struct Rewritten {
    std::string digest;
    std::vector<std::uint32_t> switches;
    std::vector<std::uint32_t> counters;
    /// A digest of the switched mutants that a test can reach without entering a traced function of the file.
    std::string untraced_mutants;
  };

private:
  std::map<std::string, Rewritten> rewritten_files(const Fingerprints& fingerprints) const;
  std::string key_of_parts(const Fingerprints& fingerprints) const;

  const Inventory& inventory_;
  const SingleBuild& build_;
  Path file_;
};

} // namespace cmutate
