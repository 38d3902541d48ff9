#include "engine/os/linux/probe_memory.hpp"
#include "engine/os/linux/tool.hpp"
#include "tests/support/scratch.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;

class ProbeMemoryTest : public testing::Test {
protected:
  ProcessResult run_probe(std::vector<std::string> words) const {
    words.insert(words.begin(), probe_);
    return run_tool({.arguments = words, .environment = {{CMUTATE_PROBE_MEMORY_VARIABLE, file_}}});
  }

  /// The bytes of the switches, which end the file.
  std::string switches() const { return read_file(file_).substr(fs::file_size(file_) - 600); }

  TemporaryFolder folder_;
  Path probe_ = put_probe_in(folder_.path());
  Path file_ = folder_.path() / "probes";
  ProbeMemory probe_memory_{file_, {600, 300}};
};

TEST_F(ProbeMemoryTest, ShowsWhatARunReachedAndCounted) {
  EXPECT_EQ(probe_memory_.header().counter_count, 300U);
  probe_memory_.record_reach();
  run_probe({"miss", "0", "same", "255", "miss", "256", "same", "599", "turns", "4"});
  EXPECT_THAT(probe_memory_.reach().reached, ElementsAre(0, 255, 256, 599));
  EXPECT_THAT(probe_memory_.reach().infected, ElementsAre(0, 256));
  EXPECT_THAT(probe_memory_.counter_uses(), ElementsAre(CounterUse{0, 1}, CounterUse{1, 4}));

  probe_memory_.switch_off();
  EXPECT_THAT(probe_memory_.counter_uses(), IsEmpty());
  EXPECT_EQ(switches(), std::string(600, '\0'));
  EXPECT_EQ(probe_memory_.header().processes_started, 0U);
}

TEST_F(ProbeMemoryTest, SwitchesOneMutantOn) {
  probe_memory_.switch_on({.mutant = 5, .gate = 7}, {});
  EXPECT_EQ(probe_memory_.header().active_gate, 8U);
  EXPECT_EQ(switches(), '\0' + std::string(599, '\1'));
  EXPECT_EQ(run_probe({"check", "4", "check", "6"}).code, 0);
  EXPECT_EQ(run_probe({"check", "5"}).code, 1);

  probe_memory_.switch_on({.mutant = 0}, {});
  EXPECT_EQ(probe_memory_.header().active_gate, 0U);
  EXPECT_EQ(run_probe({"check", "0"}).code, 1);
}

TEST_F(ProbeMemoryTest, GivesEachLoopTheCommonBudgetAndItsOwnOnTop) {
  const LoopBudget budget{.common = 10, .extra = {{1, 3}, {1, 2}}};
  for (const auto& [turns, passes] : {std::pair("15", true), std::pair("16", false)}) {
    probe_memory_.switch_on({5}, budget);
    EXPECT_EQ(run_probe({"turns", turns}).succeeded(), passes);
  }
  probe_memory_.switch_on(
      {5}, LoopBudget{.common = UINT64_MAX, .extra = {{1, UINT64_MAX}}, .grace_seconds = 0.25});
  EXPECT_EQ(probe_memory_.header().grace_milliseconds, 250U);
  run_probe({"turns", "2"});
  EXPECT_THAT(probe_memory_.counter_uses(), Contains(CounterUse{1, 2}));
}

} // namespace
} // namespace cmutate::test
