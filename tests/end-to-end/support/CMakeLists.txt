cmutate_component(end_to_end_test_support SOURCES gates.cpp mutation_run.cpp running_cmutate.cpp tiny_project.cpp
                  PUBLIC cmutate_store cmutate_report cmutate_test_support)
add_dependencies(cmutate_end_to_end_test_support cmutate)
