cmutate_component(scenario_search
  SOURCES difference.cpp driver_process.cpp input_fault.cpp kills.cpp misuse.cpp other_objects.cpp polish.cpp polish_values.cpp
          review.cpp rounds.cpp scenario_maker.cpp search.cpp shrink.cpp shrink_text.cpp shrink_value.cpp value_maker.cpp
          written_structure.cpp
  PUBLIC cmutate_calls
  PRIVATE cmutate_test_naming)
cmutate_share_headers(cmutate_scenario_search PUBLIC "${PROJECT_SOURCE_DIR}/engine/writer/driver")

cmutate_helper_program(search USES_LLVM main.cpp)
target_link_libraries(cmutate-search PRIVATE cmutate_scenario_search llvm::fuzzer Threads::Threads)
