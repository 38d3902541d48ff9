# The labelled cases need cross compilers, emulators, Qt, a scanner of modules or patchelf, which
# `scripts/test -L toolchains` installs.
cmutate_test(other_builds
  SOURCES archive_test.cpp bare_metal_test.cpp embedded_frameworks_test.cpp emulators_test.cpp modules_test.cpp
          project_shapes_test.cpp
  LIBRARIES cmutate_end_to_end_test_support
  NEEDS cmutate_manual_page
  LABEL toolchains LONG Archive.* BareMetal.* Emulated.* Modules.* QtTest.*)
target_compile_definitions(other_builds_test PRIVATE CMUTATE_CONDA_PREFIX="${CMUTATE_CONDA_PREFIX}")
