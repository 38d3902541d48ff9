/* Runs scenarios in a child process, many in a row, and starts another child whenever one ends. */
#define _GNU_SOURCE
#include "driver.h"

#include "calls.h"

#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the sanitizers' names */
const char* __asan_get_report_description(void);

const char* __asan_default_options(void) {
  return "detect_leaks=0:handle_segv=0:handle_sigfpe=0:handle_sigbus=0:symbolize=0:malloc_context_size=0:"
         "quarantine_size_mb=8:max_allocation_size_mb=1:detect_odr_violation=0:verify_asan_link_order=0";
}

void __asan_on_error(void) {
  if (cmutate_running) cmutate_end_scenario(-CMUTATE_MISBEHAVED, __asan_get_report_description());
}
/* NOLINTEND(bugprone-reserved-identifier) */

struct cmutate_exchange* volatile cmutate_running;
static sigjmp_buf end_of_scenario;
static int has_thrown;

/* After a negative ending the process cannot go on. */
void cmutate_end_scenario(int ending, const char* failure) {
  struct cmutate_exchange* exchange = cmutate_running;
  cmutate_running = NULL;
  exchange->ending = (uint32_t)(ending < 0 ? -ending : ending);
  snprintf(exchange->failure, sizeof exchange->failure, "%s", failure);
  if (ending < 0) _exit(0);
  siglongjmp(end_of_scenario, 1);
}

static void on_signal(int number, siginfo_t* details, void* context) {
  (void)context;
  if (!cmutate_running && number == SIGALRM) return;
  if (!cmutate_running) _exit(1);
  if (number == SIGALRM) cmutate_end_scenario(-CMUTATE_HUNG, "waits");
  if (number == SIGSYS) cmutate_end_scenario(-CMUTATE_WENT_OUTSIDE, "system call");
  if (number == SIGABRT) cmutate_end_scenario(-CMUTATE_ABORTED, "abort");
  if (number == SIGILL || number == SIGTRAP) cmutate_end_scenario(CMUTATE_MISBEHAVED, "trap");
  if (number == SIGFPE) cmutate_end_scenario(CMUTATE_ABORTED, "division by zero");
  /* The kernel gives no address for a wild pointer. */
  if (details->si_code == SEGV_MAPERR && (uintptr_t)details->si_addr < 4096)
    cmutate_end_scenario(CMUTATE_USED_NULL, "null pointer");
  cmutate_end_scenario(CMUTATE_MISBEHAVED, "segmentation fault");
}

static void record(int source, int kind, const void* bytes, size_t size) {
  struct cmutate_exchange* exchange = cmutate_running;
  const struct cmutate_log_record head = {(int16_t)exchange->call, (int16_t)source, (uint16_t)kind,
                                          (uint16_t)size};
  if (size > CMUTATE_LOG_BYTES || exchange->log_size + sizeof head + size > CMUTATE_LOG_BYTES)
    cmutate_end_scenario(CMUTATE_UNFIT, "too much output");
  memcpy(exchange->log + exchange->log_size, &head, sizeof head);
  memcpy(exchange->log + exchange->log_size + sizeof head, bytes, size);
  exchange->log_size += (uint32_t)(sizeof head + size);
}

void cmutate_returned(void) {
  cmutate_running->phase = CMUTATE_OBSERVING;
}

void cmutate_see_number(int source, __INT64_TYPE__ number) {
  record(source, CMUTATE_SAW_NUMBER, &number, sizeof number);
}

void cmutate_see_real(int source, double real) {
  record(source, CMUTATE_SAW_REAL, &real, sizeof real);
}

void cmutate_see_bytes(int source, const void* bytes, size_t size) {
  record(source, CMUTATE_SAW_TEXT, bytes, size);
}

void cmutate_see_text(int source, const char* text) {
  if (text == NULL)
    record(source, CMUTATE_SAW_NULL, "", 0);
  else
    cmutate_see_bytes(source, text, strlen(text));
}

void cmutate_see_pointer(int source, const void* pointer) {
  cmutate_see_text(source, pointer == NULL ? NULL : "");
}

