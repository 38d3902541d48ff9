cmutate_test(ctest_adapter
  SOURCES cmake_regex_test.cpp ctest_run_test.cpp listing_test.cpp target_finder_test.cpp required_targets_test.cpp outcome_test.cpp
          properties_test.cpp
  LIBRARIES cmutate_ctest cmutate_cmake
  SLOW Versions/* TargetsNeeded.* *.SearchesAMegabyte* *.AgreesWithCMake* *.TellTimeouts*)
target_compile_definitions(ctest_adapter_test PRIVATE CMUTATE_CONDA_PREFIX="${CMUTATE_CONDA_PREFIX}")
