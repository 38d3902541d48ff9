cmutate_test(stress SOURCES resource_counts.cpp stress_fixture.cpp stress_test.cpp LIBRARIES cmutate_baseline cmutate_runtime)

configure_file(full_form.cmake.in full_form.cmake @ONLY)
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${CMAKE_CURRENT_BINARY_DIR}/full_form.cmake")
