#include "engine/store/results/shard_set.hpp"

#include "engine/mutants/inventory/sharding.hpp"
#include "engine/store/results/test_renumbering.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cmutate {
namespace {

constexpr std::size_t most_shards_named = 20;

Shard shard_in(const ShardReport& report) {
  return report.results.shard.value_or(Shard());
}

std::string title_of(const ShardReport& report) {
  return fmt::format("shard {} ({})", name_of(shard_in(report)), report.file.string());
}

void require_finished_shard(const ShardReport& report) {
  if (!report.results.shard)
    throw Error(
        fmt::format("{} is not the report of a shard", report.file.string()),
        "Name only reports of `cmutate run --shard K/N`. If this one came from a cache, its shard ended "
        "before it wrote its own.");
  if (!report.terms.finished)
    throw Error(title_of(report) + " did not finish",
                "Run that shard again in the same reports folder: it goes on from its last checkpoint.");
}

void require_same_run(const ShardReport& first, const ShardReport& other) {
  const auto refuse = [&](std::string_view difference) {
    return Error(fmt::format("{} does not belong with {}: {}", title_of(other), title_of(first), difference),
                 "Run all shards on the same commit, with the same CMutate, settings and options.");
  };
  if (shard_in(other).count != shard_in(first).count) throw refuse("they differ in the number of shards");
  for (const std::string_view term : shard_term::all) {
    const auto value_in = [&](const ShardReport& report) {
      const auto found = report.terms.common.find(std::string(term));
      return found == report.terms.common.end() || found->second.empty() ? "none" : found->second;
    };
    if (value_in(other) == value_in(first)) continue;
    if (term == shard_term::sources || term == shard_term::mutants)
      throw refuse(fmt::format("they have different {}", term));
    throw refuse(fmt::format("they differ in {}: {} against {}", term, value_in(other), value_in(first)));
  }
}

/// They are in order.
void require_each_once(std::span<const ShardReport> shards) {
  const auto repeated = std::ranges::adjacent_find(shards, {}, shard_in);
  if (repeated != shards.end())
    throw Error(fmt::format("shard {} is given twice: {} and {}", name_of(shard_in(*repeated)),
                            repeated->file.string(), std::next(repeated)->file.string()),
                "Name each shard's report once.");
  const unsigned count = shard_in(shards.front()).count;
  const std::size_t missing = count - shards.size();
  if (missing == 0) return;
  std::vector<std::string> names;
  auto next = shards.begin();
  for (unsigned number = 1; names.size() < std::min(missing, most_shards_named); ++number)
    if (next != shards.end() && shard_in(*next).number == number)
      ++next;
    else
      names.push_back(name_of(Shard{number, count}));
  if (missing > names.size()) names.push_back(fmt::format("and {} more", missing - names.size()));
  throw Error(fmt::format(fmt::runtime(missing == 1 ? "shard {} is missing" : "shards {} are missing"),
                          join(names, ", ")),
              "Name the reports of all shards. A shard with no mutant writes one too.");
}

/// Shards run side by side, so a phase took as long as in the slowest.
void add_work(WorkDone& all, const WorkDone& part) {
  for (const PhaseTime& phase : part.phases) {
    auto sum = std::ranges::find(all.phases, phase.name, &PhaseTime::name);
    if (sum == all.phases.end()) sum = all.phases.insert(sum, {phase.name});
    sum->wall_seconds = std::max(sum->wall_seconds, phase.wall_seconds);
    sum->cpu_seconds += phase.cpu_seconds;
  }
  all.jobs += part.jobs;
  all.peak_memory = std::max(all.peak_memory, part.peak_memory);
  all.files_parsed += part.files_parsed;
  all.objects_compiled += part.objects_compiled;
  all.objects_reused += part.objects_reused;
  all.baseline_runs += part.baseline_runs;
  all.test_runs += part.test_runs;
  all.retried_mutants += part.retried_mutants;
  all.hang_seconds += part.hang_seconds;
}

void take_files(Results& part, std::vector<TestUnit>& tests, std::map<std::string, FileResults>& files) {
  TestRenumbering renumber(part.tests, tests);
  for (UnitIndex unit = 0; unit < part.tests.size(); ++unit) renumber.move(unit);
  for (FileResults& file : std::exchange(part.files, {})) {
    FileResults& all =
        files.try_emplace(file.path, FileResults{file.path, std::move(file.text)}).first->second;
    for (MutantResult& mutant : file.mutants) {
      mutant.status = renumber(std::move(mutant.status));
      mutant.is_new = false;
      all.mutants.push_back(std::move(mutant));
    }
  }
}

} // namespace

std::vector<ShardReport> read_shard_set(std::span<const Path> paths) {
  std::vector<ShardReport> shards;
  for (const Path& path : paths) require_finished_shard(shards.emplace_back(read_shard_report(path)));
  std::ranges::sort(shards, {}, [](const ShardReport& report) { return shard_in(report).number; });
  for (const ShardReport& shard : shards) require_same_run(shards.front(), shard);
  require_each_once(shards);
  return shards;
}

Results join_results(std::span<ShardReport> shards) {
  const Results& first = shards.front().results;
  Results whole{.project = first.project,
                .source_root = first.source_root,
                .build_root = first.build_root,
                .configuration = first.configuration,
                .scope = first.scope,
                .test_filter = first.test_filter,
                .thresholds = first.thresholds,
                .work = {.jobs = 0}};
  std::map<std::string, FileResults> files;
  std::map<std::string, Thresholds> subjects;
  std::set<std::string> warnings;
  std::set<std::string> inputs;
  for (ShardReport& shard : shards) {
    Results& part = shard.results;
    take_files(part, whole.tests, files);
    add_work(whole.work, part.work);
    for (const SubjectGate& subject : part.subjects) subjects.try_emplace(subject.name, subject.thresholds);
    for (const std::string& warning : part.warnings)
      if (warnings.insert(warning).second) whole.warnings.push_back(warning);
    if (!part.inputs_digest.empty()) inputs.insert(part.inputs_digest);
  }
  for (auto& [path, file] : files) whole.files.push_back(std::move(file));
  for (const auto& [name, thresholds] : subjects) whole.subjects.push_back({name, thresholds});
  if (inputs.size() == 1) whole.inputs_digest = *inputs.begin();
  if (inputs.size() > 1)
    whole.warnings.emplace_back(
        "the shards have the same code, but differ in their compilers, flags or other "
        "files of the checkout. If tests read those, one run might judge otherwise");
  return whole;
}

} // namespace cmutate
