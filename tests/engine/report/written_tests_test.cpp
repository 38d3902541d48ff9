#include "engine/report/json_written_tests.hpp"
#include "engine/report/terminal_written_tests.hpp"
#include "engine/report/tests_patch.hpp"
#include "engine/support/digest.hpp"
#include "engine/support/error.hpp"
#include "tests/engine/report/sample_results.hpp"
#include "tests/support/scratch.hpp"

#include <gmock/gmock.h>

#include <list>

namespace cmutate::test {
namespace {

WrittenTest test_for_file(const std::string& path, const std::string& text,
                          std::vector<Insertion> insertions) {
  return {.file = path, .file_digest = digest_of(text), .insertions = std::move(insertions)};
}

TEST(TestsPatch, GitAppliesItToFilesAsPeopleSaveThem) {
  const ScratchProject project;
  must_run({"git", "init", "-q"}, project.root()); // the sources are a folder within the repository
  std::map<std::string, std::string> expected;
  std::list<WrittenTest> tests;
  std::vector<const WrittenTest*> all;
  const auto add = [&](const std::string& path, const std::string& text, std::vector<Insertion> insertions) {
    project.write(path, text);
    all.push_back(&tests.emplace_back(test_for_file(path, text, std::move(insertions))));
    expected[path] = with_tests(text, {all.back()});
  };
  add("my tests/crlf.c", "a\r\nb\r\n", {{0, "x\r\n"}, {3, "\r\ny\r\n"}, {6, "z\r\n"}});
  add("é \"x\".c",
      "\xEF\xBB\xBF"
      "caf\xE9\nb\n",
      {{3, "x\n"}, {10, "\xFF\n"}});
  add("open.c", "a\nb", {{2, "x\n"}, {3, "\ny\n"}});
  add("open-crlf.c", "a\r\nb", {{4, "\r\ny"}});
  add("stays-open.c", "a\nb", {{0, "x\n"}});
  std::string letters;
  for (char letter = 'a'; letter <= 'p'; ++letter) letters += {letter, '\n'};
  for (std::uint32_t distance = 1; distance <= 12; ++distance)
    add(std::to_string(distance) + ".c", letters, {{8, "1\n2\n"}, {8 + (2 * distance), "3\n"}});

  write_file(project.root() / "patch", patch_of_tests(all, project.source()));
  must_run({"git", "-c", "core.autocrlf=false", "apply", "../patch"}, project.source());
  for (const auto& [path, text] : expected) EXPECT_EQ(project.read(path), text) << path;
  EXPECT_EQ(project.read("open.c"), "a\nx\nb\ny\n");
}

TEST(ApplyTests, KeepsPermissionsAndLinksAndEditsAllFilesOrNone) {
  const ScratchProject project;
  project.write("a.c", "a\n");
  project.write("real.c", "changed\n");
  fs::create_symlink("real.c", project.source() / "b.c");
  fs::permissions(project.source() / "a.c", fs::perms::owner_all);
  const WrittenTest first = test_for_file("a.c", "a\n", {{0, "include\n"}, {2, "first\n"}});
  const WrittenTest second = test_for_file("a.c", "a\n", {{0, "include\n"}, {2, "second\n"}});
  const WrittenTest linked = test_for_file("b.c", "b\n", {{2, "linked\n"}});
  EXPECT_THROW(apply_tests({&first, &linked}, project.source()), Error);
  EXPECT_EQ(project.read("a.c"), "a\n");

  project.write("real.c", "b\n");
  apply_tests({&first, &second, &linked}, project.source());
  EXPECT_EQ(project.read("a.c"), "include\na\nfirst\nsecond\n");
  EXPECT_EQ(project.read("real.c"), "b\nlinked\n");
  EXPECT_EQ(fs::status(project.source() / "a.c").permissions(), fs::perms::owner_all);
  EXPECT_EQ(std::distance(fs::directory_iterator(project.source()), {}), 3);
}

TEST(WritingOutcome, TellsWhatBecameOfEachGapAndOfTheScores) {
  std::vector verdicts(16, Verdict::survived);
  verdicts[0] = Verdict::no_coverage;
  const Results results = results_with(verdicts);
  const FileResults& file = results.files.front();
  const std::vector<MutantResult>& mutants = file.mutants;
  std::vector<Gap> gaps;
  gaps.reserve(15);
  for (std::size_t index = 0; index < 15; ++index)
    gaps.push_back(
        {&file, {{.file = &file, .title = "gap " + std::to_string(index), .mutants = {&mutants[index]}}}});
  gaps[1].steps[0].mutants.push_back(&mutants[15]);
  WrittenTests written{
      .tests = {{.name = hostile_text(), .file = "t.c", .kills = {mutants[0].id, mutants[1].id}},
                {.name = "of another gap", .kills = {"other"}}},
      .possible_bugs = {{"adult", "heap-buffer-overflow", "adult(-1);\n" + hostile_text()}}};
  for (std::size_t index = 2; index < 14; ++index) written.reasons[mutants[index].id] = hostile_text();

  const WritingOutcome outcome = writing_outcome(results, gaps, written);
  const std::string text = terminal_writing(results, outcome, false, {});
  for (const char* part :
       {"/srv/shop/src/age.cpp:1:1: note: gap 0 [closed]", "gap 1 [partly closed: 1 of 2 mutants]",
        "warning: gap 11 [no test]", "and 2 more gaps with no test", "    adult(-1);\n",
        "1 closed, 1 partly closed, 12 with no test, 1 not yet worked on", "MSI      0.00% now, 12.50% with",
        "A person must agree"})
    EXPECT_THAT(text, testing::HasSubstr(part));
  for (const char* part : {"gap 12", "\x1b"}) EXPECT_THAT(text, testing::Not(testing::HasSubstr(part)));
  EXPECT_THAT(terminal_writing(results, outcome, true, {}), testing::HasSubstr("gap 13 [no test]"));

  const ReportJson answer = writing_json(outcome);
  EXPECT_EQ(answer.at("tests").size(), 1U);
  EXPECT_EQ(answer.at("gaps").at(1).at("state"), "partly-closed");
  EXPECT_EQ(answer.at("scores").at("withPatch").at("ms"), 12.5);
  EXPECT_EQ(answer.at("possibleBugs").at(0).at("function"), "adult");
  EXPECT_THAT(terminal_offer(offer_for_mutant(written, mutants[15], gaps), mutants[15], {}),
              testing::HasSubstr("kills only other mutants of this gap"));
}

} // namespace
} // namespace cmutate::test
