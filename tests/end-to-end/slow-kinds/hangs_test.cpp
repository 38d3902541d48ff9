// Hangs that are proved, and so need no wait.
#include "tests/end-to-end/support/tiny_project.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::HasSubstr;

/// Each mutant makes its loop turn far more often than its budget allows.
TEST(EndlessLoop, IsProvedOnlyIfNothingInItsProcessChanges) {
  const TinyProject project;
  project.add_code(R"(#include <signal.h>
#include <stdlib.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>
static volatile int is_rung;
static void ring(int unused) { is_rung = 1; }
void cycles(int n) { for (int phase = 0; !(n + n); phase = !phase) free(malloc(8)); }
void counts(int n) { for (long* left = calloc(1, 8); !(n + n) && ++*left < 900000;) {} }
void waits_for_signal(int n) {
  signal(SIGALRM, ring);
  ualarm(60000, 0);
  while (!(n + n) && !is_rung) {}
}
void waits_for_timer(int n) {
  timer_t timer;
  signal(SIGINT, ring);
  timer_create(CLOCK_MONOTONIC, &(struct sigevent){.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGINT}, &timer);
  timer_settime(timer, 0, &(struct itimerspec){.it_value.tv_nsec = 60000000}, 0);
  while (!(n + n) && !is_rung) {}
}
void waits_for_clock(int n) { for (const time_t start = time(0); !(n + n) && time(0) == start;) {} })");
  const Words functions = {"cycles", "counts", "waits_for_signal", "waits_for_timer", "waits_for_clock"};
  for (const std::string& name : functions)
    project.add_test(name, fmt::format("void {0}(int);\nint main(void) {{ {0}(1); }}", name));
  project.configure();
  const Results results = mutate(project, functions);
  for (const MutantResult& mutant : all_mutants(results))
    EXPECT_EQ(mutant.status.reason.find("repeats its state") != std::string::npos,
              mutant.function == "cycles")
        << mutant.function;
  const Verdicts verdicts = verdicts_by_function(results);
  EXPECT_EQ(verdicts.at("cycles"), "timeout");
  EXPECT_EQ(verdicts.at("counts"), "survived");
  EXPECT_EQ(verdicts.at("waits_for_signal"), "survived");
  EXPECT_EQ(verdicts.at("waits_for_timer"), "survived");
}

/// The first mutant leaves a semaphore at 0 for good. The others do so until a sleeper or a timer posts it.
TEST(Deadlock, IsATimeoutWithNoWaitUnlessSomethingCanStillWakeAThread) {
  const TinyProject project("find_package(Threads)\ntarget_link_libraries(calc Threads::Threads)");
  project.add_code(R"(int for_good(int n) { return n + n; }
int until_sleeper(int n) { return n + n; }
int until_timer(int n) { return n + n; })");
  project.add_test("waits", R"(#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <sys/time.h>
int for_good(int), until_sleeper(int), until_timer(int);
static sem_t ready;
static void* wait_for_it(void* unused) { while (sem_wait(&ready)) {} return unused; }
static void* post_later(void* unused) { usleep(400000); sem_post(&ready); return unused; }
static void post(int unused) { sem_post(&ready); }
int main(void) {
  pthread_t thread;
  sem_init(&ready, 0, for_good(1) / 2);
  pthread_create(&thread, 0, wait_for_it, 0);
  pthread_join(thread, 0);
  if (!until_sleeper(1)) { pthread_create(&thread, 0, post_later, 0); wait_for_it(0); }
  if (!until_timer(1)) { signal(SIGALRM, post); ualarm(400000, 0); wait_for_it(0); }
})");
  project.configure();
  const Words scope = {"for_good", "until_sleeper", "until_timer"};
  const Results results = mutate(project, scope);
  EXPECT_EQ(verdicts_by_function(results),
            (Verdicts{{"for_good", "timeout"}, {"until_sleeper", "survived"}, {"until_timer", "survived"}}));
  EXPECT_THAT(mutants_in(results, "for_good").at(0).status.reason, HasSubstr("deadlock"));
  EXPECT_TRUE(mutants_in(mutate(project, scope), "for_good").at(0).status.from_cache);
}

} // namespace
} // namespace cmutate::test
