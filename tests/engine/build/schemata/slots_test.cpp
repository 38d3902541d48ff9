#include "engine/build/schemata/schemata.hpp"
#include "engine/build/schemata/slot_table.hpp"
#include "tests/engine/build/schemata/fake_file.hpp"

#include <gmock/gmock.h>

#include <functional>

namespace cmutate::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pair;
using testing::SizeIs;

/// The first file has three mutants in `f`, one in `g` and one that cannot be switched. The second has one.
class Slots : public testing::Test {
protected:
  Slots() {
    FakeFile one(folder.path() / "lib/one.c", "f() {\na b\nc\n;\n}\nm g() { d }\ne");
    one.function("f() {\na b\nc\n;\n}");
    one.function("g() { d }").can_count = false;
    one.loop("c");
    one.loop("m");
    for (const std::string name : {"a", "b", "c", "d", "e"}) one.add(name, "new_" + name);
    one.switches[4].reset();
    FakeFile two(folder.path() / "two.c", "h() { x }");
    two.function("h() { x }");
    two.add("x", "y");
    files = {one, two};
    for (const AnalysedFile& file : files) write_file(file.source.path, "");
  }

  Schemata of_all(const Path& state = {}) const { return {files, {{{0, 1, 2, 3, 4}}, {{0}}}, state}; }

  /// After each round with this output, the mutants of the first file that have lost their switch; and an F
  /// once `f` has lost its counter.
  std::vector<std::string> rounds(const std::string& output) const {
    Schemata schemata = of_all();
    std::vector<std::string> lost;
    while (schemata.withdraw_blamed(output)) {
      std::string& names = lost.emplace_back();
      for (std::size_t mutant = 0; mutant < 4; ++mutant)
        if (!schemata.slots(0, mutant)) names += static_cast<char>('a' + mutant);
      if (!schemata.entry_counter(0, 0)) names += 'F';
    }
    return lost;
  }

  TemporaryFolder folder;
  std::vector<AnalysedFile> files;
};

TEST_F(Slots, NumberMutantsThenGatesAndFunctionsThenLoops) {
  const Schemata schemata = of_all();
  EXPECT_EQ(schemata.switch_count(), 10U);
  EXPECT_EQ(schemata.counter_count(), 5U);
  EXPECT_EQ(schemata.slots(0, 1).value().mutant, 2U);
  EXPECT_EQ(schemata.slots(0, 1).value().gate, 6U);
  EXPECT_EQ(schemata.slots(0, 3).value().gate, SwitchSlots().gate);
  EXPECT_FALSE(schemata.slots(0, 4));
  EXPECT_EQ(schemata.entry_counter(1, 0), 4U);
  EXPECT_EQ(schemata.entry_counter(0, 1), std::nullopt);
  EXPECT_EQ(schemata.withdrawn_count(), 0U);

  std::vector<std::string> sites;
  for (std::uint32_t counter = 0; counter < 6; ++counter) {
    const auto site = schemata.counter_site(counter);
    sites.push_back(site ? std::to_string(site->file) + " " + std::to_string(site->function.value_or(9))
                         : "none");
  }
  EXPECT_THAT(sites, ElementsAre("0 0", "none", "0 0", "0 9", "1 0", "none"));
  EXPECT_THAT(std::string(prelude()), AllOf(HasSubstr("cmutate_counters"), HasSubstr("CMUTATE_TRUTH")));
}

TEST_F(Slots, AreLeftOutOfAFileWithNothingToCarry) {
  EXPECT_THAT(Schemata(files, {{{4}}}, {}).texts(), IsEmpty());
  EXPECT_THAT(Schemata(files, {{}, {.always_count = true}}, {}).texts(),
              ElementsAre(Pair(files[1].source.path, "h() { CMUTATE_ENTER(CMUTATE_ENTRY(9, 4)) x }")));
  const Schemata none({}, {}, {});
  EXPECT_EQ(none.switch_count(), 1U);
  EXPECT_EQ(none.counter_count(), 0U);
  EXPECT_FALSE(none.counter_site(0));
}

