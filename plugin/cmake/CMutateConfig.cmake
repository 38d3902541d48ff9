# What find_package(CMutate) loads. It finds the program from its own place, so the prefix can be moved.
if(CMAKE_VERSION VERSION_LESS 3.20)
  set(CMutate_FOUND FALSE)
  set(CMutate_NOT_FOUND_MESSAGE "CMutate needs CMake 3.20 or later.")
  return()
endif()

get_filename_component(CMutate_EXECUTABLE "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
get_filename_component(CMutate_EXECUTABLE "${CMutate_EXECUTABLE}/../../../bin/cmutate" ABSOLUTE)
if(NOT EXISTS "${CMutate_EXECUTABLE}")
  set(CMutate_FOUND FALSE)
  set(CMutate_NOT_FOUND_MESSAGE "${CMutate_EXECUTABLE} is missing. Build or install CMutate again.")
  return()
endif()

set_property(GLOBAL PROPERTY CMUTATE_PROGRAM "${CMutate_EXECUTABLE}")
include("${CMAKE_CURRENT_LIST_DIR}/CMutate.cmake")
