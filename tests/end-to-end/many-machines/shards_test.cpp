#include "engine/os/linux/tool.hpp"
#include "engine/report/json_report.hpp"
#include "engine/store/history_file.hpp"
#include "engine/store/result_store.hpp"
#include "engine/store/run_log.hpp"
#include "tests/end-to-end/support/gates.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

/// Gates, with a mutant that takes a real edit.
class ShardedProject : public Gates {
public:
  ShardedProject() {
    write(".cmutate.yml", "thresholds: {low: 99}\n");
    write("src/size.c", "enum { large = 10 - 1 };\nint is_large(int size) { return size > large; }\n");
  }

  /// Runs it in a reports folder of that name, beside the sources.
  Path shard(const std::string& which, const std::string& folder, Words more = {}) const {
    more.insert(more.begin(), {"run", "--shard", which, "--reports-dir", root() / folder});
    const ProcessResult result = call_cmutate(*this, more);
    EXPECT_EQ(result.code, 0) << result.errors << result.output;
    return root() / folder;
  }
};

/// In a folder that holds no project.
ProcessResult merge_in(const TemporaryFolder& folder, Words words) {
  words.insert(words.begin(), {cmutate_program(), "merge"});
  return run_tool({words, folder.path()});
}

Path merged_in(const TemporaryFolder& folder) {
  return folder.path() / "build/cmutate/reports";
}

std::size_t runs_in(const Path& reports_dir) {
  return RunLog(open_existing_history(reports_dir)).runs().size();
}

std::map<std::string, std::string> killers_in(const Results& results) {
  std::map<std::string, std::string> killers;
  for (const MutantResult& mutant : all_mutants(results))
    if (mutant.status.killed_by) killers[mutant.id] = results.tests.at(*mutant.status.killed_by).id;
  return killers;
}

TEST(Shards, FromSeveralCheckoutsMergeIntoWhatOneRunGivesAndTheNextRunReusesIt) {
  const ShardedProject here;
  const ShardedProject there;
  here.configure();
  there.configure();
  const Path first = here.shard("1/2", "first", {"-j1"});
  const Path second = there.shard("2/2", "second", {"-j2"});
  const TemporaryFolder folder;
  const ProcessResult merge = merge_in(folder, {second / json_report_name, first});
  const Results merged = load_results(merged_in(folder));

  const ProcessResult single_run = call_cmutate(here, {"run"});
  const Results single = load_results(reports_of(here));
  EXPECT_EQ(single_run.code, 1);
  EXPECT_EQ(merge.code, 1) << merge.output;
  EXPECT_EQ(verdicts_of(merged), verdicts_of(single));
  EXPECT_EQ(killers_in(merged).at(boundary_of(single, "is_adult").id), "edge");
  EXPECT_EQ(merged.inputs_digest, single.inputs_digest);
  EXPECT_EQ(merged.shard, std::nullopt);
  EXPECT_EQ(load_results(second).shard, (Shard{2, 2}));
  EXPECT_TRUE(fs::exists(merged_in(folder) / "mutation-report.html"));
  EXPECT_EQ(runs_in(first), 0U);
  EXPECT_EQ(runs_in(merged_in(folder)), 1U);

  const ProcessResult next = call_cmutate(there, {"run", "--reports-dir", merged_in(folder)});
  EXPECT_EQ(count_reused(load_results(merged_in(folder))), all_mutants(single).size()) << next.output;
  EXPECT_EQ(merge_in(folder, {first, second, "--min-score", "10"}).code, 0);
}

TEST(Shards, ThatBeginWithACachedWholeReportGiveOnlyTheirOwnPart) {
  const ShardedProject project;
  project.configure();
  EXPECT_GT(count_of(mutate(project), Verdict::survived), 0U);
  project.strengthen();
  Words folders;
  for (const std::string number : {"1", "2", "3"}) {
    fs::copy(reports_of(project), project.root() / number, fs::copy_options::recursive);
    folders.push_back(project.shard(number + "/3", number, {"--all-logs"}));
  }
  const TemporaryFolder folder;
  const ProcessResult merge = merge_in(folder, folders);
  const Results merged = load_results(merged_in(folder));
  const Results single = mutate(project, {"--force"});
  EXPECT_EQ(verdicts_of(merged), verdicts_of(single)) << merge.output;
  EXPECT_EQ(all_mutants(merged).size(), all_mutants(single).size());
  EXPECT_EQ(runs_in(merged_in(folder)), 2U);
  const std::string log = boundary_of(merged, "is_large").status.log;
  EXPECT_TRUE(fs::is_regular_file(merged_in(folder) / log)) << log;

  // The other shards still hold the verdicts from before the edit.
  call_cmutate(project, {"run", "--reports-dir", merged_in(folder)});
  EXPECT_EQ(count_reused(load_results(merged_in(folder))), all_mutants(single).size());
}

