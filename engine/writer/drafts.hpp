#pragma once

#include "engine/writer/group_search.hpp"
#include "engine/writer/text/test_text.hpp"

namespace cmutate::writer {

/// A test that awaits its proof.
struct Candidate {
  GroupSearch* search = nullptr;
  const TestFile* file = nullptr;
  const Gap* gap = nullptr;
  std::vector<const KillingScenario*> scenarios;
  TestText text;
  /// The name of an earlier test, whose work it does too.
  std::string replaces;
};

/// At most one test for each gap, for the mutants that a scenario kills and no written test does, best first.
std::vector<Candidate> draft_tests(std::vector<GroupSearch>& searches, const WrittenTests& written,
                                   const Project& project);

} // namespace cmutate::writer
