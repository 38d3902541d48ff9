#include "tests/stress/stress_fixture.hpp"

#include "engine/baseline/whole_tests.hpp"
#include "engine/build/runtime/runtime_library.hpp"
#include "engine/os/linux/process_tree.hpp"
#include "tests/stress/resource_counts.hpp"
#include "tests/support/processes.hpp"
#include "tests/support/scratch.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

constexpr std::uint64_t most_test_memory = 64U << 20U;

class OneTest final : public TestList {
public:
  explicit OneTest(Command command) : tests_{{.name = "unruly", .command = std::move(command)}} {}

  const std::vector<Test>& tests() const override { return tests_; }
  std::vector<Path> required_files(std::size_t /*test*/) const override { return {}; }
  Outcome outcome(std::size_t /*test*/, const ProcessResult& result) const override {
    return result.succeeded() ? Outcome::passed : Outcome::failed;
  }
  Command driver_command(std::span<const std::size_t> /*tests*/) const override {
    return tests_.front().command;
  }
  std::optional<DriverReport> read_driver_run(const ProcessResult& /*result*/) const override { return {}; }

private:
  std::vector<Test> tests_;
};

SandboxSpec build_unruly(const Path& folder, const Path& signals) {
  const Path work = folder / "work";
  write_file(work / "tree/kept", "");
  fs::create_directories(signals);
  const RuntimeLibrary runtime(work);
  runtime.build({.compilations = {{.compiler = {.program = "gcc"}}}});
  must_run({"gcc", "-I.", repository_path("tests/stress/unruly.c"), runtime.shared, "-o", "tree/unruly"},
           work);
  return {.tree = work / "tree", .work_folder = work, .writable = {signals}, .probes = {2, 1}};
}

Baseline measured(SandboxPool& pool, const TestList& list) {
  Observer nobody;
  return measure_whole_tests(pool, list, {}, nobody);
}

/// A supervisor's children are its fork server, and orphans that have left its session.
void kill_part_of(pid_t supervisor, bool at_server) {
  std::vector<pid_t> victims = at_server ? children_of(supervisor) : std::vector{supervisor};
  std::erase_if(victims, [&](pid_t victim) { return getsid(victim) != getsid(supervisor); });
  ASSERT_FALSE(victims.empty());
  EXPECT_EQ(kill(victims.front(), SIGKILL), 0);
}

} // namespace

StressFixture::StressFixture(const Path& folder)
    : signals_(folder / "signals"), pool_(build_unruly(folder, signals_), workers),
      list_(std::make_unique<OneTest>(
          Command{{pool_.tree() / "unruly", signals_}, pool_.tree(), {{"HOME", folder}}})),
      baseline_(measured(pool_, *list_)), runner_(pool_, *list_, baseline_), tester_(runner_) {}

void StressFixture::check(unsigned slot, const Scenario& scenario, Isolation lane) {
  const bool at_server = scenario.victim == Victim::idle_server || scenario.victim == Victim::busy_server;
  if (at_server) {
    lane = Isolation::fork;
    check(slot, {.action = "nothing"}, lane); // so that there is a server
  }
  Settings settings;
  settings.isolation = lane;
  settings.limits.timeout = scenario.timeout;
  settings.limits.max_memory = most_test_memory;
  const MutantJob job{.id = fmt::format("{}.{}", scenario.action, next_number_++),
                      .settings = JobSettings::of(settings),
                      .switched = SwitchSlots{.mutant = 1},
                      .choice = UnitChoice::of({0}, "all")};
  const JobResult result = scenario.victim == Victim::none ? tester_.by_switch(slot, job)
                                                           : test_with_kill(slot, job, scenario.victim);

  SCOPED_TRACE(fmt::format("{} with victim {} on worker {}, {}", job.id, static_cast<int>(scenario.victim),
                           slot, lane == Isolation::fork ? "forked" : "started anew"));
  EXPECT_EQ(name_of(result.verdict()), name_of(scenario.verdict)) << result.outcome.reason();
  EXPECT_THAT(result.outcome.reason(), testing::HasSubstr(scenario.reason));
  // Without overlays, what it leaves in the home folder takes stand-ins, and so a new process.
  const bool has_stand_ins = pool_.shares_tree() && job.id.starts_with("litter");
  if (!at_server && !has_stand_ins) {
    EXPECT_EQ(name_of(result.outcome.lane), lane == Isolation::fork ? "fork" : "exec");
  }
  if (scenario.verdict != Verdict::survived) {
    EXPECT_THAT(result.log.substr(0, 1000), testing::HasSubstr("\nI am " + job.id + "\n"));
  }
  EXPECT_LE(result.log.size(), settings.limits.max_log_bytes);
}

JobResult StressFixture::test_with_kill(unsigned slot, const MutantJob& job, Victim victim) {
  const pid_t supervisor = supervisor_of(pool_, slot);
  if (victim == Victim::idle_server || victim == Victim::idle_supervisor) {
    kill_part_of(supervisor, victim == Victim::idle_server);
    return tester_.by_switch(slot, job);
  }
  const std::jthread killer([&] {
    ASSERT_TRUE(eventually([&] { return fs::exists(signals_ / job.id); }));
    kill_part_of(supervisor, victim == Victim::busy_server);
  });
  return tester_.by_switch(slot, job);
}

} // namespace cmutate::test
