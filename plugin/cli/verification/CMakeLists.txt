cmutate_component(verification
  SOURCES filters.cpp plain_copy.cpp rules.cpp verifier.cpp
  PUBLIC cmutate_ctest cmutate_report cmutate_runtime cmutate_sandbox
  PRIVATE cmutate_store cmutate_choice)
