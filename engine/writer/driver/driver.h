/* What the parts of the driver share. They are compiled by the project's compiler, without sanitizers. */
#ifndef CMUTATE_DRIVER_H
#define CMUTATE_DRIVER_H

#include "exchange.h"

/* Null except while a scenario runs. */
extern struct cmutate_exchange* volatile cmutate_running;

/* Leaves the scenario at once. */
__attribute__((noreturn)) void cmutate_end_scenario(int ending, const char* failure);

void cmutate_reset_switches(void);
/* Of the scenario that is running. */
int cmutate_is_mutated(void);

/* From now on, most raise SIGSYS. */
void cmutate_trap_system_calls(void);

void cmutate_watch_heap(void);
void cmutate_start_objects(void);
/* Null if that call made none, or it has been freed. */
void* cmutate_object_of(int call);
/* Frees what a test would have to. Returns whether anything is left. */
int cmutate_release_objects(void);
void cmutate_free_arguments(void);

#endif
