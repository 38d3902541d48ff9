/* Stands in for a program of the single build. Each pair of arguments is an action and a number, mostly that
   of a switch. It fails if a switch that it comes to is on. */
#include "probes.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define ON(slot) (cmutate_switches[slot] && cmutate_hit(slot))
#define TURN(counter) (void)(--cmutate_counters[counter] < 0 && cmutate_spent(counter))

static pid_t loading_process;

__attribute__((constructor)) static void before_main(void) {
  loading_process = getpid();
  const char* slot = getenv("EARLY");
  if (slot != NULL && ON(atoi(slot))) exit(1);
}

int main(int count, char** words) {
  TURN(0);
  for (int at = 1; at + 1 < count; at += 2) {
    const char* action = words[at];
    const unsigned number = (unsigned)atoi(words[at + 1]);
    if (strcmp(action, "check") == 0 && ON(number)) return 1;
    if (strcmp(action, "miss") == 0) (void)ON(number);
    if (strcmp(action, "same") == 0) (void)(cmutate_switches[number] && cmutate_hit_if(number, 0));
    if (strcmp(action, "misfit") == 0 && ON(number)) cmutate_misfit();
    while (strcmp(action, "spin") == 0 && ON(number)) TURN(1);
    for (unsigned turn = 0; strcmp(action, "turns") == 0 && turn < number; ++turn) TURN(1);
    if (strcmp(action, "expect") == 0 &&
        (getenv("NUMBER") == NULL || strcmp(getenv("NUMBER"), words[at + 1]) != 0))
      return 1;
    if (strcmp(action, "if-forked") == 0 && getpid() != loading_process) TURN(number);
  }
  return 0;
}
