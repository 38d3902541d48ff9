#include "tests/stress/rig.hpp"

#include "engine/baseline/whole_tests.hpp"
#include "engine/build/runtime/runtime_library.hpp"
#include "engine/os/linux/process_tree.hpp"
#include "tests/stress/census.hpp"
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
void strike(pid_t supervisor, bool at_server) {
  std::vector<pid_t> victims = at_server ? children_of(supervisor) : std::vector{supervisor};
  std::erase_if(victims, [&](pid_t victim) { return getsid(victim) != getsid(supervisor); });
  ASSERT_FALSE(victims.empty());
  EXPECT_EQ(kill(victims.front(), SIGKILL), 0);
}

} // namespace

StressRig::StressRig(const Path& folder)
    : signals_(folder / "signals"), pool_(build_unruly(folder, signals_), workers),
      list_(std::make_unique<OneTest>(
          Command{{pool_.tree() / "unruly", signals_}, pool_.tree(), {{"HOME", folder}}})),
      baseline_(measured(pool_, *list_)), tester_(pool_, *list_, baseline_) {}

void StressRig::check(unsigned slot, const Mischief& mischief, Isolation lane) {
  const bool at_server = mischief.blow == Blow::idle_server || mischief.blow == Blow::busy_server;
  if (at_server) {
    lane = Isolation::fork;
    check(slot, {.deed = "nothing"}, lane); // so that there is a server
  }
  const Mutant mutant{.id = fmt::format("{}.{}", mischief.deed, next_number_++)};
  Settings settings;
  settings.isolation = lane;
  settings.limits.timeout = mischief.timeout;
  settings.limits.max_memory = most_test_memory;
  const MutantJob job{.mutant = &mutant,
                      .settings = &settings,
                      .switched = SwitchSlots{.mutant = 1},
                      .choice = UnitChoice::of({0}, "all")};
  const JobResult job_result =
      mischief.blow == Blow::none ? tester_.by_switch(slot, job) : test_under_blow(slot, job, mischief.blow);

  SCOPED_TRACE(fmt::format("{} with blow {} on worker {}, {}", mutant.id, static_cast<int>(mischief.blow),
                           slot, lane == Isolation::fork ? "forked" : "started anew"));
  EXPECT_EQ(name_of(job_result.status.verdict), name_of(mischief.verdict)) << job_result.status.reason;
  EXPECT_THAT(job_result.status.reason, testing::HasSubstr(mischief.reason));
  // Without overlays, what it leaves in the home folder takes stand-ins, and so a new process.
  const bool has_stand_ins = pool_.shares_tree() && mutant.id.starts_with("litter");
  if (!at_server && !has_stand_ins) {
    EXPECT_EQ(name_of(job_result.status.lane), lane == Isolation::fork ? "fork" : "exec");
  }
  if (mischief.verdict != Verdict::survived) {
    EXPECT_THAT(job_result.log.substr(0, 1000), testing::HasSubstr("\nI am " + mutant.id + "\n"));
  }
  EXPECT_LE(job_result.log.size(), settings.limits.max_log_bytes);
}

JobResult StressRig::test_under_blow(unsigned slot, const MutantJob& job, Blow blow) {
  const pid_t supervisor = supervisor_of(pool_, slot);
  if (blow == Blow::idle_server || blow == Blow::idle_supervisor) {
    strike(supervisor, blow == Blow::idle_server);
    return tester_.by_switch(slot, job);
  }
  const std::jthread striker([&] {
    ASSERT_TRUE(eventually([&] { return fs::exists(signals_ / job.mutant->id); }));
    strike(supervisor, blow == Blow::busy_server);
  });
  return tester_.by_switch(slot, job);
}

} // namespace cmutate::test
