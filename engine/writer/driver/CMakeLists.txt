# The project's compiler builds these at run time. This target holds them to our warnings and linters.
add_library(cmutate_driver_check OBJECT coverage.c driver.c objects.c switches.c system_calls.c wrapped.c)
cmutate_common_settings(cmutate_driver_check)
set_target_properties(cmutate_driver_check PROPERTIES UNITY_BUILD OFF)
target_include_directories(cmutate_driver_check PRIVATE ../../build/runtime)
