# The rules stand apart, so that they can be tested without a build system.
cmutate_component(verification_rules SOURCES rules.cpp PUBLIC cmutate_model)

cmutate_component(verification
  SOURCES plain_copy.cpp verifier.cpp
  PUBLIC cmutate_verification_rules cmutate_ctest cmutate_sandbox)
