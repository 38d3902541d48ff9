/* The functions at which a scenario ends. The linker is given `--wrap` for each name that the list has. */
#include "driver.h"

#include <stddef.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names */
/* All of them take their arguments in the registers for whole numbers. */
#define WRAP(name, ending)                                                                                   \
  long __real_##name(long, long, long, long, long, long) __attribute__((weak));                              \
  long __wrap_##name(long a, long b, long c, long d, long e, long f) {                                       \
    if (cmutate_running) cmutate_end_scenario(ending, #name);                                                \
    return __real_##name(a, b, c, d, e, f);                                                                  \
  }
/* A test must give the same result anywhere and at any time. These may get by without a trapped system call.
 */
#define OUTSIDE(name) WRAP(name, CMUTATE_WENT_OUTSIDE)
#define FAILS(name) WRAP(name, CMUTATE_ABORTED)
/* UBSan's handlers. A mutant goes on, as it would in a build without them. */
#define UNDEFINED(name)                                                                                      \
  void __wrap_##name(void) {                                                                                 \
    if (cmutate_running && !cmutate_is_mutated())                                                            \
      cmutate_end_scenario(CMUTATE_MISBEHAVED, "undefined behaviour");                                       \
  }
#define FATAL(name)                                                                                          \
  void __wrap_##name(void) {                                                                                 \
    cmutate_end_scenario(CMUTATE_MISBEHAVED, "undefined behaviour");                                         \
  }

/* AddressSanitizer's own report would end the process, and a new one costs as much as a hundred scenarios. */
#define BAD_ACCESS(name)                                                                                     \
  void __wrap_##name(uintptr_t address) {                                                                    \
    end_at_bad_access(address);                                                                              \
  }
#define FREES(name)                                                                                          \
  void __real_##name(void* block);                                                                           \
  void __wrap_##name(void* block) {                                                                          \
    if (cmutate_running && block && !__sanitizer_get_ownership(block))                                       \
      cmutate_end_scenario(CMUTATE_MISBEHAVED, "bad-free");                                                  \
    __real_##name(block);                                                                                    \
  }

#define ALLOCATES(name, size)                                                                                \
  void* __real_##name(size_t first, size_t second) __attribute__((weak));                                    \
  void* __wrap_##name(size_t first, size_t second) {                                                         \
    if (cmutate_running && (size) >= MOST_BYTES) cmutate_end_scenario(CMUTATE_UNFIT, "too much memory");     \
    return __real_##name(first, second);                                                                     \
  }

enum { MOST_BYTES = 500000 };

int __sanitizer_get_ownership(const volatile void* block);
void __asan_get_shadow_mapping(size_t* scale, size_t* offset);

static void end_at_bad_access(uintptr_t address) {
  enum { FREED = 0xFD };
  size_t scale = 0;
  size_t offset = 0;
  if (!cmutate_running) __builtin_trap();
  __asan_get_shadow_mapping(&scale, &offset);
  /* NOLINTNEXTLINE(performance-no-int-to-ptr): that is how the shadow is found */
  const uint8_t shadow = *(const uint8_t*)((address >> scale) + offset);
  cmutate_end_scenario(CMUTATE_MISBEHAVED, shadow == FREED ? "use-after-free" : "buffer-overflow");
}

/* The list. */
/* clang-format off */
FATAL(__ubsan_handle_builtin_unreachable) FATAL(__ubsan_handle_missing_return)
UNDEFINED(__ubsan_handle_type_mismatch_v1) UNDEFINED(__ubsan_handle_alignment_assumption)
UNDEFINED(__ubsan_handle_add_overflow) UNDEFINED(__ubsan_handle_sub_overflow) UNDEFINED(__ubsan_handle_mul_overflow)
UNDEFINED(__ubsan_handle_negate_overflow) UNDEFINED(__ubsan_handle_divrem_overflow)
UNDEFINED(__ubsan_handle_shift_out_of_bounds) UNDEFINED(__ubsan_handle_out_of_bounds)
UNDEFINED(__ubsan_handle_vla_bound_not_positive) UNDEFINED(__ubsan_handle_float_cast_overflow)
UNDEFINED(__ubsan_handle_load_invalid_value) UNDEFINED(__ubsan_handle_invalid_builtin)
UNDEFINED(__ubsan_handle_nonnull_arg) UNDEFINED(__ubsan_handle_nonnull_return_v1)
UNDEFINED(__ubsan_handle_pointer_overflow) UNDEFINED(__ubsan_handle_function_type_mismatch)
UNDEFINED(__ubsan_handle_function_type_mismatch_v1)
BAD_ACCESS(__asan_report_load1) BAD_ACCESS(__asan_report_load2) BAD_ACCESS(__asan_report_load4)
BAD_ACCESS(__asan_report_load8) BAD_ACCESS(__asan_report_load16) BAD_ACCESS(__asan_report_load_n)
BAD_ACCESS(__asan_report_store1) BAD_ACCESS(__asan_report_store2) BAD_ACCESS(__asan_report_store4)
BAD_ACCESS(__asan_report_store8) BAD_ACCESS(__asan_report_store16) BAD_ACCESS(__asan_report_store_n)
FREES(free) ALLOCATES(malloc, first) ALLOCATES(realloc, second) ALLOCATES(_Znwm, first) ALLOCATES(_Znam, first)
FAILS(__assert_fail) FAILS(abort)
OUTSIDE(read) OUTSIDE(write) OUTSIDE(exit) OUTSIDE(getpid) OUTSIDE(sysconf) OUTSIDE(getpagesize)
OUTSIDE(getenv) OUTSIDE(secure_getenv) OUTSIDE(setenv) OUTSIDE(putenv) OUTSIDE(setlocale) OUTSIDE(pthread_self)
OUTSIDE(time) OUTSIDE(clock) OUTSIDE(clock_gettime) OUTSIDE(gettimeofday) OUTSIDE(timespec_get) OUTSIDE(ftime)
OUTSIDE(rand) OUTSIDE(random) OUTSIDE(drand48) OUTSIDE(lrand48) OUTSIDE(mrand48) OUTSIDE(arc4random)
OUTSIDE(arc4random_buf) OUTSIDE(arc4random_uniform) OUTSIDE(getrandom) OUTSIDE(sched_getcpu)
/* The clocks of libstdc++ and libc++, and the former's random device. */
OUTSIDE(_ZNSt6chrono3_V212system_clock3nowEv) OUTSIDE(_ZNSt6chrono3_V212steady_clock3nowEv)
OUTSIDE(_ZNSt3__16chrono12system_clock3nowEv) OUTSIDE(_ZNSt3__16chrono12steady_clock3nowEv)
OUTSIDE(_ZNSt13random_device9_M_getvalEv)
    /* clang-format on */
    /* NOLINTEND(bugprone-reserved-identifier) */
