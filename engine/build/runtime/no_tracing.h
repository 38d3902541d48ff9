/* The end of runtime.c. A static program is never traced, but the functions must exist. In the shared
   runtime, tracing.c replaces them. */
#include "probes.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters) */

__attribute__((weak)) int cmutate_trace_truth(unsigned slot, int truth) {
  return truth;
}

__attribute__((weak)) int cmutate_trace_integers(unsigned slot, int kind, cmutate_integer left,
                                                 cmutate_integer right) {
  return 0;
}

__attribute__((weak)) int cmutate_trace_reals(unsigned slot, double left, double right) {
  return 0;
}

__attribute__((weak)) int cmutate_trace_integer_result(unsigned gate, unsigned slot, int kind,
                                                       cmutate_integer value, const void* caller) {
  return 0;
}

__attribute__((weak)) int cmutate_trace_real_result(unsigned gate, unsigned slot, double value,
                                                    const void* caller) {
  return 0;
}

__attribute__((weak)) int cmutate_trace_text_result(unsigned gate, unsigned slot, const char* text, long size,
                                                    const void* caller) {
  return 0;
}

/* NOLINTEND(misc-unused-parameters) */
