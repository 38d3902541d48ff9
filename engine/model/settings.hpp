#pragma once

#include "engine/model/changed_files.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace cmutate {

inline constexpr unsigned most_jobs = 4096;

enum class Targeting { automatic, reach, coverage, lexical, all };
/// Whether tests are chosen by the probes that they reach.
constexpr bool goes_by_reach(Targeting targeting) {
  return targeting == Targeting::automatic || targeting == Targeting::reach;
}

enum class Isolation { automatic, fork, exec, rebuild };
enum class LexicalFallback { all, unresolved };

/// Which tests may run. The patterns are the test driver's regular expressions.
struct TestFilter {
  /// A test is chosen if any of these patterns matches its name, or if there is no pattern.
  std::vector<std::string> names;
  std::vector<std::string> excluded_names;
  std::vector<std::string> excluded_labels;
  bool operator==(const TestFilter&) const = default;
};

/// The tests that a build is made for.
struct WantedTests {
  TestFilter filter;
  /// If not empty, tests that surely use none of these targets are left out. The set includes every target
  /// that depends on one of its members.
  std::set<std::string> used_targets;
};

/// Lines count from 1, and both ends are included.
struct LineRange {
  std::uint32_t first = 1;
  std::uint32_t last = UINT32_MAX;
  auto operator<=>(const LineRange&) const = default;
};

/// What only git or an earlier report can tell about a scope. Its paths are relative to the source root.
struct ScopeFacts {
  /// For `since`: what differs from the merge base.
  ChangedFiles changes;
  /// For `since`: whether mutants in unchanged code are looked at too, since their verdicts may have changed.
  bool takes_unchanged_code = false;
  /// For `survivors_from`: each survivor's file, by its id.
  std::map<std::string, std::string> survivors;
  /// If not empty, the only files to look into, whatever their role. They are those that hold `mutants`.
  std::vector<std::string> mutant_files;
};

/// One of `count` parts of a run, from 1.
struct Shard {
  unsigned number = 1;
  unsigned count = 1;
  bool operator==(const Shard&) const = default;
};

/// "2/5".
inline std::string name_of(Shard shard) {
  return std::to_string(shard.number) + "/" + std::to_string(shard.count);
}

/// Which code a run mutates. A mutant must match each member that is set, by any one of that member's
/// entries.
struct Scope {
  /// Files, folders, line ranges, globs and functions, as typed.
  std::vector<std::string> selectors;
  std::vector<std::string> subjects;
  double sample = 1.0;
  std::uint64_t seed = 0;
  /// Ids, or unique prefixes of them.
  std::vector<std::string> mutants;
  /// A report; empty for none.
  Path survivors_from;
  /// A git revision; empty for none.
  std::string since;
  std::optional<Shard> shard;
  ScopeFacts facts;

  bool keeps_to_changed_code() const { return !since.empty() && !facts.takes_unchanged_code; }
};

inline std::vector<std::string> noise_rule_names() {
  return {"assertions", "logging", "capacity-hints", "error-messages", "enumerator-names", "shortcuts"};
}

struct MutationSettings {
  /// Names of operators, or of the sets "light" and "full".
  std::vector<std::string> operators = {"light"};
  bool ignore_noise = true;
  /// The rules by which noise is ignored.
  std::vector<std::string> noise_rules = noise_rule_names();
  /// Regular expressions on a mutated statement's text.
  std::vector<std::string> ignore_patterns;
  /// Globs on the names of functions and macros.
  std::vector<std::string> ignore_calls;
  bool skip_raw_strings = false;
};

struct LimitSettings {
  std::optional<double> timeout;
  double timeout_multiplier = 10.0;
  std::optional<double> max_timeout;
  std::uint64_t loop_budget = 100;
  unsigned max_flaky_retries = 3;
  std::uint64_t max_log_bytes = 5'000'000;
  /// In bytes; empty to derive it from what the tests need.
  std::optional<std::uint64_t> max_memory;
};

struct Thresholds {
  double high = 80;
  /// The minimum MS.
  double low = 60;
  double msi = 0;
  /// Whether uncovered mutants count against `low`.
  bool counts_uncovered = false;
  /// Whether one mutant that is newly undetected fails the run.
  bool fail_on_new = false;
};

struct CheckpointSettings {
  bool enabled = true;
  std::uint64_t every = 200;
  double interval = 30;
};

/// Where on a Stryker dashboard a report goes. An empty member has a default, or is detected.
struct DashboardSettings {
  std::string project;
  std::string base_url;
  std::string version;
  std::string module;
};

struct SlurmSettings {
  /// How many tasks to run as a job array; 0 to run here.
  unsigned tasks = 0;
  /// For `sbatch`, one argument each.
  std::vector<std::string> options;
};

/// Everything that the user can set for a run, or for one subject in it.
struct Settings {
  Scope scope;
  /// Globs, relative to the source root.
  std::vector<std::string> includes;
  std::vector<std::string> excludes;
  MutationSettings mutation;

  TestFilter tests;
  Targeting targeting = Targeting::automatic;
  LexicalFallback fallback = LexicalFallback::all;
  /// From a glob of sources to the patterns of further tests for them.
  std::map<std::string, std::vector<std::string>> mappings;
  Isolation isolation = Isolation::automatic;
  std::vector<Path> writable;
  /// Whether mutants may run where they cannot be confined.
  bool disposable_machine = false;
  LimitSettings limits;

  unsigned jobs = 1;
  bool baseline = true;
  bool canary = true;
  bool confirm_survivors = false;
  bool detect_equivalent = false;
  /// Whether tests are run again to see why mutants survived, and whether also under sanitizers.
  bool explain = true;
  bool sanitize = false;
  bool dry_run = false;
  /// Whether the history is read and written at all.
  bool incremental = true;
  /// Whether to run every mutant, even if its stored verdict still holds.
  bool force = false;
  /// Stop after this many survivors, or seconds.
  std::optional<std::uint64_t> fail_fast;
  std::optional<double> time_budget;
  /// Whether to wait for the lock, rather than fail.
  bool wait = false;
  SlurmSettings slurm;

  Thresholds thresholds;
  bool fail_on_survivors = false;
  bool strict_exit_codes = false;
  Path reports_dir;
  std::vector<std::string> reporters = {"terminal", "json", "html"};
  /// A stored run or a report; empty for none.
  std::string compare_to;
  CheckpointSettings checkpoints;
  bool all_logs = false;
  bool show_disabled = false;
  bool suggest_tests = false;
  DashboardSettings dashboard;

  bool may_stop_early() const { return fail_fast || time_budget; }
  bool has_reporter(std::string_view name) const { return std::ranges::count(reporters, name) > 0; }
};

} // namespace cmutate
