# In any other build it is only compiled, so that it keeps up with the parsers. See scripts/fuzz.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=[^ ]*fuzzer-no-link")
  add_executable(parser_fuzzer parser_fuzzer.cpp)
  target_link_options(parser_fuzzer PRIVATE -fsanitize=fuzzer)
else()
  add_library(parser_fuzzer OBJECT parser_fuzzer.cpp)
endif()
unset(precompiled_headers) # they are GoogleTest's
cmutate_common_settings(parser_fuzzer)
target_link_libraries(parser_fuzzer PRIVATE cmutate_ctest cmutate_diff cmutate_exemptions cmutate_schemata)
