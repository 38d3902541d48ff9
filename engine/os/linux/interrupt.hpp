#pragma once

#include "engine/support/error.hpp"

#include <chrono>
#include <csignal>

namespace cmutate {

/// From now on SIGINT, SIGTERM and SIGHUP make every wait for a child throw `Interrupted`, so that the run
/// can end its children and save what it has. The same signal a second time ends the process at once.
void catch_interrupts();

/// Throws `Interrupted` if one of those signals has come.
void check_interrupt();

/// The interrupt that a `Deadline` makes.
struct OutOfTime : Interrupted {
  OutOfTime() : Interrupted(SIGTERM) {}
};

/// While this lives, all waits for children throw `OutOfTime` from the time that is set. There is one at a
/// time.
class Deadline {
public:
  Deadline() = default;
  ~Deadline();
  Deadline(const Deadline&) = delete;
  Deadline& operator=(const Deadline&) = delete;

  void set(std::chrono::steady_clock::time_point time);

private:
  bool is_set_ = false;
};

/// While this lives, an interrupt that has come is not acted on, so that a little more can be run.
class DeferredInterrupt {
public:
  DeferredInterrupt();
  ~DeferredInterrupt();
  DeferredInterrupt(const DeferredInterrupt&) = delete;
  DeferredInterrupt& operator=(const DeferredInterrupt&) = delete;

private:
  int signal_;
};

/// While this lives, CMutate ignores Ctrl-C, so that it reaches only a child such as a debugger.
class IgnoredInterrupts {
public:
  IgnoredInterrupts();
  ~IgnoredInterrupts();
  IgnoredInterrupts(const IgnoredInterrupts&) = delete;
  IgnoredInterrupts& operator=(const IgnoredInterrupts&) = delete;

private:
  struct sigaction before_ = {};
};

/// Becomes readable when an interrupt has come; -1 before `catch_interrupts`.
int interrupt_descriptor();

} // namespace cmutate
