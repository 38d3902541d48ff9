cmutate_test(mcp SOURCES answers_test.cpp jobs_test.cpp server_test.cpp LIBRARIES cmutate_mcp)
