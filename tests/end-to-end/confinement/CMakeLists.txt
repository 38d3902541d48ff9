cmutate_test(confinement
  SOURCES confinement_test.cpp outside_test.cpp surroundings_test.cpp
  LIBRARIES cmutate_end_to_end_test_support)
