#pragma once

#include "engine/gaps/gaps.hpp"
#include "engine/writer/reading/test_file.hpp"
#include "engine/writer/text/test_layout.hpp"
#include "engine/writer/workspace.hpp"

namespace cmutate::writer {

/// A source of a test program, which can take new tests.
struct TestFile {
  Compilation compilation;
  std::string text;
  const TestFramework* framework = nullptr;
  TestLayout layout;
  /// The project's files that it includes.
  std::set<Path> own_files;
  /// By name, how often it calls each of their functions.
  std::map<std::string, int> calls;
  /// By path, the headers of untested code that it could include, as it would name them.
  std::map<Path, std::string> added_headers;

  const Path& path() const { return compilation.source; }
};

/// Test files that one driver can stand for: the first sees and links all that the others do.
struct TestGroup {
  /// The same for the same files.
  std::string key;
  std::vector<TestFile> files;
  TestFileFacts facts;
  /// The project's code that the first file's program holds.
  std::vector<Compilation> sources;
  /// Best first, each with the index of the file of its nearest test.
  std::vector<std::pair<const Gap*, std::size_t>> gaps;
};

/// Puts each gap into one group. For one that has no place for a test, it gives its mutants a reason instead.
std::vector<TestGroup> group_by_test_file(const Results& results, const std::vector<Gap>& gaps,
                                          Workspace& workspace, std::map<std::string, std::string>& reasons);

} // namespace cmutate::writer
