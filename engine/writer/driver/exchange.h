/* The memory that the search shares with a driver. For each byte that the search sends, the driver runs the
   scenario that it finds here, and answers with one byte. */
#ifndef CMUTATE_EXCHANGE_H
#define CMUTATE_EXCHANGE_H

#include <stdint.h>

enum { CMUTATE_EXCHANGE_FD = 20, CMUTATE_REQUEST_FD = 21, CMUTATE_REPLY_FD = 22 };
enum { CMUTATE_RUN = 'r', CMUTATE_RESTART = 'x', CMUTATE_DONE = 'd', CMUTATE_RESTARTED = 'n' };

enum {
  CMUTATE_MOST_CALLS = 32,
  CMUTATE_MOST_VALUES = 1024,
  CMUTATE_POOL_BYTES = 16384,
  CMUTATE_LOG_BYTES = 32768,
  CMUTATE_FEATURES = 65536,
  CMUTATE_MOST_HITS = 8192,
  /* Higher slots share the entries of lower ones, which only makes a search less exact. */
  CMUTATE_SLOTS = 65536,
  CMUTATE_MOST_COMPARISONS = 1024,
  CMUTATE_WORD_BYTES = 24
};

/* In place of a mutant's slot: the original code, with and without a record of the switches that it passes.
 */
enum { CMUTATE_PROBED_ORIGINAL = 0, CMUTATE_PLAIN_ORIGINAL = 0x7fffffff };
/* In the same place: all the mutants that `is_on` marks. */
enum { CMUTATE_SEVERAL = 0x7ffffffe };

enum {
  /* The process ended in a way that it could not record. */
  CMUTATE_DIED,
  CMUTATE_FINISHED,
  CMUTATE_LEAKED,
  /* A call was to get an object that is null or freed, or took more than a test should. */
  CMUTATE_UNFIT,
  /* A call used a file, the clock, another process or the like. */
  CMUTATE_WENT_OUTSIDE,
  CMUTATE_HUNG,
  CMUTATE_ABORTED,
  CMUTATE_USED_NULL,
  /* A sanitizer's finding, or a crash that a build without sanitizers may not have. */
  CMUTATE_MISBEHAVED
};

enum { CMUTATE_CALLING, CMUTATE_OBSERVING, CMUTATE_RELEASING };
enum { CMUTATE_SAW_NUMBER, CMUTATE_SAW_REAL, CMUTATE_SAW_TEXT, CMUTATE_SAW_NULL, CMUTATE_SAW_ITEMS };

struct cmutate_sent_value {
  int64_t number;
  double real;
  /* Its text is `bytes` of the pool. */
  uint32_t offset;
  uint32_t bytes;
  /* The length of the text, or the number of items. */
  uint32_t size;
  uint32_t first_item;
  int32_t variable;
  /* An index into cmutate_conversions, or -1. */
  int32_t conversion;
  uint32_t is_null;
};

struct cmutate_sent_call {
  uint32_t function;
  uint32_t first_value;
  uint32_t value_count;
};

/* In the log, `size` bytes follow it. After CMUTATE_SAW_ITEMS, further records of that source are its items.
 */
struct cmutate_log_record {
  int16_t call;
  int16_t source;
  uint16_t kind;
  uint16_t size;
};

struct cmutate_switch_hit {
  uint32_t slot;
  uint16_t call;
  /* Whether the edit may have made a difference. */
  uint16_t infects;
};

/* Of two numbers, or of two words if `sizes` are not both 0. */
struct cmutate_comparison {
  int64_t numbers[2];
  uint8_t sizes[2];
  char words[2][CMUTATE_WORD_BYTES];
};

struct cmutate_exchange {
  uint32_t mutant;
  uint8_t is_on[CMUTATE_SLOTS];
  /* What fresh memory is filled with. It also moves the heap. */
  uint32_t noise;
  uint32_t records_comparisons;
  uint32_t most_steps;
  uint32_t call_count;
  struct cmutate_sent_call calls[CMUTATE_MOST_CALLS];
  struct cmutate_sent_value values[CMUTATE_MOST_VALUES];
  char pool[CMUTATE_POOL_BYTES];

  /* The rest is written by the driver. */
  uint32_t ending;
  uint32_t phase;
  uint32_t call;
  uint32_t steps;
  char failure[64];
  /* The calls whose results the original has freed. A mutant is given them, since a test would free the same.
   */
  uint32_t release_count;
  uint32_t releases[CMUTATE_MOST_CALLS];
  /* A bit for each call that has returned an object which an earlier one had. */
  uint32_t aliases;
  uint32_t log_size;
  char log[CMUTATE_LOG_BYTES];
  uint32_t hit_count;
  struct cmutate_switch_hit hits[CMUTATE_MOST_HITS];
  uint32_t comparison_count;
  struct cmutate_comparison comparisons[CMUTATE_MOST_COMPARISONS];
  /* How often each block ran, and how each comparison came out. */
  uint8_t features[CMUTATE_FEATURES];
};

#endif
