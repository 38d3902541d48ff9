cmutate_test(random_projects SOURCES checks.cpp draft.cpp layout.cpp plain_build.cpp random_projects_test.cpp scenarios.cpp
             LIBRARIES cmutate_end_to_end_test_support)
