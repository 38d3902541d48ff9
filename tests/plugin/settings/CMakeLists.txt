cmutate_test(settings SOURCES settings_test.cpp LIBRARIES cmutate_settings)
