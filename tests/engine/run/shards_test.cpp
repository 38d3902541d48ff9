#include "engine/build/single/shard_targets.hpp"
#include "engine/distribute/shards.hpp"
#include "engine/report/reporters.hpp"
#include "engine/run/shard_merge.hpp"
#include "engine/store/history_file.hpp"
#include "engine/store/merge_results.hpp"
#include "engine/store/result_store.hpp"
#include "engine/store/run_log.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "tests/engine/execute/shell_project.hpp"
#include "tests/engine/run/run_fixture.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::Pair;
using testing::SizeIs;
using testing::StartsWith;

class Shards : public RunFixture {
protected:
  /// The ids in each part, with spaces between the parts.
  std::string parts(unsigned count) {
    Texts all;
    for (unsigned number = 1; number <= count; ++number) {
      Inventory own = inventory;
      request.settings.scope.shard = {number, count};
      keep_own_shard(own, request, tools, listener);
      std::string& ids = all.emplace_back();
      for (const ScopedMutant& entry : own.in_scope) ids += own.mutant_of(entry).id;
    }
    return join(all, " ");
  }

  std::map<std::string, std::string> terms() {
    Inventory own = inventory;
    keep_own_shard(own, request, tools, listener);
    return own.shard_metadata.common;
  }

  /// Writes the report of that part, and gives its folder.
  Path
  finish(Shard shard, const std::function<void(Results&, ShardMetadata&)>& change = [](auto&, auto&) {}) {
    Inventory own = inventory;
    request.settings.scope.shard = shard;
    keep_own_shard(own, request, tools, listener);
    Results results = initial_results(request, described, own, own.in_scope);
    results.shard_metadata.finished = true;
    change(results, results.shard_metadata);
    const Path folder = scratch.root() / std::to_string(++folders_);
    write_reports(results, {"json"}, folder);
    return folder;
  }

  static std::string refusal(const std::vector<Path>& folders) {
    try {
      read_shard_reports(folders);
      return "none";
    } catch (const Error& error) {
      return error.what();
    }
  }

private:
  int folders_ = 0;
};

TEST_F(Shards, AreCutByLikelyCost) {
  AnalysedFile& file = add_file("a.c", "abcdef");
  EXPECT_EQ(parts(2), "abc def");
  EXPECT_THAT(listener.notes.at(0), StartsWith("Shard 1/2 has 3 of 6 mutants."));
  for (const int index : {0, 1}) file.source.mutants[index].exemption = Exemption();
  EXPECT_EQ(parts(2), "abcd ef");
  file.source.mutants[2].evaluation = Evaluation::run_or_compile_time;
  EXPECT_EQ(parts(2), "abc def");
  file.switches[5].reset();
  EXPECT_EQ(parts(2), "abcde f");
  request.settings.isolation = Isolation::rebuild;
  EXPECT_EQ(parts(2), "abcd ef");
}

TEST_F(Shards, KeepTheFilesOfATargetTogether) {
  for (const std::string name : {"c", "b", "a", "d"}) add_file(name, name);
  described.targets = {{.name = "z", .sources = {scratch.source() / "a"}},
                       {.name = "y", .sources = {scratch.source() / "b", scratch.source() / "d"}},
                       {.name = "x", .sources = {scratch.source() / "a", scratch.source() / "c"}}};
  EXPECT_EQ(parts(2), "ca bd");
  EXPECT_EQ(parts(4), "a c b d");
}

