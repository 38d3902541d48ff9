cmake_minimum_required(VERSION 3.28)
project(shop CXX)
set(CMAKE_CXX_STANDARD 20)
enable_testing()

add_library(shop src/shop.cpp)
target_sources(shop PUBLIC FILE_SET CXX_MODULES FILES src/shop.cppm src/tax.cppm src/units.cppm)
target_include_directories(shop PRIVATE src/private)
target_compile_definitions(shop PRIVATE RATE=20)

add_executable(receipt_test tests/receipt_test.cpp src/receipt.cpp)
target_link_libraries(receipt_test shop)
add_test(NAME receipt COMMAND receipt_test)
