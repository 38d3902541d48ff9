cmutate_test(runtime SOURCES build_log_test.cpp fork_server_test.cpp runtime_library_test.cpp variables_test.cpp
             LIBRARIES cmutate_runtime cmutate_sandbox)
