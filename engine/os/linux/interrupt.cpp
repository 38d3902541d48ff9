#include "engine/os/linux/interrupt.hpp"

#include "engine/support/descriptor.hpp"

#include <atomic>
#include <sys/eventfd.h>
#include <sys/time.h>

namespace cmutate {
namespace {

std::atomic<int> caught_signal = 0;
std::atomic<int> wake_up = -1;

void on_interrupt(int signal) {
  caught_signal = signal;
  eventfd_write(wake_up, 1);
}

/// Leaves a signal from the user in place.
void on_deadline(int signal) {
  if (int none = 0; caught_signal.compare_exchange_strong(none, signal)) eventfd_write(wake_up, 1);
}

/// 0 stops the timer.
void set_timer(std::chrono::microseconds delay) {
  const itimerval timer = {.it_value = {delay.count() / std::micro::den, delay.count() % std::micro::den}};
  setitimer(ITIMER_REAL, &timer, nullptr);
}

} // namespace

void catch_interrupts() {
  if (wake_up < 0) wake_up = checked(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK), "cannot watch for Ctrl-C");
  struct sigaction action = {};
  action.sa_handler = on_interrupt;
  action.sa_flags = SA_RESTART | SA_RESETHAND;
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
  struct sigaction hang_up = {};
  sigaction(SIGHUP, nullptr, &hang_up);
  if (hang_up.sa_handler != SIG_IGN) sigaction(SIGHUP, &action, nullptr); // `nohup` is to be obeyed
}

void check_interrupt() {
  const int signal = caught_signal;
  if (signal == SIGALRM) throw OutOfTime();
  if (signal != 0) throw Interrupted(signal);
}

void Deadline::set(std::chrono::steady_clock::time_point time) {
  using namespace std::chrono;
  is_set_ = true;
  struct sigaction action = {};
  action.sa_handler = on_deadline;
  action.sa_flags = SA_RESTART;
  sigaction(SIGALRM, &action, nullptr);
  set_timer(std::max(1us, duration_cast<microseconds>(time - steady_clock::now())));
}

Deadline::~Deadline() {
  if (!is_set_) return;
  set_timer({});
  eventfd_t count = 0;
  if (int passed = SIGALRM; caught_signal.compare_exchange_strong(passed, 0)) eventfd_read(wake_up, &count);
}

DeferredInterrupt::DeferredInterrupt() : signal_(caught_signal.exchange(0)) {
  if (eventfd_t count = 0; signal_ != 0) eventfd_read(wake_up, &count);
}

DeferredInterrupt::~DeferredInterrupt() {
  if (signal_ != 0) on_interrupt(signal_);
}

IgnoredInterrupts::IgnoredInterrupts() {
  struct sigaction ignore = {};
  ignore.sa_handler = SIG_IGN;
  sigaction(SIGINT, &ignore, &before_);
}

IgnoredInterrupts::~IgnoredInterrupts() {
  sigaction(SIGINT, &before_, nullptr);
}

int interrupt_descriptor() {
  return wake_up;
}

} // namespace cmutate
