/* Records values in the runs that explain a survivor. Only the shared runtime has this. Nothing here runs
   unless the probe memory asks for it, so it cannot change a verdict. */
#define _GNU_SOURCE
#include "probe_layout.h"
#include "probes.h"
#include "trace_layout.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <malloc.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
  table_size = 1 << 16,
  /* These bound the cost of a trace: the returns to one place, and the calls of one function. */
  most_returns = 12,
  most_calls = 2000,
  longest_digested_text = 1 << 16,
};

extern volatile struct cmutate_probe_memory* cmutate_probe_memory;
extern char cmutate_probe_memory_path[];
/* NOLINTBEGIN(bugprone-reserved-identifier): glibc's own allocator, which a test's stub does not replace */
void* __libc_malloc(size_t);
void __libc_free(void*);
/* NOLINTEND(bugprone-reserved-identifier) */

static struct cmutate_trace* trace;
static struct cmutate_seen_values* seen_values;
static struct {
  uint32_t id;
  uintptr_t load_offset;
  uintptr_t begin;
  uintptr_t end;
} program;

/* The loader lists the program first. */
static int note_program(struct dl_phdr_info* module, size_t size, void* unused) {
  (void)size;
  (void)unused;
  program.id = cmutate_program_id(program_invocation_short_name);
  program.load_offset = module->dlpi_addr;
  for (const ElfW(Phdr)* part = module->dlpi_phdr; part < module->dlpi_phdr + module->dlpi_phnum; ++part) {
    if (part->p_type != PT_LOAD || (part->p_flags & PF_X) == 0) continue;
    program.begin = module->dlpi_addr + part->p_vaddr;
    program.end = program.begin + part->p_memsz;
  }
  return 1;
}

__attribute__((visibility("hidden"))) void cmutate_start_tracing(void) {
  char path[PATH_MAX + sizeof CMUTATE_TRACE_SUFFIX];
  if (!cmutate_probe_memory->traces) return;
  snprintf(path, sizeof path, "%s" CMUTATE_TRACE_SUFFIX, cmutate_probe_memory_path);
  const int file = (int)syscall(SYS_openat, AT_FDCWD, path, O_RDWR | O_CLOEXEC);
  const size_t size = (size_t)syscall(SYS_lseek, file, 0, SEEK_END);
  char* const memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  syscall(SYS_close, file);
  if (memory == MAP_FAILED) return;
  trace = (struct cmutate_trace*)memory;
  seen_values = (struct cmutate_seen_values*)(memory + sizeof *trace + CMUTATE_RETURN_BYTES);
  dl_iterate_phdr(note_program, NULL);
  cmutate_is_tracing = 1;
}

/* Freed blocks in glibc's thread cache count as used. Filling that cache makes their size a constant. */
__attribute__((destructor(101))) static void measure_heap(void) {
  enum { cached_sizes = 64, blocks_per_size = 8 };
  void* blocks[blocks_per_size];
  if (!cmutate_is_tracing) return;
  for (size_t size = 0; size < cached_sizes; ++size) {
    for (size_t block = 0; block < blocks_per_size; ++block) blocks[block] = __libc_malloc(24 + (16 * size));
    for (size_t block = 0; block < blocks_per_size; ++block) __libc_free(blocks[block]);
  }
#if __GLIBC_PREREQ(2, 33)
  const struct mallinfo2 heap = mallinfo2();
#else
  const struct mallinfo heap = mallinfo();
#endif
  __atomic_add_fetch(&trace->heap_bytes, (uint64_t)heap.uordblks + heap.hblkhd, __ATOMIC_RELAXED);
}

__attribute__((visibility("hidden"))) int cmutate_goes_on_tracing(unsigned gate) {
  static unsigned short calls[table_size];
  if (calls[gate % table_size] == most_calls) return 0;
  ++calls[gate % table_size];
  return 1;
}

static double as_real(int64_t bits) {
  double real = 0;
  memcpy(&real, &bits, sizeof real);
  return real;
}

static int64_t as_bits(double real) {
  int64_t bits = 0;
  memcpy(&bits, &real, sizeof bits);
  return bits;
}

static int is_less(int kind, int64_t left, int64_t right) {
  if (kind == CMUTATE_REAL) return as_real(left) < as_real(right);
  return kind == CMUTATE_UNSIGNED ? (uint64_t)left < (uint64_t)right : left < right;
}

