# The slow cases need cross compilers, emulators or Qt, which `scripts/test -L toolchains` installs.
cmutate_test(other_builds SOURCES bare_metal_test.cpp emulators_test.cpp
             LIBRARIES cmutate_end_to_end_test_support
             LABEL toolchains LONG BareMetal.* Emulated.*)
target_compile_definitions(other_builds_test PRIVATE CMUTATE_CONDA_PREFIX="${CMUTATE_CONDA_PREFIX}")
