# The labelled cases need cross compilers, emulators, Qt or a scanner of modules, which
# `scripts/test -L toolchains` installs.
cmutate_test(other_builds
  SOURCES bare_metal_test.cpp embedded_frameworks_test.cpp emulators_test.cpp modules_test.cpp project_shapes_test.cpp
  LIBRARIES cmutate_end_to_end_test_support
  LABEL toolchains LONG BareMetal.* Emulated.* Modules.* QtTest.*)
target_compile_definitions(other_builds_test PRIVATE CMUTATE_CONDA_PREFIX="${CMUTATE_CONDA_PREFIX}")
