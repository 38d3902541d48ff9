cmutate_component(verification SOURCES plain_copy.cpp rules.cpp verifier.cpp PUBLIC cmutate_ctest cmutate_sandbox)
