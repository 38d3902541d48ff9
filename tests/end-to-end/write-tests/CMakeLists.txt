cmutate_test(write_tests SOURCES frameworks_test.cpp write_tests_test.cpp
  LIBRARIES nlohmann_json::nlohmann_json cmutate_end_to_end_test_support
  LONG "*InEachFramework*" "*OrdinaryCode")
