#include "engine/build/single/shard_needs.hpp"
#include "engine/mutants/inventory/sharding.hpp"
#include "engine/report/reporters.hpp"
#include "engine/run/shard_merge.hpp"
#include "engine/store/history/history_file.hpp"
#include "engine/store/history/run_log.hpp"
#include "engine/store/results/run_results.hpp"
#include "engine/store/results/shard_set.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "tests/engine/execute/stage.hpp"
#include "tests/engine/run/desk.hpp"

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

class Shards : public Desk {
protected:
  /// The ids in each part, with spaces between the parts.
  std::string parts(unsigned count) {
    Texts all;
    for (unsigned number = 1; number <= count; ++number) {
      Inventory own = inventory;
      context.settings.scope.shard = {number, count};
      keep_own_shard(context, own);
      std::string& ids = all.emplace_back();
      for (const Entry& entry : own.entries) ids += own.mutant_of(entry).id;
    }
    return join(all, " ");
  }

  std::map<std::string, std::string> terms() {
    Inventory own = inventory;
    return keep_own_shard(context, own).common;
  }

  /// Writes the report of that part, and gives its folder.
  Path finish(Shard shard, const std::function<void(Results&, ShardTerms&)>& change = [](auto&, auto&) {}) {
    Inventory own = inventory;
    context.settings.scope.shard = shard;
    ShardTerms agreed = keep_own_shard(context, own);
    agreed.finished = true;
    Results results = RunResults(context, own).results();
    change(results, agreed);
    const Path folder = scratch.root() / std::to_string(++folders_);
    write_shard_reports(results, agreed, {"json"}, folder);
    return folder;
  }

  static std::string refusal(const std::vector<Path>& folders) {
    try {
      read_shard_set(folders);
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
  context.settings.isolation = Isolation::rebuild;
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
  context.settings.scope = {.selectors = {scratch.source() / "a.c"}, .survivors_from = "/far/old.json"};
  context.settings.mutation.operators = {"logical", "arithmetic"};
  context.settings.tests = {{"a"}, {"b"}, {"c"}};
  context.subject_settings["same"] = context.subject_settings["own"] = context.settings;
  context.subject_settings["own"].thresholds.msi = 5;
  EXPECT_THAT(terms(),
              testing::IsSupersetOf({Pair("operators", "arithmetic,logical"), Pair("build type", "Debug"),
                                     Pair("test filter", "--tests a --exclude-tests b 'not labelled' c"),
                                     Pair("thresholds", "MS 60, MSI 0; for own: MS 60, MSI 5")}));
  EXPECT_THAT(terms().at("scope"),
              AllOf(HasSubstr("old.json"), Not(HasSubstr("/far")), Not(HasSubstr(scratch.root().native()))));
  context.settings.scope.mutants = {"abcd"};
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
  EXPECT_THAT(refusal({finish({1, 1}, [](auto&, ShardTerms& agreed) { agreed.finished = false; })}),
              AllOf(StartsWith("shard 1/1 ("), EndsWith("did not finish")));
  const auto differing_in = [&](const std::string& term) {
    return refusal(
        {first, finish({2, 2}, [&](auto&, ShardTerms& agreed) { agreed.common[term] = "other"; })});
  };
  EXPECT_THAT(differing_in("sources"), EndsWith("they have different sources"));
  EXPECT_THAT(differing_in("mutants"), EndsWith("they have different mutants"));
  EXPECT_THAT(differing_in("test filter"), EndsWith("they differ in test filter: other against none"));
  write_reports({}, {"json"}, scratch.root() / "whole", {});
  EXPECT_THAT(refusal({scratch.root() / "whole"}), EndsWith("is not the report of a shard"));
}

TEST(ShardResults, AreJoinedWithTheirTestsAndTheirWork) {
  std::vector<ShardReport> shards(3);
  for (unsigned part = 0; part < 2; ++part)
    shards[part].results = {.inputs_digest = "same",
                            .subjects = {{"core"}},
                            .files = {{"a.c", "text", {{.status = {.killed_by = 1}, .is_new = true}}}},
                            .tests = {{"idle"}, {"own" + std::to_string(part)}},
                            .warnings = {"twice"},
                            .work = {{{"build", 2.0 - part, 3}}, 2, 9 - part, 1, 2, 3, 4, 5, 6, 7}};
  shards[1].results.tests.push_back({"unused"});
  const Results whole = join_results(shards);
  EXPECT_THAT(whole.tests, SizeIs(4));
  EXPECT_EQ(whole.files.at(0).mutants.at(1).status.killed_by, 2U);
  EXPECT_FALSE(whole.files.at(0).mutants.at(1).is_new);
  EXPECT_EQ(whole.inputs_digest + whole.subjects.at(0).name + join(whole.warnings, ","), "samecoretwice");
  const WorkDone& work = whole.work;
  EXPECT_THAT(work.phases, ElementsAre(testing::FieldsAre("build", 2, 6)));
  EXPECT_THAT(work, testing::FieldsAre(testing::_, 5, 9, 2, 4, 6, 8, 10, 12, 14));
  shards[2].results.inputs_digest = "other";
  EXPECT_THAT(join_results(shards).warnings, Contains(HasSubstr("differ in their compilers")));
}

TEST_F(Shards, AreMergedWithTheirLogsIntoOneRunOfTheTrend) {
  add_file("a.c", "abcd");
  const Path reports = context.settings.reports_dir;
  const std::vector<Path> folders = {finish({1, 2},
                                            [](Results& results, auto&) {
                                              for (MutantResult& mutant : results.files[0].mutants)
                                                mutant.status = {.verdict = Verdict::neutral,
                                                                 .log = log_of_mutant(mutant.id)};
                                            }),
                                     finish({2, 2})};
  for (const char* id : {"a", "b", "c"}) write_file(reports / log_of_mutant(id), "old");
  write_file(folders[0] / log_of_mutant("a"), "new");
  write_file(folders[0] / history_file_name, std::string(200, 'x'));
  const RunOutcome outcome = merge_shards(
      read_shard_set(folders), context.settings, [](Results& whole) { whole.project = "adjusted"; },
      listener);
  EXPECT_EQ(read_file(reports / log_of_mutant("a")) + read_file(reports / log_of_mutant("c")), "newold");
  EXPECT_FALSE(fs::exists(reports / log_of_mutant("b")));
  EXPECT_EQ(outcome.results.files.at(0).mutants.at(1).status.log, "");
  EXPECT_EQ(outcome.results.project, "adjusted");
  EXPECT_THAT(listener.warnings,
              ElementsAre(HasSubstr("judges that shard's mutants again"), HasSubstr("scores say little")));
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
    context.settings = {.scope = {.shard = Shard()}, .targeting = targeting};
    EXPECT_THAT(targets_of_shard(context, inventory), ElementsAre("mid", "own", "top"));
  }
  const Scope scope = context.settings.scope;
  for (const Settings& settings : {Settings(),
                                   {.scope = scope, .targeting = Targeting::all},
                                   {.scope = scope, .writable = {"/x"}},
                                   {.scope = scope, .baseline = false}}) {
    context.settings = settings;
    EXPECT_THAT(targets_of_shard(context, inventory), IsEmpty());
  }
}

TEST(ShardTests, StandByThemselvesIfAllPassAndLeaveNothing) {
  for (const std::string script : {":", "false", "exit 77", "echo >left"}) {
    Stage stage;
    stage.add("test", script);
    stage.measure();
    EXPECT_EQ(stand_by_themselves(stage.baseline, stage.pool()), script == ":") << script;
  }
}

} // namespace
} // namespace cmutate::test
