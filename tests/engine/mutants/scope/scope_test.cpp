#include "adapters/frameworks/frameworks.hpp"
#include "engine/mutants/scope/mutant_ids.hpp"
#include "engine/mutants/scope/scope.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "tests/engine/mutants/scope/layout.hpp"

#include <gmock/gmock.h>

namespace cmutate {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Ids = std::vector<std::string>;

/// Each line of a file is a function with one mutant, whose id is the function's name.
class ScopeOfShop : public testing::Test {
protected:
  ScopeOfShop() {
    add_file("src/cart.cpp", {"shop::Cart::total", "shop::Cart::add", "shop::CartView::draw"});
    add_file("src/square.cpp", {"geo::Square::area"}).functions[0].base_classes = {"geo::Shape"};
    add_file("src/empty.cpp", {});
    add_file("include/price.hpp", {"shop::price"});
    add_file("tool/main.cpp", {"main"});
    add_file("tests/cart_test.cpp", {"check"});
    add_file("src/vendor/zip.cpp", {"zip"});
    layout.write("src/unused.cpp");
    layout.library("shop", {"src/cart.cpp", "src/square.cpp", "src/empty.cpp", "src/vendor/zip.cpp"})
        .include_directories = {layout.path("include")};
    layout.program("tool", {"tool/main.cpp"});
    layout.program("cart_test", {"tests/cart_test.cpp"});
  }

  SourceFile& add_file(const std::string& name, const Ids& functions) {
    SourceFile& file = files.emplace_back(SourceFile{layout.path(name)});
    for (const std::string& function : functions) {
      const auto at = static_cast<std::uint32_t>(file.text.size());
      file.mutants.push_back({.id = function, .span = {at, at + 1}, .function = file.functions.size()});
      file.functions.push_back({.name = function, .signature = function + "(int)"});
      file.text += function + "\n";
    }
    layout.write(name, file.text);
    return file;
  }

  Ids chosen(const Ids& selectors = {}) {
    settings.scope.selectors = selectors;
    const ScopeFilter filter(layout.project, settings, current_folder, known_frameworks());
    std::vector<const SourceFile*> wanted;
    for (const SourceFile& file : files)
      if (filter.wants(file.path)) wanted.push_back(&file);
    const ScopeChoice choice = filter.choose(wanted);
    vanished = choice.vanished;
    left_out = filter.left_out();
    Ids ids;
    for (std::size_t at = 0; at < wanted.size(); ++at)
      for (const auto& [index, subjects] : choice.files[at])
        ids.push_back(wanted[at]->mutants[index].id + (subjects.empty() ? "" : " in " + join(subjects, "+")));
    return ids;
  }

  std::string refusal(const Ids& selectors = {}) {
    try {
      return "chose " + join(chosen(selectors), ", ");
    } catch (const Error& error) {
      return std::string(error.what()) + ". " + error.cure();
    }
  }