TEST_F(Shards, StateWhatTheyMustShare) {
  add_file("a.c", "ab");
  request.settings.scope = {.selectors = {scratch.source() / "a.c"}, .survivors_from = "/far/old.json"};
  request.settings.mutation.operators = {"logical", "arithmetic"};
  request.settings.tests = {{"a"}, {"b"}, {"c"}};
  request.subject_settings["same"] = request.subject_settings["own"] = request.settings;
  request.subject_settings["own"].thresholds.msi = 5;
  EXPECT_THAT(terms(),
              testing::IsSupersetOf({Pair("operators", "arithmetic,logical"), Pair("build type", "Debug"),
                                     Pair("test filter", "--tests a --exclude-tests b 'not labelled' c"),
                                     Pair("thresholds", "MS 60, MSI 0; for own: MS 60, MSI 5")}));
  EXPECT_THAT(terms().at("scope"),
              AllOf(HasSubstr("old.json"), Not(HasSubstr("/far")), Not(HasSubstr(scratch.root().native()))));
  request.settings.scope.mutants = {"abcd"};
  EXPECT_EQ(terms().at("operators"), "");
  EXPECT_THAT(terms().at("scope"), Not(HasSubstr("abcd")));

  const auto before = terms();
  inventory.files[0].source.mutants[0].id = "other";
  EXPECT_NE(terms().at("mutants"), before.at("mutants"));
  described.build_root = scratch.source() / "out";
  described.build_scripts = {scratch.source() / "script"};
  described.targets = {
      {.sources = {scratch.source() / "listed", scratch.source() / "out/made", scratch.root() / "far"}}};
  for (const std::string file : {"a.c", "script", "listed", "out/made", "../far", "stray"}) {
    const std::string digest = terms().at("sources");
    scratch.write(file, "edited");
    EXPECT_EQ(terms().at("sources") != digest, file == "a.c" || file == "script" || file == "listed") << file;
  }
}

TEST_F(Shards, ThatAreNotOneWholeRunAreRefusedByName) {
  const Path first = finish({1, 2});
  EXPECT_EQ(refusal({finish({2, 2}), first}), "none");
  EXPECT_EQ(refusal({first}), "shard 2/2 is missing");
  EXPECT_EQ(refusal({finish({2, 3})}), "shards 1/3, 3/3 are missing");
  EXPECT_THAT(refusal({finish({1, 23})}), EndsWith("21/23, and 2 more are missing"));
  EXPECT_THAT(refusal({first, first}), StartsWith("shard 1/2 is given twice"));
  EXPECT_THAT(refusal({first, finish({2, 3})}), EndsWith("the number of shards"));
  EXPECT_THAT(refusal({finish({1, 1}, [](auto&, ShardMetadata& shared) { shared.finished = false; })}),
              AllOf(StartsWith("shard 1/1 ("), EndsWith("did not finish")));
  const auto differing_in = [&](const std::string& term) {
    return refusal(
        {first, finish({2, 2}, [&](auto&, ShardMetadata& shared) { shared.common[term] = "other"; })});
  };
  EXPECT_THAT(differing_in("sources"), EndsWith("they have different sources"));
  EXPECT_THAT(differing_in("mutants"), EndsWith("they have different mutants"));
  EXPECT_THAT(differing_in("test filter"), EndsWith("they differ in test filter: other against none"));
  write_reports({}, {"json"}, scratch.root() / "whole", {});
  EXPECT_THAT(refusal({scratch.root() / "whole"}), EndsWith("is not the report of a shard"));
}

TEST(ShardResults, AreJoinedWithTheirTestsAndTheirWork) {
  std::vector<Results> shards(3);
  for (unsigned part = 0; part < 2; ++part)
    shards[part] = {.inputs_digest = "same",
                    .subjects = {{"core"}},
                    .files = {{"a.c", "text", {{.status = {.killed_by = 1}, .is_new = true}}}},
                    .tests = {{"idle"}, {"own" + std::to_string(part)}},
                    .warnings = {"twice"},
                    .work = {{{"build", 2.0 - part, 3}}, 2, 9 - part, 1, 2, 3, 4, 5, 6, 7}};
  shards[1].tests.push_back({"unused"});
  const Results whole = join_shards(shards);
  EXPECT_THAT(whole.tests, SizeIs(4));
  EXPECT_EQ(whole.files.at(0).mutants.at(1).status.killed_by, 2U);
  EXPECT_TRUE(whole.files.at(0).mutants.at(1).is_new);
  EXPECT_EQ(whole.inputs_digest + whole.subjects.at(0).name + join(whole.warnings, ","), "samecoretwice");
  const WorkDone& work = whole.work;
  EXPECT_THAT(work.phases, ElementsAre(testing::FieldsAre("build", 2, 6)));
  EXPECT_THAT(work, testing::FieldsAre(testing::_, 5, 9, 2, 4, 6, 8, 10, 12, 14));
  shards[2].inputs_digest = "other";
  EXPECT_THAT(join_shards(shards).warnings, Contains(HasSubstr("differ in their compilers")));
}