TEST(Shards, PutOnlyTheirOwnFilesMutantsIntoTheBuild) {
  const Gates project;
  project.configure();
  const Results part = mutate(project, {"--shard", "2/2"});
  ASSERT_EQ(part.files.size(), 1U);
  EXPECT_EQ(part.files.front().path, "src/size.c");
  const Path copy = project.build() / "cmutate/work/default/mutants" / project.source().relative_path();
  EXPECT_EQ(read_file(copy / "src/age.c"), project.read("src/age.c"));
  EXPECT_NE(read_file(copy / "src/size.c"), project.read("src/size.c"));
}

TEST(Shards, CombineWithAnotherScopeAndMayBeEmpty) {
  const ShardedProject project;
  project.configure();
  const Words scope = {"is_adult", "--operators", "relational-boundary", "--reporters", "terminal"};
  const Words folders = {project.shard("1/2", "1", scope), project.shard("2/2", "2", scope)};
  EXPECT_EQ(all_mutants(load_results(folders[0])).size() + all_mutants(load_results(folders[1])).size(), 1U);
  const TemporaryFolder folder;
  EXPECT_EQ(merge_in(folder, folders).code, 0);
  EXPECT_EQ(count_of(load_results(merged_in(folder)), Verdict::killed), 1U);
  EXPECT_EQ(load_results(merged_in(folder)).scope, Words{"is_adult"});
}

TEST(Shards, AreNamedAsAPartOfACount) {
  const Gates project;
  for (const char* wrong : {"0/2", "3/2", "2", "1/0", "a/b", "1/2/3"}) {
    const ProcessResult result = call_cmutate(project, {"run", "--shard", wrong});
    EXPECT_EQ(result.code, 2);
    EXPECT_THAT(result.errors, HasSubstr("K/N")) << wrong;
  }
}

TEST(Merge, NamesTheShardThatDoesNotFitAndWritesNothing) {
  const ShardedProject project;
  project.configure();
  const Path first = project.shard("1/2", "first");
  const Path second = project.shard("2/2", "second");
  const TemporaryFolder folder;
  const auto refusal = [&](const Words& reports) {
    const ProcessResult result = merge_in(folder, reports);
    EXPECT_EQ(result.code, 2) << result.output;
    return result.output;
  };
  const auto refusal_of = [&](const std::string& which, const Words& options) {
    return refusal({first, project.shard(which, "odd", options)});
  };
  const auto names_it = HasSubstr("shard 2/2 (" + (project.root() / "odd").native());

  EXPECT_THAT(refusal({first}), HasSubstr("shard 2/2 is missing"));
  EXPECT_THAT(refusal({first, second, second}), HasSubstr("shard 2/2 is given twice"));
  EXPECT_THAT(refusal({first, project.root() / "none"}), HasSubstr("there is no report at"));
  EXPECT_THAT(refusal_of("2/3", {}), HasSubstr("number of shards"));
  EXPECT_THAT(refusal_of("2/2", {"src/age.c"}), AllOf(names_it, HasSubstr("scope: src/age.c against none")));
  EXPECT_THAT(refusal_of("2/2", {"--operators", "arithmetic"}), AllOf(names_it, HasSubstr("operators")));
  EXPECT_THAT(refusal_of("2/2", {"--tests", "size"}), AllOf(names_it, HasSubstr("test filter")));
  project.strengthen();
  EXPECT_THAT(refusal_of("2/2", {}), AllOf(names_it, HasSubstr("different sources")));

  const Path edited = project.root() / "edited.json";
  Results whole = load_results(second);
  whole.shard_metadata.finished = false;
  write_file(edited, json_report(whole));
  EXPECT_THAT(refusal({first, edited}), HasSubstr("did not finish"));
  whole.shard.reset();
  write_file(edited, json_report(whole));
  EXPECT_THAT(refusal({first, edited}), HasSubstr("edited.json is not the report of a shard"));
  EXPECT_TRUE(fs::is_empty(folder.path()));

  write_file(second / history_file_name, "no database, but long enough to be taken for the start of one");
  call_cmutate(project, {"report", "--reports-dir", first});
  const ProcessResult merge = merge_in(folder, {first, second});
  EXPECT_EQ(merge.code, 1);
  EXPECT_THAT(merge.output, HasSubstr("tests that shard's mutants again"));
}

} // namespace
} // namespace cmutate::test
