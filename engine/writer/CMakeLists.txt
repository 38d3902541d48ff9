cmutate_component(writer SOURCES write_tests.cpp PUBLIC cmutate_report)
