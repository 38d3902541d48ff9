cmutate_test(installed_module SOURCES installed_module_test.cpp NEEDS cmutate cmutate_manual_page)
target_compile_definitions(installed_module_test PRIVATE CMUTATE_CONDA_PREFIX="${CMUTATE_CONDA_PREFIX}"
                                                         CMUTATE_CMAKE="${CMAKE_COMMAND}")