static void note_pair(unsigned slot, int kind, int64_t left, int64_t right) {
  const int64_t pair[2] = {left, right};
  if (slot == 0 || slot >= cmutate_probe_memory->switch_count) return;
  struct cmutate_seen_values* const seen = &seen_values[slot];
  const uint32_t count = seen->distinct_count;
  seen->digest = ((seen->digest + 1) * 1099511628211ULL) ^ ((uint64_t)left + (31 * (uint64_t)right));
  for (int side = 0; side < 2; ++side) {
    if (count == 0 || is_less(kind, pair[side], seen->least[side])) seen->least[side] = pair[side];
    if (count == 0 || is_less(kind, seen->most[side], pair[side])) seen->most[side] = pair[side];
  }
  /* NOLINTNEXTLINE(readability-suspicious-call-argument): both directions are asked */
  const unsigned order = 1U + is_less(kind, right, left) - is_less(kind, left, right);
  const int is_ordered = kind != CMUTATE_REAL || !__builtin_isunordered(as_real(left), as_real(right));
  if (is_ordered && (seen->orders & (1U << order)) == 0) {
    memcpy(seen->by_order[order], pair, sizeof pair);
    seen->orders |= 1U << order;
  }
  if (count > CMUTATE_MOST_DISTINCT) return;
  for (uint32_t index = 0; index < count; ++index)
    if (seen->distinct[index][0] == left && seen->distinct[index][1] == right) return;
  if (count < CMUTATE_MOST_DISTINCT) memcpy(seen->distinct[count], pair, sizeof pair);
  seen->distinct_count = count + 1;
}

int cmutate_trace_truth(unsigned slot, int truth) {
  if (cmutate_is_tracing) note_pair(slot, CMUTATE_SIGNED, truth, 0);
  return truth;
}

int cmutate_trace_integers(unsigned slot, int kind, cmutate_integer left, cmutate_integer right) {
  note_pair(slot, kind, left, right);
  return 0;
}

int cmutate_trace_reals(unsigned slot, double left, double right) {
  note_pair(slot, CMUTATE_REAL, as_bits(left), as_bits(right));
  return 0;
}

/* Gives an event with its caller set, or false once that caller has had its share. */
static int begin_return(struct cmutate_return* event, const void* caller) {
  static unsigned char returns[table_size];
  const uintptr_t address = (uintptr_t)caller;
  const int is_in_program = address - program.begin < program.end - program.begin;
  event->program = is_in_program ? program.id : 0;
  event->caller = is_in_program ? address - program.load_offset : address % 4096;
  unsigned char* const count = &returns[(event->caller + (event->function * 40503ULL)) % table_size];
  if (*count == most_returns) return 0;
  ++*count;
  return 1;
}

static void log_return(const struct cmutate_return* event, const char* text) {
  const size_t size = sizeof *event + ((event->text_bytes + 7) & ~7U);
  const uint64_t offset = __atomic_fetch_add(&trace->return_bytes, size, __ATOMIC_RELAXED);
  if (offset + size > CMUTATE_RETURN_BYTES) return;
  char* const place = (char*)(trace + 1) + offset;
  memcpy(place, event, sizeof *event);
  /* A sanitizer's memcpy would object to a buffer that is no text. */
  for (volatile uint32_t at = 0; at < event->text_bytes; ++at) place[sizeof *event + at] = text[at];
}

int cmutate_trace_integer_result(unsigned gate, unsigned slot, int kind, cmutate_integer value,
                                 const void* caller) {
  struct cmutate_return event = {.function = gate, .statement = slot, .value = value};
  note_pair(slot, kind, value, 0);
  if (begin_return(&event, caller)) log_return(&event, "");
  return 0;
}

int cmutate_trace_real_result(unsigned gate, unsigned slot, double value, const void* caller) {
  return cmutate_trace_integer_result(gate, slot, CMUTATE_REAL, as_bits(value), caller);
}

int cmutate_trace_text_result(unsigned gate, unsigned slot, const char* text, long size, const void* caller) {
  struct cmutate_return event = {.function = gate, .statement = slot};
  const int is_filled = text != NULL && (size < 0 ? *text != '\0' : size > 0);
  note_pair(slot, CMUTATE_SIGNED, (text != NULL) + is_filled, 0);
  if (!begin_return(&event, caller)) return 0;
  uint64_t digest = text != NULL;
  long length = 0;
  for (; is_filled && length < longest_digested_text && (size < 0 ? text[length] != '\0' : length < size);
       ++length)
    digest = (digest * 1099511628211ULL) + (unsigned char)text[length];
  event.value = (int64_t)digest;
  event.text_bytes = length < CMUTATE_MOST_TEXT ? (uint32_t)length : CMUTATE_MOST_TEXT;
  log_return(&event, text);
  return 0;
}