  test::Layout layout;
  Path current_folder = layout.project.source_root;
  Settings settings;
  std::vector<SourceFile> files;
  Ids vanished;
  Ids left_out;
};

TEST_F(ScopeOfShop, NoScopeIsAllOwnCodeAndSaysWhatIsLeftOut) {
  EXPECT_THAT(chosen(), ElementsAre("shop::Cart::total", "shop::Cart::add", "shop::CartView::draw",
                                    "geo::Square::area", "shop::price", "main"));
  EXPECT_THAT(left_out, ElementsAre("src/vendor/ (third-party)", "tests/ (tests)"));
  EXPECT_THAT(scope_words(settings.scope), IsEmpty());
}

TEST_F(ScopeOfShop, TestsBesideTheSourcesOfManyFoldersAreToldInOneEntry) {
  for (const std::string part : {"a", "b", "c", "d", "e", "f"}) {
    layout.library(part, {"src/" + part + "/part.cpp"});
    layout.program(part + "_test", {"src/" + part + "/part_test.cpp"});
  }
  chosen();
  EXPECT_THAT(left_out,
              ElementsAre("6 files in src/ (tests)", "src/vendor/ (third-party)", "tests/ (tests)"));
}

TEST_F(ScopeOfShop, PathsLinesAndGlobsAddUp) {
  EXPECT_THAT(chosen({"src/cart.cpp:2", "include/"}), ElementsAre("shop::Cart::add", "shop::price"));
  EXPECT_THAT(chosen({"src/cart.cpp:2-40"}), ElementsAre("shop::Cart::add", "shop::CartView::draw"));
  EXPECT_THAT(chosen({"**/s*.cpp", "tool"}), ElementsAre("geo::Square::area", "main"));
  EXPECT_THAT(chosen({"src/empty.cpp"}), IsEmpty());
}

TEST_F(ScopeOfShop, WhatIsSpelledOutIsTakenButNotWhatLiesBelowIt) {
  EXPECT_THAT(chosen({"tests"}), ElementsAre("check"));
  EXPECT_THAT(chosen({"src/vendor/*.cpp"}), ElementsAre("zip"));
  EXPECT_THAT(chosen({"src"}), testing::Not(testing::Contains("zip")));
  EXPECT_THAT(refusal({"**/zip.*"}), HasSubstr("only files that are left out"));
}

TEST_F(ScopeOfShop, PathsStartFromTheCurrentFolderAndThenTheRoot) {
  current_folder = layout.path("src");
  EXPECT_THAT(chosen({"square.cpp", "tool/main.cpp"}), ElementsAre("geo::Square::area", "main"));
  layout.write("build/tool/Makefile");
  current_folder = layout.project.build_root;
  EXPECT_THAT(chosen({"tool"}), ElementsAre("main"));
}

TEST_F(ScopeOfShop, ASymlinkToTheRootIsTheRoot) {
  current_folder = layout.path("../link");
  fs::create_directory_symlink(layout.project.source_root, current_folder);
  EXPECT_THAT(chosen({(current_folder / "tool/main.cpp").string()}), ElementsAre("main"));
}

TEST_F(ScopeOfShop, FunctionsGoByNameClassPatternOrBase) {
  EXPECT_THAT(chosen({"shop::Cart::total"}), ElementsAre("shop::Cart::total"));
  EXPECT_THAT(chosen({"Cart::add(int)", "main"}), ElementsAre("shop::Cart::add", "main"));
  EXPECT_THAT(chosen({"shop::Cart"}), ElementsAre("shop::Cart::total", "shop::Cart::add"));
  EXPECT_THAT(chosen({"shop::*"}), testing::SizeIs(4));
  EXPECT_THAT(chosen({"descendants:Shape"}), ElementsAre("geo::Square::area"));
}

TEST_F(ScopeOfShop, WhatMatchesNothingIsRefusedWithNearMatches) {
  EXPECT_THAT(refusal({"src/kart.cpp:3"}), HasSubstr("Did you mean src/cart.cpp"));
  EXPECT_THAT(refusal({"square.cpp"}), HasSubstr("Did you mean src/square.cpp"));
  EXPECT_THAT(refusal({"shop::Cart::totl"}), HasSubstr("Did you mean shop::Cart::total"));
  EXPECT_THAT(refusal({"descendants:Shap"}), HasSubstr("geo::Shape"));
  EXPECT_THAT(refusal({"src/unused.cpp"}), HasSubstr("no target compiles or includes"));
  EXPECT_THAT(refusal({"src/cart.cpp:9"}), HasSubstr("has 3 lines"));
  for (const char* lines : {"src/cart.cpp:0", "src/cart.cpp:3-2", "src/cart.cpp:1-", "src/cart.cpp:x"})
    EXPECT_THAT(refusal({lines}), HasSubstr("no valid range"));
  settings.scope.subjects = {"shpo"};
  EXPECT_THAT(refusal(), HasSubstr("Did you mean shop"));
}

TEST_F(ScopeOfShop, AnyTargetIsASubjectWithItsHeaders) {
  settings.scope.subjects = {"shop"};
  EXPECT_THAT(chosen(), ElementsAre("shop::Cart::total", "shop::Cart::add", "shop::CartView::draw",
                                    "geo::Square::area", "shop::price"));
  EXPECT_THAT(refusal({"tool/main.cpp"}), HasSubstr("no file of shop"));
  settings.scope.subjects = {"cart_test"};
  EXPECT_THAT(chosen(), ElementsAre("check"));
}

TEST_F(ScopeOfShop, DeclaredSubjectsAreTheDefaultAndNameTheirMutants) {
  layout.project.subjects = {{"cart", {"shop"}, {"src/ca*"}, {"shop::Cart::*"}},
                             {"sums", {}, {}, {"*::total"}}};
  EXPECT_THAT(chosen(), ElementsAre("shop::Cart::total in cart+sums", "shop::Cart::add in cart"));
  EXPECT_THAT(chosen({"tool", "Cart::add"}), ElementsAre("shop::Cart::add in cart", "main"));
  settings.scope.subjects = {"sums"};
  EXPECT_THAT(chosen(), ElementsAre("shop::Cart::total in sums"));
  layout.project.subjects[1].functions = {"shop::prize"};
  EXPECT_THAT(refusal(), testing::AllOf(HasSubstr("in the subject 'sums'"), HasSubstr("shop::price")));
}

TEST_F(ScopeOfShop, IncludesAndExcludesYieldToANamedFile) {
  settings.includes = {"src", "src/vendor"};
  settings.excludes = {"**/cart.*"};
  EXPECT_THAT(chosen(), ElementsAre("geo::Square::area", "zip"));
  EXPECT_THAT(chosen({"."}), ElementsAre("geo::Square::area", "zip"));
  EXPECT_THAT(chosen({"src/cart.cpp:1", "tool"}), ElementsAre("shop::Cart::total", "main"));
  settings.includes = {"source"};
  EXPECT_THAT(refusal(), HasSubstr("leave no file"));
}

TEST_F(ScopeOfShop, SinceTakesChangedTokensOfOwnCode) {
  settings.scope.since = "main";
  EXPECT_THAT(chosen(), IsEmpty());
  const TemporaryFolder earlier;
  write_file(earlier.path() / "src/cart.cpp", "old;\nkept;\n");
  files[0].text = "a;\nkept;\nc;\n";
  for (std::uint32_t index = 0; const std::uint32_t offset : {0U, 3U, 9U})
    files[0].mutants[index++].span = {offset, offset + 1};
  settings.scope.facts.changes = {.source_root = fs::canonical(layout.project.source_root),
                                  .names = {"src/cart.cpp", "tests/cart_test.cpp"},
                                  .earlier_root = earlier.path()};
  EXPECT_THAT(chosen(), ElementsAre("shop::Cart::total", "shop::CartView::draw"));
  EXPECT_THAT(chosen({"geo::*"}), IsEmpty());
  EXPECT_THAT(scope_words(settings.scope), ElementsAre("geo::*", "--since", "main"));
}

TEST_F(ScopeOfShop, SurvivorsThatAreGoneAreListed) {
  settings.scope.survivors_from = "old.json";
  settings.scope.facts.survivors = {
      {"main", "tool/main.cpp"}, {"old", "src/cart.cpp"}, {"older", "src/gone.cpp"}};
  EXPECT_THAT(chosen(), ElementsAre("main"));
  EXPECT_THAT(vanished, ElementsAre("old", "older"));
}

TEST_F(ScopeOfShop, AMutantGoesByAnyUniquePrefix) {
  settings.scope.mutants = {"ge"};
  EXPECT_THAT(chosen(), ElementsAre("geo::Square::area"));
  settings.scope.mutants = {"shop"};
  EXPECT_THAT(refusal(), HasSubstr("the ids of 4 mutants start with 'shop'"));
  settings.scope.mutants = {"x"};
  EXPECT_THAT(refusal(), HasSubstr("no mutant has an id"));
}

TEST(Sample, TakesAShareOfEachFunctionRoundedUpByTheLowestIds) {
  SourceFile file;
  std::vector<ChosenMutant> chosen;
  for (std::uint32_t index = 0; index <= 100; ++index) {
    file.mutants.push_back({.id = std::to_string(900 - index), .function = index / 100});
    chosen.push_back({index});
  }
  keep_sample(chosen, file, 0.07);
  ASSERT_EQ(chosen.size(), 8U);
  EXPECT_EQ(chosen.front().index, 93U);
  EXPECT_EQ(chosen.back().index, 100U);
}

TEST(Sample, EachSeedDrawsItsOwn) {
  SourceFile file;
  for (int index = 0; index < 100; ++index) file.mutants.push_back({.id = std::to_string(index)});
  const auto sample = [&](std::uint64_t seed) {
    std::vector<ChosenMutant> chosen(file.mutants.size());
    for (std::uint32_t index = 0; index < chosen.size(); ++index) chosen[index].index = index;
    keep_sample(chosen, file, 0.1, seed);
    std::string indices;
    for (const ChosenMutant& each : chosen) indices += std::to_string(each.index) + " ";
    return indices;
  };
  EXPECT_EQ(sample(1), sample(1));
  EXPECT_EQ((std::set{sample(0), sample(1), sample(2)}).size(), 3U);
}

TEST_F(ScopeOfShop, ALeadingScopeOperatorMeansTheGlobalName) {
  add_file("src/more.cpp", {"price", "shop::Box<T>::open"}).functions[1].base_classes = {"Holder<T>"};
  EXPECT_THAT(chosen({"price"}), ElementsAre("shop::price", "price"));
  EXPECT_THAT(chosen({"::price"}), ElementsAre("price"));
  for (const char* name : {"Box", "Box<T>", "descendants:Holder", "descendants:Box"})
    EXPECT_THAT(chosen({name}), ElementsAre("shop::Box<T>::open")) << name;
}

TEST_F(ScopeOfShop, ABareWordIsAPathOnlyIfTheSourcesHaveIt) {
  add_file("src/more.cpp", {"operator/", "sell"});
  layout.write("build/sell");
  current_folder = layout.project.build_root;
  EXPECT_THAT(chosen({"sell", "operator/"}), ElementsAre("operator/", "sell"));
  EXPECT_THAT(chosen({"to*"}), ElementsAre("shop::Cart::total"));
}

TEST_F(ScopeOfShop, AFileOutsideTheProjectIsTakenOnlyByName) {
  add_file("../elsewhere/a.h", {"foreign"});
  EXPECT_THAT(chosen(), testing::Not(testing::Contains("foreign")));
  EXPECT_THAT(left_out, testing::SizeIs(2));
  EXPECT_THAT(chosen({"../elsewhere"}), ElementsAre("foreign"));
  layout.library("shared", {"../elsewhere/a.h"});
  chosen();
  EXPECT_THAT(left_out, testing::Contains(layout.path("../elsewhere").native() + "/ (outside the project)"));
}

TEST_F(ScopeOfShop, SingleFilesThatAreLeftOutAreToldByFolder) {
  layout.program("one_test", {"src/one_test.cpp"});
  layout.program("two_test", {"src/two_test.cpp"});
  layout.program("demo", {"src/demo.cpp"});
  layout.add("lint", TargetKind::custom, {"examples/a.cpp"});
  chosen();
  EXPECT_THAT(left_out, testing::UnorderedElementsAre("2 files in src/ (tests)", "src/demo.cpp (examples)",
                                                      "src/vendor/ (third-party)", "tests/ (tests)"));
}

TEST_F(ScopeOfShop, SuggestionsComeOnceAndNeverFromHiddenOrBuildFolders) {
  layout.write(".cache/secret.cpp");
  layout.write("build/CMakeCache.txt");
  layout.write("build/secret.cpp");
  EXPECT_THAT(refusal({"secret.cpp"}), testing::AllOf(HasSubstr("'secret.cpp' matches no file"),
                                                      testing::Not(HasSubstr("Did you mean"))));
  EXPECT_THAT(refusal({"**/secret.cpp"}), HasSubstr("matches no file"));
  EXPECT_THAT(refusal({"**/unused.cpp"}), HasSubstr("no target compiles"));
  EXPECT_THAT(refusal({"old/place/of/square.cpp"}), HasSubstr("Did you mean src/square.cpp?"));
  EXPECT_THAT(refusal({"Squar::area"}), HasSubstr("Did you mean geo::Square::area?"));
}

TEST_F(ScopeOfShop, LinesNeedOneFileAndAWordMustNotBeEmpty) {
  EXPECT_THAT(chosen({"src/cart.cpp:3"}), ElementsAre("shop::CartView::draw"));
  EXPECT_THAT(refusal({"src:1"}), HasSubstr("not of one file"));
  EXPECT_THAT(refusal({""}), HasSubstr("empty word"));
}

TEST_F(ScopeOfShop, ASubjectTakesWhatItSpellsOutAndRefusesWhatItLacks) {
  layout.project.subjects = {{"zip", {}, {"src/vendor"}}};
  EXPECT_THAT(chosen(), ElementsAre("zip in zip"));
  layout.project.subjects = {{"tool", {}, {}, {"*"}}};
  EXPECT_THAT(chosen(), ElementsAre("main in tool"));
  layout.project.subjects = {{"cart", {"shop"}, {"src/cart.cpp", "tool/main.cpp"}}};
  EXPECT_THAT(refusal(), HasSubstr("'tool/main.cpp' matches no file of the subject 'cart'"));
  settings.scope.subjects = {"kart"};
  EXPECT_THAT(refusal(), HasSubstr("Did you mean cart"));
}

TEST_F(ScopeOfShop, ATargetThatBuildsNoCodeIsNoSubject) {
  layout.add("manual", TargetKind::custom, {});
  settings.scope.subjects = {"manual"};
  EXPECT_THAT(refusal(), testing::AllOf(HasSubstr("no subject, library or program named 'manual'"),
                                        testing::Not(HasSubstr("Did you mean"))));
}

TEST_F(ScopeOfShop, ATestTargetAsASubjectLeavesOutGeneratedAndSystemFiles) {
  add_file("build/table.h", {"table"});
  add_file("../elsewhere/a.h", {"foreign"});
  layout.project.targets.back().include_directories = {layout.path("build"), layout.path("../elsewhere")};
  settings.scope.subjects = {"cart_test"};
  EXPECT_THAT(chosen(), ElementsAre("check"));
}

TEST_F(ScopeOfShop, AKnownMutantIsTakenFromOutsideTheSubjectsAndOwnCode) {
  layout.project.subjects = {{"shop"}};
  settings.scope.mutants = {"main"};
  EXPECT_THAT(chosen(), ElementsAre("main"));
  settings.scope.mutants = {"check"};
  settings.scope.facts.mutant_files = {"tests/cart_test.cpp"};
  EXPECT_THAT(chosen(), ElementsAre("check"));
}

TEST_F(ScopeOfShop, ASurvivorOutOfScopeHasNotVanished) {
  settings.scope.survivors_from = "old.json";
  settings.scope.facts.survivors = {{"main", "tool/main.cpp"}, {"shop::Cart::add", "src/cart.cpp"}};
  EXPECT_THAT(chosen({"src"}), ElementsAre("shop::Cart::add"));
  EXPECT_THAT(vanished, IsEmpty());
}

TEST_F(ScopeOfShop, ASampleTakesFromEachFunction) {
  files[0].mutants.push_back({.id = "zz", .function = 0});
  settings.scope.sample = 0.5;
  EXPECT_THAT(chosen({"shop::Cart"}), ElementsAre("shop::Cart::total", "shop::Cart::add"));
}

TEST(ScopeWords, RepeatTheCommandLine) {
  Scope scope;
  scope.subjects = {"a", "b"};
  scope.survivors_from = "old.json";
  scope.mutants = {"1f"};
  scope.sample = 0.25;
  EXPECT_EQ(join(scope_words(scope), " "),
            "--subject a --subject b --survivors-from old.json --mutant 1f --sample 0.25");
}

TEST(MutantIds, AWholeIdWinsOverThoseThatItBegins) {
  EXPECT_EQ(MutantIds(Ids{"1f-2", "1f"}).complete("1f", ""), "1f");
}

} // namespace
} // namespace cmutate
