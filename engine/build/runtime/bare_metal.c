/* The runtime for an Arm processor without an operating system. It needs no C library, heap or constructor,
   and about 530 bytes of RAM however many mutants there are. The probe memory stays in its file, which the
   emulator reads and writes on request (semihosting), and a small cache spares most requests.

   A silent probe is taken as proof that no test ran its code, so a program that cannot reach the file stops
   at its first probe. The launcher compiles this for each program, and defines CMUTATE_PROGRAM as its path
   and CMUTATE_LOG_NAME as a name of its own. */
#include "probe_layout.h"
#include "probes.h"

#include <stddef.h>

enum {
  call_open = 1,
  call_close = 2,
  call_write = 5,
  call_read = 6,
  call_seek = 10,
  call_exit = 24,
  to_read = 1,
  to_update = 3,
  to_replace = 5,
  to_append = 9,
  run_time_error = 0x20023,
  longest_path = 256,
  cache_size = 256,
  state_bits = 3,
  checksum_seed = 0x636d7574
};

static struct {
  uint32_t file;
  /* Whether the file lists the switches that a step of the build reaches, and is no probe memory. */
  uint32_t is_build_log;
  uint32_t switch_count;
  uint32_t counter_count;
  uint32_t active;
  uint32_t has_group;
  /* Probes in the start-up code run before and while RAM is cleared, and a mutant may overwrite anything. */
  uint32_t checksum;
} host;

/* An entry has the high bits of a slot, and below them its state plus one. Counters follow the switches. */
static uint16_t cache[cache_size];

static uint32_t ask_host(uint32_t call, const void* argument) {
  register uint32_t r0 __asm__("r0") = call;
  register const void* r1 __asm__("r1") = argument;
#if __ARM_ARCH_PROFILE == 'M'
  __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
#elif defined __thumb__
  __asm__ volatile("svc 0xab" : "+r"(r0) : "r"(r1) : "lr", "memory");
#else
  __asm__ volatile("svc 0x123456" : "+r"(r0) : "r"(r1) : "lr", "memory");
#endif
  return r0;
}

/* A probe in an interrupt's handler must not come between a seek and its write. Returns the old mask. */
static uint32_t mask_interrupts(void) {
  uint32_t mask;
#if __ARM_ARCH_PROFILE == 'M'
  __asm__ volatile("mrs %0, primask\n\tcpsid i" : "=r"(mask) : : "memory");
#else
  __asm__ volatile("mrs %0, cpsr" : "=r"(mask));
  __asm__ volatile("msr cpsr_c, %0" : : "r"(mask | 0xc0) : "memory");
#endif
  return mask;
}

static void restore_interrupts(uint32_t mask) {
#if __ARM_ARCH_PROFILE == 'M'
  __asm__ volatile("msr primask, %0" : : "r"(mask) : "memory");
#else
  __asm__ volatile("msr cpsr_c, %0" : : "r"(mask) : "memory");
#endif
}

__attribute__((noreturn)) static void die(void) {
  for (;;) ask_host(call_exit, (const void*)run_time_error);
}

static uint32_t ask_with(uint32_t call, uint32_t first, uintptr_t second, uint32_t third) {
  const uint32_t arguments[] = {first, second, third};
  return ask_host(call, arguments);
}

/* `volatile` keeps the compiler from making a call of libc out of the loop. */
static uint32_t length_of(const volatile char* text) {
  uint32_t length = 0;
  while (text[length] != '\0') ++length;
  return length;
}

static uint32_t open_file(const char* path, uint32_t mode) {
  const uint32_t file = ask_with(call_open, (uintptr_t)path, mode, length_of(path));
  if (file == UINT32_MAX) die();
  return file;
}

/* Reads or writes in the probe memory. */
static void transfer(uint32_t call, uint32_t offset, void* bytes, uint32_t size) {
  if (ask_with(call_seek, host.file, offset, 0) != 0 ||
      ask_with(call, host.file, (uintptr_t)bytes, size) != 0)
    die();
}

static uint32_t read_field(uint32_t offset) {
  uint32_t value;
  transfer(call_read, offset, &value, sizeof value);
  return value;
}

static void set_flag(uint32_t offset) {
  uint32_t one = 1;
  transfer(call_write, offset, &one, sizeof one);
}

#define FIELD(name) offsetof(struct cmutate_probe_memory, name)

/* Semihosting has no call for the environment, but the emulator can read its own. `start` is the variable's
   name and `=`. Returns the length of the value, which is 0 if there is none. */
static uint32_t read_variable(const char* start, char* value) {
  const uint32_t file = open_file("/proc/self/environ", to_read);
  const char* expected = start;
  uint32_t length = 0;
  char chunk[32];
  for (uint32_t at = 0, size = 0;; ++at) {
    if (at == size) {
      at = 0;
      size = sizeof chunk - ask_with(call_read, file, (uintptr_t)chunk, sizeof chunk);
    }
    if (size == 0 || size > sizeof chunk || (chunk[at] == '\0' && length > 0)) break;
    if (chunk[at] == '\0')
      expected = start;
    else if (expected != NULL && *expected == '\0')
      value[length++] = chunk[at];
    else if (expected != NULL)
      expected = chunk[at] == *expected ? expected + 1 : NULL;
    if (length == longest_path) die();
  }
  value[length] = '\0';
  ask_with(call_close, file, 0, 0);
  return length;
}

static void copy_text(volatile char* to, const char* text) {
  while ((*to++ = *text++) != '\0') {
  }
}

