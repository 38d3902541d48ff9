#pragma once

#include "engine/report/written_tests.hpp"

// What the written tests do for gaps and scores. All of it points into the results and the written tests.
namespace cmutate {

/// Goes with every written test that is shown.
inline constexpr std::string_view written_test_caution =
    "A written test records what the code does today. A person must agree that this is right.";

enum class GapState : std::uint8_t { closed, partly_closed, no_test, not_tried };

/// As reports spell it: "partly-closed".
std::string_view name_of(GapState state);

/// What has been written for some mutants, such as those of a gap.
struct TestOffer {
  std::vector<const WrittenTest*> tests;
  /// How many of the mutants they kill.
  std::size_t killed = 0;
  GapState state = GapState::not_tried;
  /// Why the first of the other mutants that was worked on has no test. May be empty.
  std::string reason;
};

TestOffer offer_for(const WrittenTests& written, const std::vector<const MutantResult*>& mutants);

/// The same for one mutant. If no test kills it, the tests are those of its gap.
TestOffer offer_for_mutant(const WrittenTests& written, const MutantResult& mutant,
                           const std::vector<Gap>& gaps);

/// What a call of `cmutate write-tests` has to tell.
struct WritingOutcome {
  struct OfferedGap {
    const Gap* gap = nullptr;
    TestOffer offer;
  };

  std::vector<OfferedGap> gaps;
  /// The tests of those gaps.
  std::vector<const WrittenTest*> tests;
  std::vector<PossibleBug> possible_bugs;
  Score now;
  /// With every mutant that the tests kill counted as killed, also if it is uncovered, or of another gap.
  Score with_patch;
  /// Both are empty if there is no test.
  Path patch;
  std::string apply_command;
  bool is_applied = false;

  std::size_t count(GapState state) const;
};

/// Leaves the patch to the caller.
WritingOutcome writing_outcome(const Results& results, const std::vector<Gap>& gaps,
                               const WrittenTests& written);

} // namespace cmutate
