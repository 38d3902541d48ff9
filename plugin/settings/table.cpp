#include "plugin/settings/table.hpp"

#include "adapters/ctest/cmake_regex.hpp"
#include "engine/mutants/exemptions/ignore_patterns.hpp"
#include "engine/mutants/operators/catalogue.hpp"
#include "engine/report/reporters.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

namespace cmutate {
namespace {

std::vector<std::string> operator_words() {
  std::vector<std::string> words = {"light", "full"};
  for (const Operator& each : all_operators()) words.emplace_back(each.name);
  return words;
}

void check_pattern(const std::string& pattern) {
  const IgnorePatterns compiled({pattern});
}

void check_test_pattern(const std::string& pattern) {
  if (!CMakeRegex::compile(pattern))
    throw Error("For any text write .*, and put a backslash before a plain ( or [.");
}

field::Field test_patterns(std::vector<std::string>& target) {
  return field::checked_texts(target, "REGEX", "a list of regular expressions, in CTest's syntax",
                              check_test_pattern);
}

field::Field test_mappings(std::map<std::string, std::vector<std::string>>& target) {
  return field::checked_text_lists(
      target, "a map from globs to lists of regular expressions, in CTest's syntax", check_test_pattern);
}

std::string invalid_value_text(const field::Json& value) {
  if (value.is_array() && !value.empty()) return "a list";
  if (value.is_object()) return "a map";
  if (value.empty()) return "empty";
  return value_text(value);
}

/// A value as it would be typed after an option.
std::string typed_value(const field::Json& value) {
  std::vector<std::string> items;
  for (const field::Json& item : value) // null iterates as no item, and a lone value as one
    items.push_back(item.is_string() ? item.get<std::string>() : value_text(item));
  return join(items, ",");
}

} // namespace

Option SettingRow::option() const {
  Option option{option_names, field.placeholder, help, true, field.choices};
  if (field.form == field::OptionForm::flag) return option;
  if (!field.choices.empty()) option.help += ": " + field.allowed;
  const std::string usual = default_wording.empty() ? typed_value(field.get()) : default_wording;
  if (!usual.empty()) option.help += fmt::format(" (default: {})", usual);
  return option;
}

std::string SettingRow::default_text() const {
  return default_wording.empty() ? value_text(field.get()) : default_wording;
}

std::vector<SettingRow> setting_table(Settings& settings) {
  using namespace field;
  Settings& s = settings;
  // clang-format off
  return {
    {"schema_version", "", constant(1),
     "The version of this format. Once it is given, an unknown key is an error"},
    {"", "--subject", texts(s.scope.subjects, "NAME"),
     "Mutate this subject or CMake target"},
    {"", "--since", word(s.scope.since, "REF"),
     "Test the code that changed since the merge base with this git revision, and what changed tests now miss"},
    {"", "--survivors-from", path(s.scope.survivors_from, "REPORT"),
     "Run only the mutants that survived in this report"},
    {"", "--mutant", texts(s.scope.mutants, "ID"),
     "Run only this mutant; any unique prefix of its id will do"},
    {"", "--shard", shard(s.scope.shard),
     "Run part K of N of the scope, from 1; `cmutate merge` joins the parts and applies the thresholds"},
    {"includes", "", texts(s.includes, "GLOB"),
     "Mutate only files that match these globs, relative to the source root"},
    {"excludes", "", texts(s.excludes, "GLOB"),
     "Never mutate files that match these globs"},
    {"jobs", "-j,--jobs", job_count(s.jobs),
     "How many mutants run at once; auto is the CPUs that affinity and the cgroup's quota allow", "auto"},
    {"incremental", "--no-incremental", boolean(s.incremental),
     "Use the history to store verdicts and reuse those that still hold"},
    {"", "--incremental", boolean(s.incremental),
     "Use the history, even if the settings file says not to"},
    {"", "--force", boolean(s.force),
     "Reuse no stored verdict: test every mutant again"},
    {"fail_fast", "--fail-fast", optional_count(s.fail_fast),
     "Stop after the first new survivor, or after N with --fail-fast=N; the next run tests the rest"},
    {"", "--time-budget", optional_duration(s.time_budget),
     "Stop after this time; the next run tests the rest"},
    {"baseline", "--no-baseline", boolean(s.baseline),
     "Check first that the tests pass without any mutant, and are not flaky"},
    {"canary", "--no-canary", boolean(s.canary),
     "Check the setup first with one edit that must survive and one that must be killed"},
    {"suggest_tests", "--suggest-tests", boolean(s.suggest_tests),
     "Suggest a test for each survivor, and list the tests by their kills"},
    {"show_disabled", "--show-disabled", boolean(s.show_disabled),
     "List the mutants that are switched off, with the reasons"},
    {"", "--confirm-survivors", boolean(s.confirm_survivors),
     "Confirm each survivor by itself and in every test that reaches it, never in a group"},
    {"explain", "--no-explain", boolean(s.explain),
     "Run some tests again to see the values with which mutants survived"},
    {"sanitize", "--sanitize", boolean(s.sanitize),
     "Test the survivors again in a build with AddressSanitizer and UBSan, and report those kills apart"},
    {"", "--dry-run", boolean(s.dry_run),
     "List the mutants; run none and write no report"},
    {"", "--wait", boolean(s.wait),
     "Wait while another run holds the lock"},

    {"mutation.operators", "--operators",
     names(s.mutation.operators, operator_words(), "light, full, or names from `cmutate operator list`"),
     "The kinds of edit to make"},
    {"mutation.ignore_noise", "", boolean(s.mutation.ignore_noise),
     "Ignore mutants in assertions, logging, capacity hints and the messages of errors"},
    {"mutation.noise_rules", "", names(s.mutation.noise_rules, noise_rule_names()),
     "The kinds of noise that are ignored"},
    {"mutation.ignore_patterns", "",
     checked_texts(s.mutation.ignore_patterns, "REGEX", "a list of regular expressions, in ECMAScript's syntax", check_pattern),
     "Ignore mutants in statements that contain a match of one of these"},
    {"mutation.ignore_calls", "", texts(s.mutation.ignore_calls, "GLOB"),
     "Ignore mutants in calls of these functions and macros, arguments included; * stands for any text"},
    {"mutation.detect_equivalent", "--detect-equivalent", boolean(s.detect_equivalent),
     "Mark a survivor as equivalent if it compiles to the same optimised code as the original"},
    {"mutation.skip_raw_strings", "", boolean(s.mutation.skip_raw_strings),
     "Do not mutate raw string literals"},
    {"mutation.timeout", "--timeout", optional_seconds(s.limits.timeout),
     "A fixed time limit for each mutant, in place of the measured one"},
    {"mutation.timeout_multiplier", "--timeout-multiplier", positive_number(s.limits.timeout_multiplier, "X"),
     "A mutant's time limit, as a multiple of its tests' time in the baseline"},
    {"mutation.max_timeout", "", optional_seconds(s.limits.max_timeout),
     "A cap on the measured time limit; tests that need longer without a mutant still get their time"},
    {"mutation.loop_budget", "", whole_number(s.limits.loop_budget),
     "A loop that runs this many times as often as in the original gets no time beyond the limit; 0 switches the count off"},
    {"mutation.max_flaky_retries", "", whole_number(s.limits.max_flaky_retries, 0, 100),
     "How many more times a mutant is run if its verdict may be due to a flaky test"},
    {"mutation.max_log_bytes", "", byte_size(s.limits.max_log_bytes),
     "How much of a test's output is kept"},
    {"mutation.max_memory", "", automatic_byte_size(s.limits.max_memory),
     "The memory that a test may use while a mutant is active"},
    {"mutation.sampling.ratio", "--sample", share(s.scope.sample),
     "Run this share of each function's mutants, the same ones every time"},
    {"mutation.sampling.seed", "--seed", whole_number(s.scope.seed),
     "Draws another sample"},
    {"mutation.sampling.strategy", "", constant("stratified"),
     "How the sample is drawn"},

    {"", "--tests", test_patterns(s.tests.names),
     "Use only the CTest tests whose names match"},
    {"tests.excludes", "--exclude-tests", test_patterns(s.tests.excluded_names),
     "Leave out the CTest tests whose names match"},
    {"tests.exclude_labels", "", test_patterns(s.tests.excluded_labels),
     "Leave out the CTest tests with a label that matches"},
    {"tests.targeting", "--targeting", choice(s.targeting, {"auto", "reach", "coverage", "lexical", "all"}),
     "How tests are chosen for a mutant"},
    {"tests.fallback", "", choice(s.fallback, {"all", "unresolved"}),
     "What to do with a mutant for which lexical targeting finds no test"},
    {"tests.mappings", "", test_mappings(s.mappings),
     "Extra tests for some source files: each glob of files maps to regular expressions of test names"},
    {"tests.isolation", "--isolation", choice(s.isolation, {"auto", "fork", "exec", "rebuild"}),
     "How a mutant is run: in a forked process, in a new one, or by a real edit and build"},
    {"tests.writable", "", folders(s.writable),
     "Extra folders outside the sandbox that tests may write to"},
    {"tests.disposable_machine", "--disposable-machine", boolean(s.disposable_machine),
     "Run mutants even if the kernel cannot confine them, and let them use io_uring. They may then damage this machine, so use it only on one that you throw away, such as a CI container"},

    {"", "--slurm", whole_number(s.slurm.tasks, 1, 1000),
     "Build and run the baseline here, then run the mutants in a Slurm job array of N tasks", "none"},
    {"slurm.options", "--slurm-option", texts(s.slurm.options, "OPTION"),
     "Arguments for sbatch, one each, such as --partition=short or --cpus-per-task=16"},

    {"reports_dir", "--reports-dir", folder(s.reports_dir),
     "The folder of the reports and logs", "<build>/cmutate/reports"},
    {"reporters", "--reporters", names(s.reporters, reporter_names()),
     "The reports to write"},
    {"", "--compare-to", word(s.compare_to, "RUN_OR_REPORT"),
     "Mark the undetected mutants that are new against a stored run (a number, last or previous) or a report"},
    {"reports.checkpoint", "", boolean(s.checkpoints.enabled),
     "Update the reports and the history during a run, so that a killed run can resume"},
    {"reports.checkpoint_every", "", whole_number(s.checkpoints.every),
     "Write a checkpoint after this many mutants have been run"},
    {"reports.checkpoint_interval", "", positive_number(s.checkpoints.interval, "S"),
     "Write a checkpoint at the first verdict after this many seconds"},
    {"", "--all-logs", boolean(s.all_logs),
     "Keep the tests' output for every mutant"},
    {"thresholds.high", "", percent(s.thresholds.high),
     "A score at or above this is shown as good"},
    {"thresholds.low", "--min-score", percent(s.thresholds.low),
     "Exit 1 if MS, the score of the mutants that tests run, is below this"},
    {"thresholds.msi", "--min-msi", percent(s.thresholds.msi),
     "Exit 1 if MSI, which also counts uncovered mutants, is below this"},
    {"fail_on_new", "--fail-on-new", boolean(s.thresholds.fail_on_new),
     "Exit 1 if a mutant is undetected that was detected, or did not exist, at the base of --since or --compare-to. The default minimum score then does not apply"},
    {"", "--fail-on-survivors", boolean(s.fail_on_survivors),
     "Exit 1 if any mutant survives, also with --survivors-from"},
    {"", "--strict-exit-codes", boolean(s.strict_exit_codes),
     "Exit 3 if a mutant timed out, and 4 if one had a compile or runtime error"},

    {"dashboard.project", "", optional_word(s.dashboard.project, "NAME"),
     "The project on a Stryker dashboard, such as github.com/owner/repo"},
    {"dashboard.base_url", "", optional_word(s.dashboard.base_url, "URL"),
     "The address of the dashboard; null is the public one"},
    {"dashboard.version", "--dashboard-version", optional_word(s.dashboard.version, "NAME"),
     "The name to upload the report under; by default, the branch or tag"},
    {"dashboard.module", "--dashboard-module", optional_word(s.dashboard.module, "NAME"),
     "The part of the project that the report is for, if it has several reports"},
  };
  // clang-format on
}

void assign(const SettingRow& row, const field::Json& value, const Path& base, const std::string& subject) {
  try {
    row.field.set(value, base);
  } catch (const field::InvalidValue& invalid) {
    throw Error(
        fmt::format("{} cannot be {}", subject, invalid_value_text(invalid.value)),
        fmt::format("It must be {}.{}{}", row.field.allowed, invalid.hint.empty() ? "" : " ", invalid.hint));
  }
}

std::string value_text(const field::Json& value) {
  if (value.is_number_float()) return fmt::format("{}", value.get<double>());
  return value.dump(-1, ' ', false, field::Json::error_handler_t::replace);
}

} // namespace cmutate
