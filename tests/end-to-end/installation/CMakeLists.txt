cmutate_test(installation SOURCES fetch_content_test.cpp installed_test.cpp readme_test.cpp
             LIBRARIES cmutate_end_to_end_test_support NEEDS cmutate_manual_page)
target_compile_definitions(installation_test PRIVATE CMUTATE_CMAKE="${CMAKE_COMMAND}"
                                                     CMUTATE_CPACK="${CMAKE_CPACK_COMMAND}")

configure_file(whole_build.cmake.in whole_build.cmake @ONLY)
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${CMAKE_CURRENT_BINARY_DIR}/whole_build.cmake")
