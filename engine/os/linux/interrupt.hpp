#pragma once

namespace cmutate {

/// From now on SIGINT, SIGTERM and SIGHUP make every wait for a child throw `Interrupted`, so that the run
/// can end its children and save what it has. The same signal a second time ends the process at once.
void catch_interrupts();

/// Throws `Interrupted` if one of those signals has come.
void check_interrupt();

/// While this lives, an interrupt that has come is not acted on, so that a little more can be run.
class InterruptPutOff {
public:
  InterruptPutOff();
  ~InterruptPutOff();
  InterruptPutOff(const InterruptPutOff&) = delete;
  InterruptPutOff& operator=(const InterruptPutOff&) = delete;

private:
  int signal_;
};

/// Becomes readable when one has come; -1 before `catch_interrupts`.
int interrupt_descriptor();

} // namespace cmutate
