cmutate_component(pipeline
  SOURCES advice.cpp bench.cpp dependents.cpp inventory.cpp ledger.cpp line_coverage.cpp mentions.cpp phases.cpp
          run.cpp single_build.cpp targeting.cpp try_edit.cpp workshop.cpp
  PUBLIC cmutate_analysis cmutate_execution cmutate_lexical cmutate_schemata cmutate_scope
  PRIVATE cmutate_operators cmutate_runtime)
