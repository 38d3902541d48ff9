/* What mutated code uses of the runtime. It is part of the prelude of the user's files, so it includes no
   header and is valid in every version of C and C++. */
#ifndef CMUTATE_PROBES_H
#define CMUTATE_PROBES_H

#ifdef __cplusplus
#define CMUTATE_IMPORT extern "C" __attribute__((__visibility__("default")))
#else
#define CMUTATE_IMPORT extern __attribute__((__visibility__("default")))
#endif

/* One byte for each mutant, and for each gate to the mutated copy of a function's body. Where it is 0, the
   original code runs. With a mutant on, its byte and its gate's are set. While tests are mapped, all are. */
CMUTATE_IMPORT volatile unsigned char* cmutate_switches;

/* To be asked when a mutant's byte is set: whether it is the one that is on. Records that it was reached, and
   may have made a difference. */
CMUTATE_IMPORT int cmutate_hit(unsigned) __attribute__((__nothrow__));

/* The same, where the caller can work out, free of side effects, whether the edit would change anything here.
 */
CMUTATE_IMPORT int cmutate_hit_if(unsigned, int) __attribute__((__nothrow__));

/* The mutant that is on would not compile in this instantiation of a template. */
CMUTATE_IMPORT void cmutate_misfit(void) __attribute__((__nothrow__, __noreturn__));

/* One counter for each loop and function, to be counted down on each iteration and entry. Whoever takes one
   below zero calls cmutate_spent, which ends a run that hangs, and otherwise returns 0. */
CMUTATE_IMPORT volatile long* cmutate_fuel;
CMUTATE_IMPORT int cmutate_spent(unsigned) __attribute__((__nothrow__));

#endif
