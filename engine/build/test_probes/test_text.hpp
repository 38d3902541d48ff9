#pragma once

#include "engine/ports/test_framework.hpp"
#include "engine/tokens/tokens.hpp"

#include <map>
#include <set>
#include <span>

// Probes for the code of tests. They are placed by tokens alone, and the baseline shows whether they work.
namespace cmutate {

/// A file of a test program, and what to insert into it.
struct TestText {
  explicit TestText(std::string own_text) : text(std::move(own_text)), tokens(text) {}
  TestText(const TestText&) = delete;
  TestText& operator=(const TestText&) = delete;

  void insert_before(TokenIndex token, std::string probe) {
    insertions.emplace(tokens.span(token).begin, true, std::move(probe));
  }
  void insert_after(TokenIndex token, std::string probe) {
    insertions.emplace(tokens.span(token).end, false, std::move(probe));
  }

  const std::string text;
  const Tokens tokens;
  /// The offset, whether the text belongs to the token after it, and the text.
  std::set<std::tuple<std::uint32_t, bool, std::string>> insertions;
};

/// Lets the program skip each of its test functions, if it has several. Those are the functions without
/// parameters that it calls or lists once, and the bodies after macros such as `TEST(…)`.
void probe_case_functions(std::span<TestText* const> files);

/// The same for the cases of a framework that has `case_functions`.
void probe_case_functions(std::span<TestText* const> files, const FrameworkTraits& framework);

/// Watches the variables in which the program may record its failures, as with `if (!ok) ++failures;`.
/// Returns their ids. Nothing in the files can take such a record back.
std::vector<std::uint32_t> probe_failure_records(std::span<TestText* const> files);

} // namespace cmutate
