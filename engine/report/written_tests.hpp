#pragma once

#include "engine/gaps/gaps.hpp"
#include "engine/model/report_files.hpp"

// What `cmutate write-tests` has found. It is kept in the reports folder, for `show` and the HTML report.
namespace cmutate {

/// New lines for a file, with the file's own line endings.
struct Insertion {
  /// Where a line begins, or the end of the file.
  std::uint32_t offset = 0;
  std::string text;
};

/// A test that passes on the original code, and fails on a real edit.
struct WrittenTest {
  std::string name;
  /// The test file that takes it, relative to the source root, and the digest of that file without it.
  std::string file;
  std::string file_digest;
  /// The test as a reader sees it, with LF line endings.
  std::string code;
  /// The test, its registration and any `#include` that it needs. Tests may have an insertion in common.
  std::vector<Insertion> insertions;
  /// The ids of the undetected mutants that it kills. The first was tried as a real edit.
  std::vector<std::string> kills;
};

/// Calls that crash the code, or make it leak, with no mutant on.
struct PossibleBug {
  std::string function;
  /// Such as "heap-buffer-overflow".
  std::string failure;
  std::string code;
};

struct WrittenTests {
  /// That of the results for which they were written.
  std::string inputs_digest;
  /// A digest of the project's files with which the tests were proved.
  std::string version;
  /// In the order in which they passed together, which matters if the code keeps global state.
  std::vector<WrittenTest> tests;
  /// By id, why a mutant that was worked on has no test: a sentence without its full stop.
  std::map<std::string, std::string> reasons;
  std::vector<PossibleBug> possible_bugs;
  /// The mutants of the tests that the user has added to the sources since. They have a reason too.
  std::set<std::string> applied;

  /// Those, and the mutants that the tests kill.
  std::set<std::string> killed() const;
  /// The tests that kill one of these mutants.
  std::vector<const WrittenTest*> tests_for(const std::vector<const MutantResult*>& mutants) const;
};

void store_written_tests(const Path& reports_dir, const WrittenTests& written);
/// Empty unless they were written for these results. Leaves out the tests whose file has changed since.
WrittenTests load_written_tests(const Path& reports_dir, const Results& results, const Path& source_root);

/// By offset, all that these tests insert there. They are all for one file.
std::map<std::uint32_t, std::string> merged_insertions(const std::vector<const WrittenTest*>& tests);

/// `text` with the insertions of these tests, which are all for that file.
std::string with_tests(std::string_view text, const std::vector<const WrittenTest*>& tests);

} // namespace cmutate
