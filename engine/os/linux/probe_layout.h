/* The memory that CMutate shares with every process of a test run, and its words with a fork server. */
#ifndef CMUTATE_PROBE_LAYOUT_H
#define CMUTATE_PROBE_LAYOUT_H

#include <stdint.h>

/* Names the probe memory's file. A process whose environment was cleared finds it in its supervisor's
 * arguments. */
#define CMUTATE_PROBE_MEMORY_VARIABLE "CMUTATE_PROBE_MEMORY"
#define CMUTATE_PROBE_MEMORY_ARGUMENT "--cmutate-probe-memory="
/* Names the folder in which programs that run during the build record the switches that they reach. */
#define CMUTATE_BUILD_LOG_VARIABLE "CMUTATE_BUILD_LOG"
/* The seconds after which a program that runs during the build of an edit is taken to hang. */
#define CMUTATE_BUILD_STEP_VARIABLE "CMUTATE_BUILD_STEP_SECONDS"
/* Set for a program that is to serve forks on CMUTATE_SERVER_FD instead of running main. Its value
   names one more variable that the forks are not to see. */
#define CMUTATE_SERVER_VARIABLE "CMUTATE_SERVE"
/* For a test whose functions are its cases: the file to list them in, or the ones to run, each between two
   line breaks. A case that runs prints the mark and its name. */
#define CMUTATE_CASE_LIST_VARIABLE "CMUTATE_CASE_LIST"
#define CMUTATE_CASES_VARIABLE "CMUTATE_CASES"
#define CMUTATE_CASE_MARK "cmutate-case:"

enum { CMUTATE_SERVER_FD = 3, CMUTATE_MOST_PROBES = 1 << 22 };

/* What a switch's byte says while tests are mapped. */
enum { CMUTATE_INFECTED = 0, CMUTATE_UNREACHED = 1, CMUTATE_REACHED = 2 };
/* What it says of a further mutant that is on, and of that mutant's function. */
enum { CMUTATE_ALSO_ON = 3, CMUTATE_ALSO_ON_AND_REACHED = 4 };

/* Followed by counter_count 64-bit counters, room for a sample of them, and switch_count bytes. The fields
 * are an even number, to align those. */
struct cmutate_probe_memory {
  uint32_t switch_count;
  uint32_t counter_count;
  /* The slot of the mutant that is on, plus one; 0 for none. */
  uint32_t active;
  /* The slot of its function, plus one. */
  uint32_t active_gate;
  /* Whether further mutants are on. */
  uint32_t has_group;
  /* For the canary: the program dies where it reaches the mutant that is on. */
  uint32_t trap;
  /* A counter that runs out ends a process only once that has used this much CPU time. */
  uint32_t grace_milliseconds;
  /* The id of the variable in which the test records its failures, or 0. */
  uint32_t failure_record;
  /* The check, counted from 1, that is to record a failure; 0 for none. */
  uint32_t forced_check;
  /* Whether the program dies when it records a failure. */
  uint32_t stops_at_failure;
  /* Whether the test fails with any exit code but 0. */
  uint32_t exit_code_decides;
  /* Whether values are recorded: see trace_layout.h. */
  uint32_t traces;
  /* The rest is written by the test. */
  uint32_t checks;
  uint32_t recorded_failure;
  uint32_t stopped_at_failure;
  uint32_t active_reached;
  uint32_t misfit;
  /* The counter that ran out, plus one. */
  uint32_t spent;
  uint32_t processes_started;
  uint32_t processes_finished;
  uint32_t can_serve;
  /* Whether a process asked for the time in seconds. */
  uint32_t read_clock;
  /* Whether the counters have been sampled, which is done halfway through the grace of a spent one. */
  uint32_t has_sample;
  /* Whether the loop of the spent counter has brought the process back to an earlier state. */
  uint32_t is_proved_to_hang;
};

/* Followed by `bytes` of strings: the arguments, then the variables to set. It carries the descriptor for the
   output and, where there is one, that of a Landlock ruleset. */
struct cmutate_fork_request {
  uint32_t bytes;
  uint32_t argument_count;
  uint32_t variable_count;
};

/* The server says a 32-bit 1 when it is ready. It answers a request with the child's pid in 32 bits, then
 * this. */
struct cmutate_fork_result {
  int64_t wait_status;
  int64_t cpu_microseconds;
  int64_t peak_kilobytes;
};

#endif
