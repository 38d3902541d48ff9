/* Runs no constructors, and clears RAM with code that is itself mutated. */
#include <stdlib.h>

extern char data_start[], data_end[], data_in_flash[], bss_start[], bss_end[], stack_top[];
void initialise_monitor_handles(void);
void tick(void);
int main(void);

static void reset(void) {
  const char* from = data_in_flash;
  for (char* to = data_start; to < data_end; to = to + 1) *to = *from++;
  for (char* to = bss_start; to < bss_end; ++to) *to = 0;
  initialise_monitor_handles();
  _Exit(main());
}

static void fault(void) {
  for (;;) {
  }
}

__attribute__((section(".vectors"), used)) static void (*const vectors[16])(void) = {
    (void (*)(void))stack_top, reset, fault, fault, [15] = tick};
