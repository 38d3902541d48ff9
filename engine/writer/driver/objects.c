/* The objects of a scenario. Declarations do not say who owns a pointer, so the heap is asked: the test owns
   a block to which no other block points. */
#include "calls.h"
#include "driver.h"

#include <stdlib.h>
#include <string.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the sanitizers' names */
int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void*, size_t),
                                              void (*)(const volatile void*));
int __asan_address_is_poisoned(const volatile void*);
void __asan_poison_memory_region(const volatile void*, size_t);
/* NOLINTEND(bugprone-reserved-identifier) */

enum { MOST_BLOCKS = 4096 };

static struct block {
  void* const* start;
  size_t size;
} blocks[MOST_BLOCKS];
static size_t block_count;

static struct kept {
  void* object;
  void (*release)(void*);
  void* storage;
  void (*destroy)(void*);
} kept[CMUTATE_MOST_CALLS];

static void* arguments[4 * CMUTATE_MOST_VALUES];
static size_t argument_count;
static volatile int is_own_allocation;
static int has_too_many_blocks;

static void on_allocation(const volatile void* start, size_t size) {
  if (!cmutate_running || is_own_allocation) return;
  /* `calloc` clears a small block after this, and takes a large one to be clear. */
  if (size <= 4096) memset((void*)start, (int)cmutate_running->noise, size);
  has_too_many_blocks |= block_count == MOST_BLOCKS;
  if (!has_too_many_blocks) blocks[block_count++] = (struct block){(void* const*)start, size};
}

static struct block* block_at(const volatile void* start) {
  for (size_t at = block_count; at-- > 0;)
    if ((const volatile void*)blocks[at].start == start) return &blocks[at];
  return NULL;
}

static void on_free(const volatile void* start) {
  struct block* block = cmutate_running && !is_own_allocation ? block_at(start) : NULL;
  if (block != NULL) *block = blocks[--block_count];
}

void cmutate_watch_heap(void) {
  __sanitizer_install_malloc_and_free_hooks(on_allocation, on_free);
}

void* cmutate_allocate(size_t size) {
  if (argument_count == sizeof arguments / sizeof *arguments)
    cmutate_end_scenario(CMUTATE_UNFIT, "too many values");
  is_own_allocation = 1;
  void* memory = arguments[argument_count++] = calloc(1, size == 0 ? 1 : size);
  is_own_allocation = 0;
  if (size == 0) __asan_poison_memory_region(memory, 1);
  return memory;
}

void cmutate_free_arguments(void) {
  is_own_allocation = 1;
  while (argument_count > 0) free(arguments[--argument_count]);
  is_own_allocation = 0;
}

void cmutate_start_objects(void) {
  block_count = argument_count = 0;
  has_too_many_blocks = is_own_allocation = 0;
  memset(kept, 0, sizeof kept);
  for (size_t size = 16; cmutate_running->noise % 2 == 1 && size <= 4096; size += size / 4)
    cmutate_allocate(size);
}

void cmutate_keep_pointer(void* object, void (*release)(void*)) {
  cmutate_keep_object(object, release, NULL, NULL);
}

void cmutate_keep_object(void* object, void (*release)(void*), void* storage, void (*destroy)(void*)) {
  for (uint32_t call = 0; call < cmutate_running->call; ++call)
    if (object != NULL && kept[call].object == object)
      cmutate_running->aliases |= 1U << cmutate_running->call;
  kept[cmutate_running->call] = (struct kept){object, release, storage, destroy};
}

void* cmutate_object_of(int call) {
  void* object = kept[call].object;
  return object == NULL || __asan_address_is_poisoned(object) ? NULL : object;
}

static int points_to(const struct block* block, const void* object) {
  for (size_t word = 0; word < block->size / sizeof(void*); ++word)
    if (block->start[word] == object) return 1;
  return 0;
}

/* With `in_cycle`, pointers from other blocks do not count, since a part may point back to its whole. */
static int is_owned_by_test(const struct kept* candidate, int in_cycle) {
  const struct block* own = candidate->release && !candidate->destroy ? block_at(candidate->object) : NULL;
  if (own == NULL) return 0;
  for (size_t call = 0; call < CMUTATE_MOST_CALLS; ++call)
    if (kept[call].destroy && (kept[call].object == candidate->object || in_cycle)) return 0;
  for (size_t at = 0; at < block_count && !in_cycle; ++at)
    if (&blocks[at] != own && points_to(&blocks[at], candidate->object)) return 0;
  return 1;
}

static void release(uint32_t call) {
  void (*function)(void*) = kept[call].release;
  kept[call].release = NULL;
  cmutate_running->releases[cmutate_running->release_count++] = call;
  function(kept[call].object);
}

static int release_one(int in_cycle) {
  for (uint32_t call = 0; call < CMUTATE_MOST_CALLS; ++call)
    if (is_owned_by_test(&kept[call], in_cycle)) {
      release(call);
      return 1;
    }
  return 0;
}

static void find_releases(void) {
  while (release_one(0) || release_one(1)) {
  }
  for (uint32_t call = CMUTATE_MOST_CALLS; call-- > 0;)
    if (kept[call].destroy && kept[call].release) release(call);
}

static void repeat_releases(void) {
  for (uint32_t at = 0; at < cmutate_running->release_count; ++at) {
    const struct kept* each = &kept[cmutate_running->releases[at]];
    if (each->release && each->object) each->release(each->object);
  }
}

int cmutate_release_objects(void) {
  if (has_too_many_blocks) cmutate_end_scenario(CMUTATE_UNFIT, "too many allocations");
  if (cmutate_is_mutated())
    repeat_releases();
  else
    find_releases();

  for (uint32_t call = CMUTATE_MOST_CALLS; call-- > 0;)
    if (kept[call].destroy) kept[call].destroy(kept[call].storage);
  return block_count > 0;
}