/* Writes the pair of files that runtime.c does. */
static void start_build_log(char* folder, uint32_t length) {
  static const char command[] = CMUTATE_PROGRAM "\0";
  copy_text(folder + length, "/" CMUTATE_LOG_NAME ".command");
  ask_with(call_write, open_file(folder, to_replace), (uintptr_t)command, sizeof command);
  copy_text(folder + length, "/" CMUTATE_LOG_NAME ".slots");
  host.file = open_file(folder, to_append);
  host.active = host.has_group = host.switch_count = host.counter_count = 0;
}

static uint32_t checksum_of_host(void) {
  return checksum_seed + host.file + host.is_build_log + host.switch_count + host.counter_count +
         host.active + host.has_group;
}

__attribute__((noinline)) static void attach(void) {
  char path[longest_path + sizeof "/" CMUTATE_LOG_NAME ".command"];
  for (volatile uint16_t* entry = cache; entry < cache + cache_size; ++entry) *entry = 0;
  const uint32_t length = read_variable(CMUTATE_BUILD_LOG_VARIABLE "=", path);
  host.is_build_log = length > 0;
  if (host.is_build_log) {
    start_build_log(path, length);
  } else {
    read_variable(CMUTATE_PROBE_MEMORY_VARIABLE "=", path);
    host.file = open_file(path, to_update);
    host.switch_count = read_field(FIELD(switch_count));
    host.counter_count = read_field(FIELD(counter_count));
    host.active = read_field(FIELD(active));
    host.has_group = read_field(FIELD(has_group));
  }
  host.checksum = checksum_of_host();
}

/* Starts a probe. Pass the result to restore_interrupts. */
static uint32_t begin(void) {
  const uint32_t mask = mask_interrupts();
  if (host.checksum != checksum_of_host()) attach();
  return mask;
}

/* -1 if the cache does not have it. */
static int cached(uint32_t slot) {
  const uint32_t entry = cache[slot % cache_size];
  return entry >> state_bits == slot / cache_size ? (int)(entry % (1 << state_bits)) - 1 : -1;
}

static void remember(uint32_t slot, uint32_t state) {
  const uint32_t entry = (slot / cache_size) << state_bits | (state + 1);
  if (entry <= UINT16_MAX) cache[slot % cache_size] = (uint16_t)entry;
}

static uint32_t offset_of_counter(uint32_t counter) {
  return sizeof(struct cmutate_probe_memory) + (counter * sizeof(cmutate_integer));
}

static int state_of(uint32_t slot) {
  unsigned char state = CMUTATE_UNREACHED;
  if (cached(slot) >= 0) return cached(slot);
  if (!host.is_build_log) transfer(call_read, offset_of_counter(2 * host.counter_count) + slot, &state, 1);
  remember(slot, state);
  return state;
}

static void set_state(uint32_t slot, unsigned char state) {
  remember(slot, state);
  if (!host.is_build_log)
    transfer(call_write, offset_of_counter(2 * host.counter_count) + slot, &state, 1);
  else if (state == CMUTATE_INFECTED)
    ask_with(call_write, host.file, (uintptr_t)&slot, sizeof slot);
}

static int reach_active(uint32_t slot) {
  if (cached(slot) == CMUTATE_ALSO_ON_AND_REACHED) return 1;
  set_flag(FIELD(active_reached));
  if (read_field(FIELD(trap))) die();
  remember(slot, CMUTATE_ALSO_ON_AND_REACHED);
  return 1;
}

static int reach(uint32_t slot, int differs) {
  if (host.active == slot + 1) return reach_active(slot);
  if (host.active != 0 && !host.has_group) return 0;
  const int state = state_of(slot);
  if (state == CMUTATE_ALSO_ON) set_state(slot, CMUTATE_ALSO_ON_AND_REACHED);
  if (state >= CMUTATE_ALSO_ON) return 1;
  if (host.active == 0 && state != CMUTATE_INFECTED && (differs || state == CMUTATE_UNREACHED))
    set_state(slot, differs ? CMUTATE_INFECTED : CMUTATE_REACHED);
  return 0;
}

int cmutate_hit_if(unsigned slot, int differs) {
  const uint32_t mask = begin();
  const int is_on = reach(slot, differs);
  restore_interrupts(mask);
  return is_on;
}

int cmutate_on(unsigned slot) {
  return cmutate_hit_if(slot, 1);
}

int cmutate_hit(unsigned slot) {
  return cmutate_hit_if(slot, 1);
}

int cmutate_is_set(unsigned slot) {
  const uint32_t mask = begin();
  const int state = host.active != 0 ? slot != 0 : state_of(slot);
  restore_interrupts(mask);
  return state;
}

int cmutate_choose(unsigned slot, int mutated, int original) {
  return cmutate_hit_if(slot, mutated != original) ? mutated : original;
}

/* A count shows only that a function or loop was entered. So no loop has a budget, and time ends a hang. */
int cmutate_count(unsigned counter) {
  const uint32_t mask = begin();
  const uint32_t slot = host.switch_count + counter;
  if (!host.is_build_log && cached(slot) < 0) {
    cmutate_integer count;
    transfer(call_read, offset_of_counter(counter), &count, sizeof count);
    --count;
    transfer(call_write, offset_of_counter(counter), &count, sizeof count);
    remember(slot, 0);
  }
  restore_interrupts(mask);
  return 0;
}

void cmutate_misfit(void) {
  begin();
  if (!host.is_build_log) set_flag(FIELD(misfit));
  die();
}
