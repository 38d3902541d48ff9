# For CMutate's runs on itself. The subjects are in cmake/SelfMutation.cmake.
schema_version: 1
includes:
  - engine
  - adapters
  # These are about tests, and would be taken for tests or for a framework unless spelled out.
  - adapters/ctest/ctest_driver.cpp
  - adapters/ctest/ctest_run.cpp
  - adapters/ctest/test_environment.cpp
  - adapters/ctest/test_files.cpp
  - adapters/frameworks/doctest.cpp
  - engine/model/test.hpp
  - engine/pipeline/test_places.cpp
  - engine/pipeline/test_renumbering.hpp
excludes:
  # These choose whom to signal, or what a supervisor mounts and deletes. Before Linux 6.12 nothing would keep
  # a mutant from signalling any process of its user.
  - engine/process/folder_lock.*
  - engine/process/process_tree.*
  - engine/process/protocol.*
  - engine/process/supervisor
  - engine/process/supervisor.*
  - engine/process/wire.hpp
  - engine/runtime/*.c
  # These talk to other machines, and the network is not confined.
  - adapters/dashboard
  - adapters/slurm
mutation:
  # An operator's entry in the catalogue is its name and description, and each word of it would take a build.
  ignore_patterns: ['^const Operator \w+\{']
tests:
  excludes: [_slow_test$]
