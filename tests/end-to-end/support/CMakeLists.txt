cmutate_component(end_to_end_test_support SOURCES mutation_run.cpp tiny_project.cpp
                  PUBLIC cmutate_report cmutate_test_support)
add_dependencies(cmutate_end_to_end_test_support cmutate)
