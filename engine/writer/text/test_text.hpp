#pragma once

#include "engine/report/written_tests.hpp"
#include "engine/writer/calls/search_job.hpp"
#include "engine/writer/text/test_layout.hpp"

namespace cmutate::writer {

/// Through this variable a proof names the tests to run, each between two commas.
inline constexpr const char* chosen_tests_variable = "CMUTATE_WRITTEN_TESTS";

struct TestDraft {
  /// They have a `common_title`.
  std::vector<const KillingScenario*> scenarios;
  /// Headers of the project that the file lacks, as its `#include` would name them.
  std::vector<std::string> headers;
};

struct TestText {
  /// Without its file and kills.
  WrittenTest test;
  /// The same with a first line that skips the test unless a proof has chosen it.
  WrittenTest guarded;
};

/// `text` is the file's. The name is one that neither the file nor `used_names` has, and is added to those.
TestText test_text(const TestDraft& draft, const Api& api, const TestLayout& usual, std::string_view text,
                   std::set<std::string>& used_names);

} // namespace cmutate::writer
