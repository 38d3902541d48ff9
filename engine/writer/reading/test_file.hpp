#pragma once

#include "engine/mutants/analysis/clang_command.hpp"
#include "engine/writer/calls/scenario.hpp"

#include <functional>

namespace cmutate::writer {

/// What a test file can use of the project, and how it does.
struct TestFileFacts {
  Dialect dialect;
  /// The project's headers that it includes, without those that only these include.
  std::vector<Path> headers;
  /// All the project's files that it includes.
  std::set<Path> own_files;
  Api api;
  std::vector<Scenario> seeds;
  /// Its string literals.
  std::vector<std::string> texts;
};

auto fields_of(Is<TestFileFacts> auto& it) {
  return std::tie(it.dialect, it.headers, it.own_files, it.api, it.seeds, it.texts);
}

bool is_source_file(const Path& file);

/// Parses the command's source, as if it also included `added_headers`. Errors only cost what they are in.
TestFileFacts read_test_file(const ClangCommand& command, const std::vector<Path>& added_headers,
                             const std::function<bool(const Path&)>& is_own);

} // namespace cmutate::writer
