#pragma once

#include "engine/report/written_tests.hpp"
#include "engine/writer/calls/search_job.hpp"
#include "engine/writer/driver_build.hpp"

namespace cmutate::writer {

/// Why a test for a mutant was dropped.
struct Refutation {
  std::string mutant;
  std::string reason;
};

/// The search for one group's gaps, over any number of rounds and calls.
class GroupSearch {
public:
  /// Builds the group's driver, and takes the calls that do not compile out of the group.
  GroupSearch(TestGroup group, Workspace& workspace, SwitchedCode& code, DriverBuilder& builder);

  const TestGroup& group() const { return group_; }
  /// Each has passed as a test under the sanitizers, and failed there with each of its mutants.
  const std::vector<KillingScenario>& scenarios() const { return state_.findings.killing; }

  /// The mutants of its gaps that have a switch, and that neither a scenario nor one of `killed` kills.
  std::set<std::string> aims(const std::set<std::string>& killed) const;
  /// True if more time is unlikely to help.
  bool is_exhausted() const { return is_exhausted_ || driver_.program.empty(); }
  void search(const Results& results, const std::set<std::string>& killed, double seconds);
  /// Drops a scenario, and keeps later searches from finding its like.
  void refute(const KillingScenario& scenario, const std::string& reason);
  /// Ends a round of refutations. Pointers to scenarios are valid until then.
  void save();

  /// Why the mutant has no test. Empty if it has not been sought, or a scenario awaits its proof, as it can
  /// only if the call was cut short.
  std::string reason_for(const MutantResult& mutant, bool gap_has_test, bool is_cut_short) const;
  std::vector<PossibleBug> possible_bugs() const;

  struct State {
    SearchFindings findings;
    std::vector<std::string> refuted_shapes;
    std::vector<Refutation> refutations;
    /// Found, but not yet run as tests.
    std::vector<KillingScenario> untried;
    std::uint32_t searches = 0;
  };

private:
  std::vector<SearchJob> jobs_for(const Results& results, const std::set<std::string>& aims, double seconds);
  template <typename Result>
  std::vector<Result> run_jobs(const std::string& kind, const std::vector<std::string>& jobs,
                               double seconds) const;
  void add(SearchFindings found);
  Driver build_trials();
  void try_as_tests();
  void note_refutation(const KillingScenario& scenario, const std::string& reason);

  TestGroup group_;
  Workspace& workspace_;
  SwitchedCode& code_;
  DriverBuilder& builder_;
  Driver driver_;
  State state_;
  std::set<const KillingScenario*> refuted_;
  bool is_exhausted_ = false;
};

} // namespace cmutate::writer
