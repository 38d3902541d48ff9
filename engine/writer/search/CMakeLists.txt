cmutate_component(scenario_search
  SOURCES difference.cpp driver_process.cpp kills.cpp misuse.cpp polish.cpp review.cpp scenario_maker.cpp
          search.cpp shrink.cpp shrink_text.cpp value_maker.cpp
  PUBLIC cmutate_calls)
cmutate_share_headers(cmutate_scenario_search PUBLIC "${PROJECT_SOURCE_DIR}/engine/writer/driver")

cmutate_helper_program(search main.cpp)
target_link_libraries(cmutate-search PRIVATE cmutate_scenario_search llvm::fuzzer Threads::Threads)
