#include "engine/distribute/shards.hpp"
#include "engine/store/result_store.hpp"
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
  return fmt::format("shard {} ({})", name_of(shard_in(report)), report.path.string());
}

void require_finished_shard(const ShardReport& report) {
  if (!report.results.shard)
    throw Error(
        fmt::format("{} is not the report of a shard", report.path.string()),
        "Name only reports of `cmutate run --shard K/N`. If this one came from a cache, its shard ended "
        "before it wrote its own.");
  if (!report.results.shard_metadata.finished)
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
      const auto found = report.results.shard_metadata.common.find(std::string(term));
      return found == report.results.shard_metadata.common.end() || found->second.empty() ? "none"
                                                                                          : found->second;
    };
    if (value_in(other) == value_in(first)) continue;
    if (term == shard_term::sources || term == shard_term::mutants)
      throw refuse(fmt::format("they have different {}", term));
    throw refuse(fmt::format("they differ in {}: {} against {}", term, value_in(other), value_in(first)));
  }
}

/// `shards` must be sorted by their numbers.
void require_each_once(std::span<const ShardReport> shards) {
  const auto repeated = std::ranges::adjacent_find(shards, {}, shard_in);
  if (repeated != shards.end())
    throw Error(fmt::format("shard {} is given twice: {} and {}", name_of(shard_in(*repeated)),
                            repeated->path.string(), std::next(repeated)->path.string()),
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

} // namespace

std::vector<ShardReport> read_shard_reports(std::span<const Path> paths) {
  std::vector<ShardReport> shards;
  for (const Path& path : paths)
    require_finished_shard(shards.emplace_back(ShardReport{path, load_results(path)}));
  std::ranges::sort(shards, {}, [](const ShardReport& report) { return shard_in(report).number; });
  for (const ShardReport& shard : shards) require_same_run(shards.front(), shard);
  require_each_once(shards);
  return shards;
}

} // namespace cmutate