TEST_F(Shards, AreMergedWithTheirLogsIntoOneRunOfTheTrend) {
  add_file("a.c", "abcd");
  const Path reports = request.settings.reports_dir;
  const std::vector<Path> folders = {finish({1, 2},
                                            [](Results& results, auto&) {
                                              for (MutantResult& mutant : results.files[0].mutants)
                                                mutant.status = {.verdict = Verdict::neutral,
                                                                 .log = ResultStore::log_name(mutant.id)};
                                            }),
                                     finish({2, 2})};
  for (const char* id : {"a", "b", "c"}) write_file(reports / ResultStore::log_name(id), "old");
  write_file(folders[0] / ResultStore::log_name("a"), "new");
  write_file(folders[0] / history_file_name, std::string(200, 'x'));
  const RunOutcome outcome = merge_shards(
      read_shard_reports(folders), request.settings, [](Results& whole) { whole.project = "adjusted"; },
      listener);
  EXPECT_EQ(read_file(reports / ResultStore::log_name("a")) + read_file(reports / ResultStore::log_name("c")),
            "newold");
  EXPECT_FALSE(fs::exists(reports / ResultStore::log_name("b")));
  EXPECT_EQ(outcome.results.files.at(0).mutants.at(1).status.log, "");
  EXPECT_EQ(outcome.results.project, "adjusted");
  EXPECT_THAT(listener.warnings,
              ElementsAre(HasSubstr("tests that shard's mutants again"), HasSubstr("scores say little")));
  const Database history = open_history(reports, listener);
  EXPECT_THAT(RunLog(history).runs(), SizeIs(1));
}

TEST_F(Shards, NeedTheTargetsThatReadTheirFilesAndThoseAbove) {
  const Path file = add_file("a.c", "a").source.path;
  described.targets = {{.name = "low"},
                       {.name = "own", .sources = {file}, .dependencies = {"low"}},
                       {.name = "mid", .dependencies = {"own"}},
                       {.name = "top", .dependencies = {"mid"}}};
  described.compilations = {{.source = file, .target = "own"}};
  for (const Targeting targeting : {Targeting::automatic, Targeting::reach}) {
    request.settings = {.scope = {.shard = Shard()}, .targeting = targeting};
    EXPECT_THAT(targets_of_shard(request, tools, inventory), ElementsAre("mid", "own", "top"));
  }
  const Scope scope = request.settings.scope;
  for (const Settings& settings : {Settings(),
                                   {.scope = scope, .targeting = Targeting::all},
                                   {.scope = scope, .writable = {"/x"}},
                                   {.scope = scope, .baseline = false}}) {
    request.settings = settings;
    EXPECT_THAT(targets_of_shard(request, tools, inventory), IsEmpty());
  }
}

TEST(ShardTests, AreIndependentIfAllPassAndLeaveNothing) {
  for (const std::string script : {":", "false", "exit 77", "echo >left"}) {
    ShellProject project;
    project.add("test", script);
    project.measure();
    EXPECT_EQ(are_independent(project.baseline), script == ":") << script;
  }
}

} // namespace
} // namespace cmutate::test
