cmake_minimum_required(VERSION 3.20)
project(shop LANGUAGES CXX)

add_library(shop src/cart.cpp src/pricing.cpp src/stock.cpp)
target_include_directories(shop PUBLIC include)
target_compile_features(shop PUBLIC cxx_std_17)

enable_testing()
find_package(GTest REQUIRED)
include(GoogleTest)
add_executable(shop_tests tests/cart_test.cpp tests/pricing_test.cpp tests/stock_test.cpp)
target_link_libraries(shop_tests PRIVATE shop GTest::gtest_main)
gtest_discover_tests(shop_tests)

find_package(CMutate QUIET)
if(CMutate_FOUND)
  cmutate_add_subject(shop)
endif()
