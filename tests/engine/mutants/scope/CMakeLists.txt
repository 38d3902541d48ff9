cmutate_test(scope SOURCES file_roles_test.cpp role_signs_test.cpp scope_test.cpp LIBRARIES cmutate_frameworks cmutate_scope)
