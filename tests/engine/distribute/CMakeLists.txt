cmutate_test(distribute SOURCES cluster_test.cpp even_parts_test.cpp
             LIBRARIES cmutate_distribute cmutate_shell_project rapidcheck)
