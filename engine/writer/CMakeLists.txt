foreach(folder calls driver naming reading search text)
  add_subdirectory(${folder})
endforeach()

cmutate_component(writer
  SOURCES compile_check.cpp drafts.cpp driver_build.cpp formatting.cpp group_search.cpp proof.cpp switched_code.cpp test_groups.cpp test_place.cpp
          workspace.cpp write_tests.cpp
  PUBLIC cmutate_report
  PRIVATE cmutate_build_tree cmutate_schemata cmutate_inventory cmutate_lexical cmutate_test_reading cmutate_test_text nlohmann_json::nlohmann_json)
add_dependencies(cmutate_writer cmutate-search)
cmutate_embed(cmutate_writer driver_calls driver/calls.h)
cmutate_embed(cmutate_writer driver_header driver/driver.h)
cmutate_embed(cmutate_writer driver_exchange driver/exchange.h)
cmutate_embed(cmutate_writer driver_core driver/driver.c)
cmutate_embed(cmutate_writer driver_coverage driver/coverage.c)
cmutate_embed(cmutate_writer driver_objects driver/objects.c)
cmutate_embed(cmutate_writer driver_switches driver/switches.c)
cmutate_embed(cmutate_writer driver_system_calls driver/system_calls.c)
cmutate_embed(cmutate_writer driver_wrapped driver/wrapped.c)