void cmutate_see_items(int source) {
  record(source, CMUTATE_SAW_ITEMS, "", 0);
}

void cmutate_see_exception(const char* type) {
  cmutate_see_text(-2, type);
  has_thrown = 1;
}

static struct cmutate_argument* arguments_from(const struct cmutate_exchange* exchange, uint32_t first,
                                               uint32_t count) {
  struct cmutate_argument* arguments = cmutate_allocate(count * sizeof *arguments);
  for (uint32_t at = 0; at < count; ++at) {
    const struct cmutate_sent_value* sent = &exchange->values[first + at];
    struct cmutate_argument made = {sent->number, sent->real, NULL, sent->size, NULL, (int)sent->is_null};
    if (sent->variable >= 0) {
      made.pointer = cmutate_object_of(sent->variable);
      if (made.pointer == NULL) cmutate_end_scenario(CMUTATE_UNFIT, "no object");
      if (sent->conversion >= 0) made.pointer = cmutate_conversions[sent->conversion](made.pointer);
    } else if (sent->first_item != 0) {
      made.items = arguments_from(exchange, sent->first_item, sent->size);
    } else if (!sent->is_null && sent->offset != 0) {
      made.pointer = memcpy(cmutate_allocate(sent->bytes), exchange->pool + sent->offset, sent->bytes);
    }
    arguments[at] = made;
  }
  return arguments;
}

/* So that a variable which is never set shows as a value that changes with the noise. */
__attribute__((noinline)) static void fill_stack(int noise) {
  char stack[8192];
  memset(stack, noise, sizeof stack);
  __asm__ volatile("" : : "r"(stack) : "memory");
}

static void make_calls(struct cmutate_exchange* exchange) {
  cmutate_start_objects();
  for (has_thrown = 0; exchange->call < exchange->call_count && !has_thrown; ++exchange->call) {
    const struct cmutate_sent_call* call = &exchange->calls[exchange->call];
    exchange->phase = CMUTATE_OBSERVING;
    struct cmutate_argument* arguments = arguments_from(exchange, call->first_value, call->value_count);
    fill_stack((int)exchange->noise);
    exchange->phase = CMUTATE_CALLING;
    cmutate_calls[call->function](arguments);
  }
  exchange->phase = CMUTATE_RELEASING;
  const int leaks = cmutate_release_objects();
  cmutate_free_arguments();
  exchange->ending = leaks ? CMUTATE_LEAKED : CMUTATE_FINISHED;
}

static int answer(char reply) {
  return write(CMUTATE_REPLY_FD, &reply, 1) == 1;
}

/* Returns the exit code: 0 unless the search has gone. */
static int run_scenarios(struct cmutate_exchange* exchange) {
  static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGALRM, SIGSYS};
  struct sigaction action = {.sa_sigaction = on_signal,
                             .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART};
  for (size_t at = 0; at < sizeof signals / sizeof *signals; ++at) sigaction(signals[at], &action, NULL);
  /* The first output would allocate a buffer, which would look like a leak. */
  static char output[BUFSIZ];
  setvbuf(stdout, output, _IOFBF, sizeof output);
  cmutate_watch_heap();
  cmutate_trap_system_calls();
  for (char request; read(CMUTATE_REQUEST_FD, &request, 1) == 1;) {
    if (request == CMUTATE_RESTART) return 0;
    cmutate_prepare();
    cmutate_reset_switches();
    alarm(1);
    if (sigsetjmp(end_of_scenario, 0) == 0) make_calls(cmutate_running = exchange);
    cmutate_running = NULL;
    if (!answer(CMUTATE_DONE)) break;
  }
  return 2;
}

int main(void) {
  struct cmutate_exchange* exchange =
      mmap(NULL, sizeof *exchange, PROT_READ | PROT_WRITE, MAP_SHARED, CMUTATE_EXCHANGE_FD, 0);
  if (exchange == MAP_FAILED) return 1;
  while (answer(CMUTATE_RESTARTED)) {
    const pid_t child = fork();
    if (child == 0) _exit(run_scenarios(exchange));
    if (child < 0 || waitpid(child, NULL, 0) < 0) break;
  }
  _exit(0);
}
