# Settings for CMutate. Each is shown with its default: remove the # to change one.

# The version of this format. Once it is given, an unknown key is an error.
schema_version: 1

# Mutate only files that match these globs, relative to the source root.
#includes: []

# Never mutate files that match these globs.
#excludes: []

# How many mutants run at once; auto is the CPUs that affinity and the cgroup's quota allow.
#jobs: auto

# Use the history to store verdicts and reuse those that still hold.
#incremental: true

# Stop after the first new survivor, or after N with --fail-fast=N; the next run goes on from there.
#fail_fast: null

# Check that the tests pass steadily with no mutant on.
#baseline: true

# Try one change that must survive and one that must be killed before any mutant.
#canary: true

# Suggest a test for each survivor, and list the tests by their kills.
#suggest_tests: false

# List the mutants that are switched off, with the reasons.
#show_disabled: false

mutation:
  # The kinds of edit to make.
  #operators: ["light"]

  # Ignore mutants in assertions, logging, capacity hints and the messages of errors.
  #ignore_noise: true

  # Ignore mutants in statements in whose text one of these is found.
  #ignore_patterns: []

  # Ignore mutants in calls of these functions and macros, arguments included; * stands for any text.
  #ignore_calls: []

  # Call a survivor equivalent if its optimised object code is the original's.
  #detect_equivalent: false

  # Leave raw string literals alone.
  #skip_raw_strings: false

  # A fixed time limit for each mutant, in place of the measured one.
  #timeout: null

  # A mutant may take this many times what its tests take without it.
  #timeout_multiplier: 3

  # The cap on the measured limit, in seconds; it never cuts below what the tests need.
  #max_timeout: 30

  # A mutant may loop this many times as often as the original; with 0 the clock alone decides.
  #loop_budget: 100

  # How many more times a verdict in doubt is tried.
  #max_flaky_retries: 3

  # How much of a test's output is kept.
  #max_log_bytes: 5000000

  # The memory that a test may use with a mutant on.
  #max_memory: "auto"

  sampling:
    # Run this share of each function's mutants, the same ones every time.
    #ratio: 1

    # How the sample is drawn.
    #strategy: "stratified"

tests:
  # Leave out the CTest tests whose names match.
  #excludes: []

  # Leave out the CTest tests with a label that matches.
  #exclude_labels: []

  # How tests are chosen for a mutant.
  #targeting: "auto"

  # What becomes of a mutant for which lexical targeting finds no test.
  #fallback: "all"

  # From a glob of sources to the regular expressions of further tests for them.
  #mappings: {}

  # How a mutant is run: in a forked process, in a new one, or by a real edit and build.
  #isolation: "auto"

  # Further folders that tests may write to.
  #writable: []

slurm:
  # For sbatch, one argument each, such as --partition=short or --cpus-per-task=16.
  #options: []

# The folder of the reports and logs.
#reports_dir: <build>/cmutate/reports

# The reports to write.
#reporters: ["terminal","json","html"]

reports:
  # Update the reports and the history during a run, so that a killed run can resume.
  #checkpoint: true

  # The verdicts between two checkpoints, of those for which tests ran.
  #checkpoint_every: 200

  # The seconds after which the next verdict brings a checkpoint.
  #checkpoint_interval: 30

thresholds:
  # A score from here up is shown as good.
  #high: 80

  # Exit 1 if MS, the score of the mutants that tests run, is below this.
  #low: 60

  # Exit 1 if MSI, which also counts uncovered mutants, is below this.
  #msi: 0

dashboard:
  # The project on a Stryker dashboard, such as github.com/owner/repo.
  #project: null

  # The address of the dashboard; null is the public one.
  #base_url: null

  # The name to upload the report under; by default, the branch or tag.
  #version: null

  # The part of the project that the report is for, if it has several reports.
  #module: null
