# For a project that takes CMutate in by add_subdirectory() or FetchContent.
if(NOT CMUTATE_IS_TOP_LEVEL)
  set_property(GLOBAL PROPERTY CMUTATE_PROGRAM "${PROJECT_BINARY_DIR}/bin/cmutate")
  set_property(GLOBAL PROPERTY CMUTATE_PROGRAM_TARGET cmutate)
  include(CMutate.cmake)
endif()
