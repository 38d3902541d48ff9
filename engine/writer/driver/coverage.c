/* What `-fsanitize-coverage=trace-pc,trace-cmp` calls, in GCC and Clang alike. libFuzzer runs in another
   process, where no crash can reach it, so this only records. */
#include "driver.h"

#include <stddef.h>

#define HERE ((uintptr_t)__builtin_return_address(0))

static uint8_t* feature_at(struct cmutate_exchange* exchange, uintptr_t place) {
  return &exchange->features[((uint32_t)place * 0x9E3779B1U) >> 16U];
}

static struct cmutate_comparison* next_comparison(struct cmutate_exchange* exchange) {
  struct cmutate_comparison* entry =
      &exchange->comparisons[exchange->comparison_count++ % CMUTATE_MOST_COMPARISONS];
  entry->sizes[0] = entry->sizes[1] = 0;
  return entry;
}

static void compared(uintptr_t place, int64_t left, int64_t right) {
  struct cmutate_exchange* exchange = cmutate_running;
  if (!exchange || exchange->mutant != CMUTATE_PROBED_ORIGINAL) return;
  uint8_t* outcome = feature_at(exchange, place + (left == right ? 1 : 2) + (left < right));
  /* A loop would soon push all other comparisons out of the record. */
  if (exchange->records_comparisons && left != right && *outcome < 4) {
    struct cmutate_comparison* entry = next_comparison(exchange);
    entry->numbers[0] = left;
    entry->numbers[1] = right;
    ++*outcome;
  }
  if (*outcome == 0) *outcome = 1;
}

static void compared_words(const char* left, const char* right, size_t most, int end_at_zero, int result) {
  struct cmutate_exchange* exchange = cmutate_running;
  if (!exchange || !exchange->records_comparisons || result == 0) return;
  struct cmutate_comparison* entry = next_comparison(exchange);
  const char* words[] = {left, right};
  for (int side = 0; side < 2; ++side)
    for (size_t at = 0; at < most && at < CMUTATE_WORD_BYTES && (words[side][at] != 0 || !end_at_zero); ++at)
      entry->words[side][entry->sizes[side]++] = words[side][at];
}

static int64_t whole(double real) {
  return real > -1e18 && real < 1e18 ? (int64_t)real : 0;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses): the sanitizers' names */
void __sanitizer_cov_trace_pc(void) {
  struct cmutate_exchange* exchange = cmutate_running;
  if (!exchange) return;
  if (++exchange->steps > exchange->most_steps) cmutate_end_scenario(CMUTATE_HUNG, "runs too long");
  if (exchange->mutant != CMUTATE_PROBED_ORIGINAL) return;
  uint8_t* count = feature_at(exchange, HERE);
  if (*count < 2) ++*count;
}

#define ON_COMPARISON(bytes, type)                                                                           \
  void __sanitizer_cov_trace_cmp##bytes(type left, type right) {                                             \
    compared(HERE, left, right);                                                                             \
  }                                                                                                          \
  void __sanitizer_cov_trace_const_cmp##bytes(type left, type right) {                                       \
    compared(HERE, left, right);                                                                             \
  }
ON_COMPARISON(1, uint8_t)
ON_COMPARISON(2, uint16_t)
ON_COMPARISON(4, int32_t)
ON_COMPARISON(8, int64_t)

void __sanitizer_cov_trace_cmpf(float left, float right) {
  compared(HERE, whole(left), whole(right));
}

void __sanitizer_cov_trace_cmpd(double left, double right) {
  compared(HERE, whole(left), whole(right));
}

/* `cases` holds their number, their width, and then each. */
void __sanitizer_cov_trace_switch(uint64_t value, const uint64_t* cases) {
  static unsigned turn;
  if (!cmutate_running || !cmutate_running->records_comparisons || cases[0] == 0) return;
  for (int picked = 0; picked < 3; ++picked)
    compared(HERE, (int64_t)value, (int64_t)cases[2 + (turn++ % cases[0])]);
}

void __sanitizer_weak_hook_memcmp(void* place, const void* left, const void* right, size_t size, int result) {
  (void)place;
  compared_words(left, right, size, 0, result);
}

void __sanitizer_weak_hook_strncmp(void* place, const char* left, const char* right, size_t size,
                                   int result) {
  (void)place;
  compared_words(left, right, size, 1, result);
}

void __sanitizer_weak_hook_strcmp(void* place, const char* left, const char* right, int result) {
  __sanitizer_weak_hook_strncmp(place, left, right, CMUTATE_WORD_BYTES, result);
}
/* NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses) */
