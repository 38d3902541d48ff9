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
/* A test must give the same result anywhere and at any time. */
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
OUTSIDE(fopen) OUTSIDE(fopen64) OUTSIDE(freopen) OUTSIDE(open) OUTSIDE(open64) OUTSIDE(openat) OUTSIDE(creat)
OUTSIDE(opendir) OUTSIDE(stat) OUTSIDE(access) OUTSIDE(remove) OUTSIDE(unlink) OUTSIDE(rename) OUTSIDE(mkdir)
OUTSIDE(rmdir) OUTSIDE(chdir) OUTSIDE(tmpfile) OUTSIDE(mkstemp) OUTSIDE(dup2) OUTSIDE(ioctl) OUTSIDE(getcwd)
OUTSIDE(read) OUTSIDE(write) OUTSIDE(close) OUTSIDE(socket) OUTSIDE(getaddrinfo) OUTSIDE(gethostname)
OUTSIDE(system) OUTSIDE(popen) OUTSIDE(posix_spawn) OUTSIDE(fork) OUTSIDE(kill) OUTSIDE(exit) OUTSIDE(getpid)
OUTSIDE(getuid) OUTSIDE(getenv) OUTSIDE(setenv) OUTSIDE(setlocale) OUTSIDE(pthread_create)
OUTSIDE(time) OUTSIDE(clock) OUTSIDE(clock_gettime) OUTSIDE(gettimeofday) OUTSIDE(timespec_get)
OUTSIDE(localtime) OUTSIDE(localtime_r) OUTSIDE(mktime) OUTSIDE(sleep) OUTSIDE(usleep) OUTSIDE(nanosleep)
OUTSIDE(rand) OUTSIDE(random) OUTSIDE(getrandom) OUTSIDE(getentropy)
/* libstdc++'s clocks, random device, threads and file streams. */
OUTSIDE(_ZNSt6chrono3_V212system_clock3nowEv) OUTSIDE(_ZNSt6chrono3_V212steady_clock3nowEv)
OUTSIDE(_ZNSt13random_device9_M_getvalEv)
OUTSIDE(_ZNSt6thread15_M_start_threadESt10unique_ptrINS_6_StateESt14default_deleteIS1_EEPFvvE)
OUTSIDE(_ZNSt13basic_filebufIcSt11char_traitsIcEE4openEPKcSt13_Ios_Openmode)
OUTSIDE(_ZNSt14basic_ifstreamIcSt11char_traitsIcEEC1EPKcSt13_Ios_Openmode)
OUTSIDE(_ZNSt14basic_ofstreamIcSt11char_traitsIcEEC1EPKcSt13_Ios_Openmode)
OUTSIDE(_ZNSt14basic_ifstreamIcSt11char_traitsIcEEC1ERKNSt7__cxx1112basic_stringIcS1_SaIcEEESt13_Ios_Openmode)
OUTSIDE(_ZNSt14basic_ofstreamIcSt11char_traitsIcEEC1ERKNSt7__cxx1112basic_stringIcS1_SaIcEEESt13_Ios_Openmode)
    /* clang-format on */
    /* NOLINTEND(bugprone-reserved-identifier) */
