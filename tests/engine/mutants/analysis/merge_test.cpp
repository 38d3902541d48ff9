#include "engine/mutants/analysis/merge.hpp"

#include <gmock/gmock.h>

#include <functional>

namespace cmutate::test {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::SizeIs;

AnalysedFile merged(FileFindings findings, const std::string& text = "a + b; a + b;") {
  return merge_findings({.text = text}, "a.c", std::move(findings), {});
}

Site site_of(Span span, const std::string& replacement, std::uint16_t rank = 0) {
  return {.mutant = {.span = span, .replacement = replacement},
          .recipe = Switch{span},
          .operator_uses = {{rank}}};
}

/// One edit as two units found it, in either order.
void expect_of_both(const std::function<void(Site&)>& change,
                    const std::function<bool(const AnalysedFile&)>& any_node) {
  Site plain = site_of({2, 3}, "-");
  plain.mutant.exemption = Exemption();
  plain.recipe->differs = "b";
  plain.recipe->swap = OperatorSwap();
  Site other = plain;
  change(other);
  for (const FileFindings& findings : {FileFindings{{plain, other}}, {{other, plain}}}) {
    const AnalysedFile file = merged(findings);
    ASSERT_THAT(file.operator_uses, ElementsAre(SizeIs(1)));
    EXPECT_TRUE(any_node(file));
  }
}

TEST(MergedSites, AreOneIfTheyGiveTheSameText) {
  const AnalysedFile file =
      merged({{site_of({0, 5}, "a - b", 2), site_of({2, 3}, "-", 1), site_of({2, 5}, "- b", 3),
               site_of({9, 10}, "-"), site_of({2, 5}, "-")}});
  EXPECT_THAT(file.operator_uses, ElementsAre(SizeIs(1), SizeIs(3), SizeIs(1)));
  EXPECT_EQ(file.switches.at(1).value().region, (Span{2, 3}));
}

TEST(MergedSites, AreSwitchedOnlyInAWayThatSuitsEveryUse) {
  const auto is_edited = [](const AnalysedFile& file) {
    return !file.switches[0] && file.source.mutants[0].evaluation == Evaluation::compile_time;
  };
  expect_of_both([](Site& site) { site.recipe.reset(); }, is_edited);
  expect_of_both([](Site& site) { site.recipe->region = {0, 5}; }, is_edited);
  expect_of_both([](Site& site) { site.recipe->mutated = "x"; }, is_edited);
  expect_of_both([](Site& site) { site.recipe->form = SwitchForm::static_text; }, is_edited);
  expect_of_both([](Site& site) { site.recipe->form = SwitchForm::truth; },
                 [](const AnalysedFile& file) {
                   const Switch& recipe = file.switches[0].value();
                   return recipe.form == SwitchForm::value && recipe.differs == "b" && recipe.swap &&
                          file.source.mutants[0].exemption;
                 });
  expect_of_both(
      [](Site& site) {
        site.recipe =
            Switch{.region = {2, 3}, .swap = OperatorSwap{"+"}, .differs = "a", .may_be_constant = true};
      },
      [](const AnalysedFile& file) {
        const Switch& recipe = file.switches[0].value();
        return recipe.differs.empty() && !recipe.swap && recipe.may_be_constant;
      });
  expect_of_both(
      [](Site& site) {
        site.mutant = {.span = {2, 3}, .replacement = "-", .runs_elsewhere = true, .replaces_body = true};
      },
      [](const AnalysedFile& file) {
        const Mutant& mutant = file.source.mutants[0];
        return mutant.runs_elsewhere && mutant.replaces_body && !mutant.exemption;
      });
}

TEST(MergedFunctions, AllowOnlyWhatEveryUnitAllows) {
  const FoundFunction free{{.signature = "m", .body = {0, 6}}, {true, true, false, false}};
  for (const char* signature : {"a", "z"}) {
    const AnalysedFile file =
        merged({.functions = {free,
                              {{.signature = signature, .body = {0, 6}, .acts_without_call = true},
                               {false, false, true, true}}}});
    EXPECT_THAT(file.bodies, ElementsAre(testing::FieldsAre(false, false, true, true, TracedResults())));
    EXPECT_TRUE(file.source.functions[0].acts_without_call);
  }
  FoundFunction other = free;
  EXPECT_THAT(merged({.functions = {free, other}}).bodies,
              ElementsAre(testing::FieldsAre(true, true, false, false, TracedResults())));
  other.function.body = {5, 9};
  EXPECT_THAT(merged({.functions = {free, other}}).bodies,
              ElementsAre(testing::FieldsAre(false, false, false, false, TracedResults())));
  other.function.body = {6, 9};
  EXPECT_THAT(merged({.functions = {free, other}}).bodies, SizeIs(2));
  EXPECT_THAT(merged({.loops = {{1, false}, {1, true}}}).loops,
              ElementsAre(Field(&Loop::may_be_constant, true)));
}

TEST(MergedFunctions, HoldTheirOwnSitesAndNoMacros) {
  std::vector<Site> sites = {site_of({0, 1}, "x"), site_of({2, 3}, "x"), site_of({4, 6}, "x"),
                             site_of({7, 8}, "x")};
  for (const int owned : {0, 2, 3}) sites[owned].owner_span = {0, 13};
  const AnalysedFile file = merged({sites, {{{.whole = {2, 6}, .body = {2, 6}}}}});
  const auto in = [](std::optional<std::uint32_t> function) { return Field(&Mutant::function, function); };
  EXPECT_THAT(file.source.mutants, ElementsAre(in({}), in({}), in(0), in({})));
  EXPECT_THAT(merged({}, "#if a\n#\nelse\n#elif b\n#else\n#endif\n").after_branches, ElementsAre(21, 27, 34));
}

// Users keep ids in their reports and histories, so these may never change.
TEST(Ids, AreTheSameInEveryRelease) {
  const std::string text = "int x;\nf() {\n  a + b;\n  a + b;\n}";
  std::vector<Site> sites = {site_of({17, 18}, "-"), site_of({26, 27}, "-"), site_of({26, 27}, "-"),
                             site_of({4, 5}, "y + z")};
  for (Site& site : sites) {
    site.owner = "f()";
    site.owner_span = {7, 32};
  }
  assign_ids(sites, "a.c", Tokens(text));
  std::string ids;
  for (const Site& site : sites) ids += site.mutant.id + " ";
  EXPECT_EQ(ids, "787eb16cf0cedb16 c39d75504dd4e3b6 1b1b60f17c9af0cf 5e0d3db482b60db5 ");
}

} // namespace
} // namespace cmutate::test
