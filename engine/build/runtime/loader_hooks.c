/* What the shared runtime learns through the dynamic loader. */
#define _GNU_SOURCE
#include "probe_layout.h"

#include <dlfcn.h>
#include <time.h>

extern volatile struct cmutate_probe_memory* cmutate_probe_memory;
void cmutate_find_probe_memory(char** environment);
/* The loader's pointer to the count of the program's arguments. */
extern long* __libc_stack_end; /* NOLINT(bugprone-reserved-identifier) */

static void nothing(void) {}

/* The loader runs this resolver before it relocates the libraries that use the runtime, and so before their
   own resolvers. `environ` is not set yet. */
__attribute__((used)) static void (*resolve_early_start(void))(void) {
  cmutate_find_probe_memory((char**)(__libc_stack_end + __libc_stack_end[0] + 2));
  return nothing;
}

static void early_start(void) __attribute__((ifunc("resolve_early_start")));
__attribute__((used)) static void (*const reference_to_early_start)(void) = early_start;

/* Runs within one second get the same seed from this clock, and so seem steadier than they are. */
time_t
time(time_t* result) { /* NOLINT(readability-inconsistent-declaration-parameter-name): libc's is reserved */
  static time_t (*next)(time_t*);
  if (next == NULL) next = (time_t (*)(time_t*))dlsym(RTLD_NEXT, "time");
  cmutate_probe_memory->read_clock = 1;
  return next(result);
}
