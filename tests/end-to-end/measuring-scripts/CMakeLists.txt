cmutate_test(measuring_scripts SOURCES measuring_scripts_test.cpp
             LIBRARIES cmutate_end_to_end_test_support nlohmann_json::nlohmann_json
             LONG ScaleScript.ComparesTwoGeneratedProjectsPhaseByPhase)
