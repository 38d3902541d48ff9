#pragma once

#include "engine/build/schemata/schemata.hpp"
#include "engine/mutants/analysis/analyse.hpp"
#include "tests/support/scratch.hpp"

#include <set>

namespace cmutate::test {

/// A few files, compiled without a build system. All are wanted but those in `tests/`.
class Workspace {
public:
  explicit Workspace(Toolchain toolchain = gcc);

  Path root() const { return folder_.path(); }
  void write(const Path& file, std::string_view text) const;
  /// Writes a source, and adds a compilation of it in the language of its extension.
  void add(const Path& file, std::string_view text, std::vector<std::string> flags = {});
  Analysis analyse() const;

  AnalysisRequest request;

private:
  Toolchain toolchain_;
  TemporaryFolder folder_;
};

/// The mutated lines, trimmed, in order. A rebuilt one begins with "[rebuild] ", an ignored one with its
/// reason.
std::vector<std::string> mutated_lines(const AnalysedFile& file);

/// The same for one snippet, which must parse.
std::vector<std::string> mutated_lines(const std::string& operators, std::string_view code,
                                       const Path& file = "unit.cpp", std::vector<std::string> flags = {});

/// One source whose mutants are run. It defines `void run(void)`, keeps all else static, and reports through
/// `void note(long)`. What a run gives is its notes, parted by spaces, and then "hang", "misfit" or "crash"
/// if so.
class SnippetProgram {
public:
  SnippetProgram(const Toolchain& toolchain, const Path& file, std::string_view code,
                 std::vector<std::string> flags = {}, const std::string& operators = "light");

  const AnalysedFile& file() const { return analysis_.files.at(0); }
  const Schemata& schemata() const { return schemata_; }
  int failed_builds() const { return failed_builds_; }

  /// With no mutant on. `argument` is there for the code to read, as `extern int argument`.
  std::string run_original(int argument = 0) const;
  /// One result for each mutant, from the single build; empty for one that is not in it.
  std::vector<std::string> run_switched(const std::vector<std::size_t>& mutants, int argument = 0) const;
  /// One result for each, from a real edit; "misfit" if that does not compile. The last is the unedited
  /// code's.
  std::vector<std::string> run_edited(const std::vector<std::size_t>& mutants) const;
  /// The mutants that the probes say can make a difference.
  std::set<std::size_t> infected() const;

private:
  std::string compile_command(const std::string& source) const;
  std::vector<std::string> run_each(const std::vector<std::string>& commands) const;

  Workspace workspace_;
  Analysis analysis_;
  Schemata schemata_;
  int failed_builds_ = 0;
};

/// Chooses every mutant.
Schemata schemata_of_all(const Analysis& analysis, const Path& state_file = {});

} // namespace cmutate::test
