if(SHARED_FRAMEWORK)
  set(Boost_USE_STATIC_LIBS OFF)
else()
  set(Boost_USE_STATIC_LIBS ON)
endif()
find_package(Boost REQUIRED CONFIG COMPONENTS unit_test_framework)
target_link_libraries(parcel_test PRIVATE Boost::unit_test_framework)
if(DISCOVERY)
  # Boost.Test has no test discovery; projects add a test for each suite instead.
  # Choosing a suite also switches on its disabled cases.
  foreach(unit parcel extra)
    add_test(NAME ${unit} COMMAND parcel_test --run_test=${unit} --run_test=!parcel/discount)
  endforeach()
endif()