TEST_F(Slots, AreBlamedByColumnThenLineThenFunctionThenFile) {
  EXPECT_THAT(rounds("one.c:2:1: error"), ElementsAre("a", "ab", "abcF", "abcdF"));
  const std::size_t width = std::string_view(" (CMUTATE_ON(1) ? (new_a) : (").size();
  EXPECT_EQ(rounds("one.c:2:" + std::to_string(width) + ": error").at(0), "a");
  EXPECT_EQ(rounds("one.c:2:" + std::to_string(width + 1) + ": error").at(0), "ab");
  EXPECT_THAT(rounds("one.c:3: error"), ElementsAre("c", "c", "abcF", "abcdF"));
  EXPECT_THAT(rounds("one.c:1: error"), ElementsAre("F", "abcF", "abcdF"));
  EXPECT_THAT(rounds("one.c:7: error"), ElementsAre("abcdF"));
  EXPECT_THAT(rounds("one.c:99: error"), ElementsAre("abcdF"));
  EXPECT_EQ(rounds("one.c:4: error\none.c:6: note").at(0), "d");
}

TEST_F(Slots, AreBlamedForASymbolThatTheirMutantNames) {
  EXPECT_EQ(rounds("one.c:(.text): undefined reference to `new_d'").at(0), "d");
  EXPECT_EQ(rounds("one.c:2: undefined reference to `new_b'").at(0), "b");
  EXPECT_EQ(rounds("one.c:3: undefined reference to `new_b'").at(0), "c");
}

TEST_F(Slots, AreFoundByAnySpellingOfTheirFile) {
  fs::create_directory_symlink("lib", folder.path() / "link");
  for (const Path& name : {Path("../../lib/one.c"), files[0].source.path, folder.path() / "link/one.c"})
    EXPECT_THAT(rounds(name.string() + ":7: error"), SizeIs(1)) << name;
  for (const std::string name : {"ib/one.c", "/lib/one.c", "other.c"})
    EXPECT_THAT(rounds(name + ":7: error"), IsEmpty()) << name;
}

TEST_F(Slots, StayWithdrawnUnlessNothingWasLeftToBlame) {
  const Path state = folder.path() / "state";
  of_all(state).withdraw_file(1);
  EXPECT_THAT(of_all(state).texts(), SizeIs(1));
  Schemata schemata = of_all(state);
  schemata.withdraw_blamed("one.c:2: error");
  EXPECT_EQ(of_all(state).withdrawn_count(), 3U);
  schemata.withdraw_blamed("");
  EXPECT_EQ(of_all(state).withdrawn_count(), 1U);
}

TEST_F(Slots, OfCountersAreWithdrawnLastSinceTheyShowWhatTestsReach) {
  Schemata schemata(files, {{.mutants = {0, 1, 2, 3}, .always_count = true}}, {});
  EXPECT_TRUE(schemata.withdraw_file(0));
  EXPECT_TRUE(!schemata.slots(0, 0) && schemata.entry_counter(0, 0));
  EXPECT_FALSE(schemata.withdraw_file(0));
  EXPECT_FALSE(schemata.entry_counter(0, 0));
}

TEST_F(Slots, StayWithAFileUntilItOrItsMutantsChange) {
  SlotTable table;
  const std::vector<std::function<void(AnalysedFile&)>> changes = {
      [](AnalysedFile& file) { file.source.text += " "; },
      [](AnalysedFile& file) { file.source.mutants[0].id = "x"; },
      [](AnalysedFile& file) { file.loops.pop_back(); },
      [](AnalysedFile& file) { file.bodies.emplace_back(); }};
  assign_slots(table, files);
  for (const auto& change : changes) {
    for (auto& [path, slots] : table) slots.withdrawn_switches = {0};
    change(files[0]);
    assign_slots(table, files);
    EXPECT_THAT(table.at(files[0].source.path).withdrawn_switches, IsEmpty());
    EXPECT_THAT(table.at(files[1].source.path).withdrawn_switches, SizeIs(1));
    EXPECT_EQ(table.at(files[1].source.path).switches.first, 8U);
  }
  EXPECT_EQ(table.at(files[0].source.path).switches.first, 10U);
}

TEST_F(Slots, FillGapsAndAreNumberedAnewOnceMostAreUnused) {
  const auto firsts = [&](std::uint32_t taken) {
    SlotTable table = {{folder.path(), {.switches = {taken, 10}}}, {"/gone", {.switches = {1, 1}}}};
    assign_slots(table, files);
    std::vector<std::uint32_t> all;
    for (const auto& [path, slots] : table) all.push_back(slots.switches.first);
    return all;
  };
  EXPECT_THAT(firsts(7), ElementsAre(7, 17, 1));
  EXPECT_THAT(firsts(8), ElementsAre(8, 1, 18));
  EXPECT_THAT(firsts(9), ElementsAre(9, 1, 19));
  EXPECT_THAT(firsts(10'010), ElementsAre(10'010, 1, 8));
  EXPECT_THAT(firsts(10'011), ElementsAre(1, 11, 18));
}

} // namespace
} // namespace cmutate::test
