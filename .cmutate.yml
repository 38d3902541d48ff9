# For CMutate's runs on itself. The subjects are in cmake/SelfMutation.cmake.
schema_version: 1
includes:
  - engine
  - adapters
  # These are about tests, and would be taken for tests or for a framework unless spelled out.
  - adapters/ctest/ctest_driver.cpp
  - adapters/ctest/ctest_run.cpp
  - adapters/frameworks/doctest.cpp
  - engine/model/test.hpp
  - engine/baseline/test_places.cpp
  - engine/run/test_mutants.cpp
excludes:
  # These confine, start and end the tests' own processes, which they can do only in part within a confined test.
  - engine/os/linux/folder_lock.*
  - engine/os/linux/guard
  - engine/os/linux/process_tree.*
  - engine/os/linux/protocol.*
  - engine/os/linux/supervisor
  - engine/os/linux/supervisor.*
  - engine/os/linux/wire.hpp
  - engine/build/runtime/*.c
  # Only end-to-end tests reach most of it.
  - engine/writer
  # These are tested against real servers, and have no subject.
  - adapters/dashboard
  - adapters/slurm
mutation:
  # An operator's entry in the catalogue is its name and description, and each word of it would take a build.
  ignore_patterns: ['^const Operator \w+\{']
tests:
  excludes: [_slow_test$]
