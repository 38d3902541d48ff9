cmutate_test(reuse SOURCES indirect_inputs_test.cpp cases_test.cpp commands_test.cpp damage_test.cpp merging_test.cpp reuse_test.cpp
                           read_inputs_test.cpp saves_test.cpp stopping_test.cpp
             LIBRARIES cmutate_end_to_end_test_support nlohmann_json::nlohmann_json
             LONG Damage.EachKindOfWorkFileIsMadeAnewWhateverBecameOfIt)
cmutate_test(random_edits SOURCES random_edits_test.cpp LIBRARIES cmutate_end_to_end_test_support)
cmutate_test(random_kills SOURCES random_kills_test.cpp LIBRARIES cmutate_end_to_end_test_support
             LONG */MakeAndNoNamespaces)
