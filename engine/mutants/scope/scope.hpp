#pragma once

#include "engine/model/mutant.hpp"
#include "engine/model/project.hpp"
#include "engine/model/settings.hpp"
#include "engine/ports/test_framework.hpp"

#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace cmutate {

class MutantIds;
class WantedFiles;

struct ChosenMutant {
  /// An index into the file's mutants.
  std::uint32_t index = 0;
  /// The declared subjects that the mutant belongs to. If the scope names subjects, only those count.
  std::vector<std::string> subjects;
};

struct ScopeChoice {
  /// One list for each file, in the same order.
  std::vector<std::vector<ChosenMutant>> files;
  /// The ids from `--survivors-from` that today's sources no longer have.
  std::vector<std::string> vanished;
};

/// Decides what a run mutates, in two steps with the analysis between them. Both throw an `Error` for a part
/// of the scope that matches nothing. The project must outlive this.
class ScopeFilter {
public:
  ScopeFilter(const Project& project, const Settings& settings, const Path& current_folder,
              const TestFrameworks& frameworks);
  ~ScopeFilter();

  /// Whether to look for mutants in a file, given its absolute, normal path. Safe on any thread.
  bool wants(const Path& file) const;

  /// `files` are all the wanted files that some compilation reads, with or without mutants.
  ScopeChoice choose(std::span<const SourceFile* const> files) const;

  /// What was left out, by folder, as in "tests/ (tests)". Empty if the scope names just what it wants. It is
  /// complete once `wants` has been asked about the headers.
  std::vector<std::string> left_out() const;
  /// The same file by file, each with the reason.
  std::map<Path, std::string> files_left_out() const;
  /// A warning for each of the settings' `includes` and `excludes` that matches no file.
  std::vector<std::string> idle_patterns() const;

private:
  std::vector<ChosenMutant> choose_by_place(const SourceFile& file) const;
  std::vector<std::string> vanished_survivors(const MutantIds& ids) const;

  const Project& project_;
  Scope scope_;
  std::unique_ptr<const WantedFiles> wanted_;
};

/// The scope in the words of the command line; empty for a full run.
std::vector<std::string> scope_words(const Scope& scope);

/// Keeps that share of each function's mutants, rounded up. Their ids and the seed decide, so the sample is
/// the same every time, and a larger share includes a smaller.
void keep_sample(std::vector<ChosenMutant>& chosen, const SourceFile& file, double share,
                 std::uint64_t seed = 0);

} // namespace cmutate
