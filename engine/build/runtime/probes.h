/* What mutated code uses of the runtime. It is part of the prelude of the user's files, so it includes no
   header and is valid in every version of C and C++. */
#ifndef CMUTATE_PROBES_H
#define CMUTATE_PROBES_H

#ifdef __cplusplus
#define CMUTATE_IMPORT extern "C" __attribute__((__visibility__("default")))
#else
#define CMUTATE_IMPORT extern __attribute__((__visibility__("default")))
#endif

/* As wide in the tests as in CMutate, whatever machine they are built for. */
__extension__ typedef __INT64_TYPE__ cmutate_integer;

/* One byte for each mutant and each function. A run starts with them set, and the runtime clears each when it
   has no more to learn there. Where a byte is 0, the original code runs. */
CMUTATE_IMPORT volatile unsigned char* cmutate_switches;

/* Called when a mutant's byte is set. Returns whether that mutant is on, and records that it was reached and
   may have made a difference. */
CMUTATE_IMPORT int cmutate_hit(unsigned) __attribute__((__nothrow__));

/* Like cmutate_hit, for a caller that knows without side effects whether the edit would change anything. */
CMUTATE_IMPORT int cmutate_hit_if(unsigned, int) __attribute__((__nothrow__));

/* These look at the byte themselves. cmutate_choose returns the first value if the mutant is on, and else the
   second. */
CMUTATE_IMPORT int cmutate_is_set(unsigned) __attribute__((__nothrow__));
CMUTATE_IMPORT int cmutate_on(unsigned) __attribute__((__nothrow__));
CMUTATE_IMPORT int cmutate_choose(unsigned, int, int) __attribute__((__nothrow__));

/* Ends the run because the mutant that is on would not compile in this instantiation of a template. */
CMUTATE_IMPORT void cmutate_misfit(void) __attribute__((__nothrow__, __noreturn__));

/* Called on entry to a function whose byte is set. Counts down the function's counter, and leaves the byte
   set only while tests are mapped, or if the function contains the mutant that is on. Returns 0. */
CMUTATE_IMPORT int cmutate_enter(unsigned, unsigned) __attribute__((__nothrow__));

/* One counter for each loop and function. A loop counts its own down in each iteration, and below zero calls
   cmutate_spent, which ends a run that hangs, and otherwise returns 0. */
CMUTATE_IMPORT volatile cmutate_integer* cmutate_counters;
CMUTATE_IMPORT int cmutate_spent(unsigned) __attribute__((__nothrow__));
/* Counts down too. */
CMUTATE_IMPORT int cmutate_count(unsigned) __attribute__((__nothrow__));

/* True only in a run that explains a survivor: see tracing.c. cmutate_trace_truth may be called in any run,
   and returns its value. The others return 0. A result comes with the gate of its function, the slot of a
   mutant of its statement or 0, and the return address. A text's size is -1 if a 0 ends it. */
CMUTATE_IMPORT int cmutate_is_tracing;
#define CMUTATE_SIGNED 0
#define CMUTATE_UNSIGNED 1
#define CMUTATE_REAL 2
CMUTATE_IMPORT int cmutate_trace_truth(unsigned, int) __attribute__((__nothrow__));
CMUTATE_IMPORT int cmutate_trace_integers(unsigned, int, cmutate_integer, cmutate_integer)
    __attribute__((__nothrow__));
CMUTATE_IMPORT int cmutate_trace_reals(unsigned, double, double) __attribute__((__nothrow__));
CMUTATE_IMPORT int cmutate_trace_integer_result(unsigned, unsigned, int, cmutate_integer, const void*)
    __attribute__((__nothrow__));
CMUTATE_IMPORT int cmutate_trace_real_result(unsigned, unsigned, double, const void*)
    __attribute__((__nothrow__));
CMUTATE_IMPORT int cmutate_trace_text_result(unsigned, unsigned, const char*, long, const void*)
    __attribute__((__nothrow__));

/* For the code of tests: see test_probes.c. */
CMUTATE_IMPORT int cmutate_skips_case(const char*, const char*, int) __attribute__((__nothrow__));
CMUTATE_IMPORT int cmutate_check(unsigned) __attribute__((__nothrow__));
CMUTATE_IMPORT void cmutate_record_failure(unsigned) __attribute__((__nothrow__));

#endif
