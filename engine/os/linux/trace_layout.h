/* The file in which a traced run records values. It lies beside the probe memory. */
#ifndef CMUTATE_TRACE_LAYOUT_H
#define CMUTATE_TRACE_LAYOUT_H

#include <stdint.h>

#define CMUTATE_TRACE_SUFFIX ".trace"

enum { CMUTATE_MOST_DISTINCT = 4, CMUTATE_RETURN_BYTES = 1 << 22, CMUTATE_MOST_TEXT = 512 };

/* As `SeenValues`. A pair is the left and the right value. */
struct cmutate_seen_values {
  uint64_t digest;
  /* One more than CMUTATE_MOST_DISTINCT if there were further ones. */
  uint32_t distinct_count;
  /* A bit for each member of by_order that is set. */
  uint32_t orders;
  int64_t distinct[CMUTATE_MOST_DISTINCT][2];
  int64_t by_order[3][2];
  int64_t least[2];
  int64_t most[2];
};

/* As `TracedReturn`. Followed by the text, which is padded to a multiple of 8 bytes. */
struct cmutate_return {
  uint32_t function;
  uint32_t statement;
  uint32_t program;
  uint32_t text_bytes;
  uint64_t caller;
  int64_t value;
};

/* Followed by CMUTATE_RETURN_BYTES for returns, and then the seen values of each slot. */
struct cmutate_trace {
  uint64_t return_bytes;
  uint64_t heap_bytes;
};

/* Never 0. */
static inline uint32_t cmutate_program_id(const char* file_name) {
  uint32_t id = 0;
  for (; *file_name != '\0'; ++file_name) id = (id * 31) + (*file_name & 0xff);
  return id | 1;
}

#endif
