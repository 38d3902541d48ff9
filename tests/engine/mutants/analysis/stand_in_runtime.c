/* The least that a rewritten file needs to run. The environment names the mutant, or asks for a map. */
#include "../../../../engine/build/runtime/no_tracing.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { slots = 4096, most_turns = 20000, most_notes = 600 };

static unsigned char switches[slots];
static cmutate_integer budget_left[slots];
static long active = -1;
volatile unsigned char* cmutate_switches = switches;
volatile cmutate_integer* cmutate_counters = budget_left;
int argument;
int cmutate_is_tracing;

void run(void);

static void end_with(const char* word) {
  printf("%s", word);
  fflush(stdout);
  _exit(0);
}

static void on_signal(int number) {
  end_with(number == SIGALRM ? "stuck" : "crash");
}

static long number_in(const char* variable, long otherwise) {
  const char* value = getenv(variable);
  return value ? strtol(value, NULL, 10) : otherwise;
}

__attribute__((constructor(101))) static void start(void) {
  const int fatal[] = {SIGSEGV, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGALRM};
  for (size_t index = 0; index < sizeof fatal / sizeof *fatal; ++index) signal(fatal[index], on_signal);
  alarm(10);
  for (int index = 0; index < slots; ++index) budget_left[index] = most_turns;
  argument = (int)number_in("ARGUMENT", 0);
  active = number_in("MUTANT", -1);
  if (active >= 0) switches[active] = switches[number_in("GATE", active)] = 1;
  if (getenv("MAP")) memset(switches, 1, sizeof switches);
}

int cmutate_hit(unsigned slot) {
  if (active < 0) printf("<%u>", slot);
  return slot == active;
}

int cmutate_hit_if(unsigned slot, int differs) {
  return differs ? cmutate_hit(slot) : slot == active;
}

void cmutate_misfit(void) {
  end_with("misfit");
}

int cmutate_spent(unsigned counter) {
  (void)counter;
  end_with("hang");
  return 0;
}

int cmutate_on(unsigned slot) {
  return cmutate_switches[slot] && cmutate_hit(slot);
}

int cmutate_choose(unsigned slot, int mutated, int original) {
  return cmutate_switches[slot] && cmutate_hit_if(slot, !cmutate_switches[0] || mutated != original)
             ? mutated
             : original;
}

int cmutate_enter(unsigned gate, unsigned counter) {
  (void)gate;
  return --cmutate_counters[counter] < 0 && cmutate_spent(counter);
}

/* A loop that takes notes ends here, also after a real edit. */
void note(long value) {
  static int notes;
  if (++notes > most_notes) end_with("hang");
  printf("%ld ", value);
}

int main(void) {
  run();
  return 0;
}
