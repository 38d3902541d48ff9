/* The runtime of the mutants' switches, for a process that tries one mutant after another. */
#include "driver.h"
#include "probes.h"

#include <string.h>

/* 1 once a switch is reached, and 2 once its edit may have made a difference. */
static unsigned char seen[CMUTATE_SLOTS];
static int has_seen_any;

void cmutate_reset_switches(void) {
  if (has_seen_any) memset(seen, 0, sizeof seen);
  has_seen_any = 0;
}

int cmutate_is_mutated(void) {
  return cmutate_running->mutant != CMUTATE_PROBED_ORIGINAL &&
         cmutate_running->mutant != CMUTATE_PLAIN_ORIGINAL;
}

/* Switch 0 says whether to evaluate the value probes. */
int cmutate_is_set(unsigned slot) {
  return cmutate_running && (slot != 0 || cmutate_running->mutant == CMUTATE_PROBED_ORIGINAL);
}

int cmutate_hit_if(unsigned slot, int differs) {
  struct cmutate_exchange* exchange = cmutate_running;
  if (!exchange || slot == 0) return 0;
  if (exchange->mutant == CMUTATE_SEVERAL) return exchange->is_on[slot % CMUTATE_SLOTS];
  if (exchange->mutant != CMUTATE_PROBED_ORIGINAL) return exchange->mutant == slot;
  const unsigned char level = differs ? 2 : 1;
  if (seen[slot % CMUTATE_SLOTS] >= level || exchange->hit_count >= CMUTATE_MOST_HITS) return 0;
  seen[slot % CMUTATE_SLOTS] = level;
  has_seen_any = 1;
  exchange->hits[exchange->hit_count++] =
      (struct cmutate_switch_hit){slot, (uint16_t)exchange->call, differs != 0};
  return 0;
}

int cmutate_hit(unsigned slot) {
  return cmutate_hit_if(slot, 1);
}

int cmutate_on(unsigned slot) {
  return cmutate_hit_if(slot, 1);
}

int cmutate_choose(unsigned slot, int mutated, int original) {
  return cmutate_hit_if(slot, mutated != original) ? mutated : original;
}

void cmutate_misfit(void) {
  cmutate_end_scenario(CMUTATE_UNFIT, "the edit does not compile");
}

/* Hangs are found by the count of blocks instead. */
int cmutate_count(unsigned counter) {
  (void)counter;
  return 0;
}

int cmutate_enter(unsigned gate, unsigned counter) {
  (void)gate;
  return cmutate_count(counter);
}
