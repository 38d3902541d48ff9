find_package(Catch2 REQUIRED)
target_link_libraries(parcel_test PRIVATE Catch2::Catch2WithMain)
# A shared Catch2 may need a newer libstdc++ than the compiler's, and brings it along.
target_link_options(parcel_test PRIVATE LINKER:--allow-shlib-undefined)
target_compile_definitions(parcel_test PRIVATE CATCH_MAJOR=${Catch2_VERSION_MAJOR})
set(arguments --order decl) # version 3 would shuffle the cases
if(DISCOVERY)
  include("${Catch2_DIR}/Catch.cmake")
  catch_discover_tests(parcel_test)
endif()
