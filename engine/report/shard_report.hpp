#pragma once

#include "engine/model/results.hpp"

#include <map>
#include <string>

// A shard's report is an ordinary one of its own mutants, which also says what they are a part of.
namespace cmutate {

struct ShardTerms {
  /// What all shards of one run have in common, by a name such as "sources". None holds a checkout's path.
  std::map<std::string, std::string> common;
  /// The commit that was checked out, if that is known.
  std::string revision;
  bool strict_exit_codes = false;
  /// False in a checkpoint.
  bool finished = false;
};

struct ShardReport {
  Path file;
  Results results;
  /// Empty unless the results have a shard.
  ShardTerms terms;
};

/// "2/5".
inline std::string name_of(Shard shard) {
  return std::to_string(shard.number) + "/" + std::to_string(shard.count);
}

std::string json_shard_report(const Results& results, const ShardTerms& terms);

/// Like `read_report`.
ShardReport read_shard_report(const Path& path);

} // namespace cmutate
