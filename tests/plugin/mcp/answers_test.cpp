#include "engine/support/error.hpp"
#include "plugin/mcp/answers.hpp"
#include "plugin/mcp/survivors.hpp"
#include "plugin/mcp/tool.hpp"
#include "plugin/mcp/toolbox.hpp"
#include "tests/support/scratch.hpp"

#include <gmock/gmock.h>

namespace cmutate::mcp {
namespace {

MutantResult plus_to_minus(const std::string& id, const std::string& function, Verdict verdict) {
  return {id, "arithmetic", {2, 3}, "-", function, {}, {.verdict = verdict}};
}

Results shop_report() {
  Results report{.source_root = "/no/such/shop"};
  report.files = {{"lib/tax.cpp", "a + b\n", {plus_to_minus("t", "tax", Verdict::survived)}},
                  {"src/cart.cpp",
                   "a + b\n",
                   {plus_to_minus("k", "shop::Cart::add", Verdict::killed),
                    plus_to_minus("s", "shop::Cart::total", Verdict::survived),
                    plus_to_minus("u", "shop::Carton::size", Verdict::no_coverage)}}};
  report.files[0].mutants[0].subjects = {"taxes"};
  return report;
}

Json survivors(const Results& report, const Json& given = Json::object()) {
  return survivors_of(report, checked_arguments(survivor_parameters(), given));
}

std::string listed_ids(const Json& given) {
  const Json answer = survivors(shop_report(), given);
  std::string ids;
  for (const Json& item : answer["survivors"]["items"]) ids += item["id"].get<std::string>();
  return ids;
}

TEST(McpSurvivors, FiltersNarrowTheList) {
  EXPECT_EQ(listed_ids(Json::object()), "ts");
  EXPECT_EQ(listed_ids({{"include_uncovered", true}}), "tsu");
  for (const char* file : {"src", "./src/", "**/c*.cpp", "/no/such/shop/src/cart.cpp"})
    EXPECT_EQ(listed_ids({{"file", file}}), "s") << file;
  EXPECT_EQ(listed_ids({{"file", "."}}), "ts");
  EXPECT_EQ(listed_ids({{"function", "shop::Cart"}, {"include_uncovered", true}}), "s");
  EXPECT_EQ(listed_ids({{"function", "shop::Cart::add"}}), "");
  EXPECT_EQ(listed_ids({{"subject", "taxes"}}), "t");
  EXPECT_EQ(listed_ids({{"offset", 1}}), "s");
  EXPECT_EQ(listed_ids({{"offset", 9}}), "");
}

TEST(McpSurvivors, AFilterThatMatchesNoMutantIsAnErrorWithNearMatches) {
  try {
    listed_ids({{"file", "src/crat.cpp"}});
    FAIL();
  } catch (const Error& error) {
    EXPECT_EQ(error.cure(), "Did you mean `src/cart.cpp`?");
  }
}

TEST(McpSurvivors, ChangedFilesAndPendingMutantsAreToldOf) {
  const TemporaryFolder sources;
  Results report = shop_report();
  report.source_root = sources.path();
  report.files[1].mutants[0].status.verdict = Verdict::pending;
  write_file(sources.path() / "lib/tax.cpp", "a + b\n");
  write_file(sources.path() / "src/cart.cpp", "b + a\n");
  Json answer = survivors(report);
  EXPECT_FALSE(answer["survivors"]["items"][0].contains("stale"));
  EXPECT_EQ(answer["survivors"]["items"][1]["stale"], true);
  EXPECT_THAT(answer["note"].get<std::string>(), testing::HasSubstr("1 pending mutant"));
}

TEST(McpSurvivors, PagesOfAHugeRunAreSmallAndFollowEachOther) {
  Results report = shop_report();
  report.files.resize(1);
  FileResults& file = report.files[0] = {"big.c", "a + " + std::string(100'000, 'b') + "\n"};
  for (int number = 0; number < 50'000; ++number)
    file.mutants.push_back(plus_to_minus(std::to_string(number), "f", Verdict::survived));
  for (const char* detail : {"brief", "full"}) {
    Json first = survivors(report, {{"detail", detail}, {"limit", 200}})["survivors"];
    EXPECT_LT(first.dump().size(), 30'000);
    EXPECT_EQ(first["total"], 50'000);
    EXPECT_EQ(first["nextOffset"], first["items"].size());
    EXPECT_EQ(survivors(report, {{"offset", first["nextOffset"]}})["survivors"]["items"][0]["id"],
              first["nextOffset"].dump());
  }
  EXPECT_FALSE(survivors(report, {{"offset", 49'999}})["survivors"].contains("nextOffset"));
}

TEST(McpAbridging, WhatIsLeftOutIsCounted) {
  EXPECT_EQ(
      abridged({{"log", "abcdefghij"}, {"tests", {"a", "b", "cdefg"}}, {"n", 1}}, {4, 2}),
      Json(
          {{"log", "ab[... 6 bytes left out ...]ij"}, {"tests", {"a", "b"}}, {"testsOmitted", 1}, {"n", 1}}));
}

TEST(McpTools, OperandsFollowTheEndOfOptions) {
  const Toolbox toolbox{"cmutate", {"--build", "usual"}};
  EXPECT_EQ(with_progress_file(toolbox.command_line({"run"}, {"--build=other"}, {"--force", "--"}), "p"),
            Words({"cmutate", "run", "--build", "usual", "--build=other", "--format=json", "--no-progress",
                   "--progress-file=p", "--", "--force", "--"}));
}

TEST(McpTools, TheManualNamesEveryToolAndArgument) {
  const std::string manual = read_file(test::repository_path("docs/agents.md"));
  Toolbox toolbox;
  for (const Tool& tool : all_tools(toolbox)) {
    EXPECT_TRUE(manual.find('`' + tool.name + '`') != std::string::npos) << tool.name;
    for (const Parameter& parameter : tool.parameters)
      EXPECT_TRUE(manual.find('`' + parameter.name + '`') != std::string::npos) << parameter.name;
  }
}

TEST(McpWrittenTests, GoWithTheirGapsAndSurvivors) {
  const Results report = shop_report();
  const WrittenTests written{.tests = {{.name = "Tax.Adds", .code = "TEST(Tax, Adds) {}", .kills = {"t"}}},
                             .reasons = {{"u", "it is private"}}};
  const auto gap_in = [&](const char* function) {
    return gaps_of(report, checked_arguments(gap_parameters(), {{"function", function}}),
                   written)["gaps"]["items"]
        .at(0);
  };
  EXPECT_EQ(gap_in("tax").at("writtenTests").at(0).at("name"), "Tax.Adds");
  EXPECT_EQ(gap_in("shop::Carton").at("whyNoTest"), "it is private");
  const Json listed = survivors_of(report, checked_arguments(survivor_parameters(), {{"detail", "full"}}),
                                   written)["survivors"]["items"];
  EXPECT_EQ(listed.at(0).at("suggestion").at("skeleton"), "TEST(Tax, Adds) {}");
  EXPECT_TRUE(listed.at(0).contains("caution"));
  EXPECT_FALSE(listed.at(1).contains("writtenTests"));
}

} // namespace
} // namespace cmutate::mcp
