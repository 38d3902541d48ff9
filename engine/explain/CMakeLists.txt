cmutate_component(explain
  SOURCES call_sites.cpp explain_survivors.cpp reached_code.cpp result_differences.cpp seen_values.cpp
          surroundings.cpp survivors.cpp test_output.cpp traced_runs.cpp value_text.cpp
  PUBLIC cmutate_baseline
  PRIVATE cmutate_gaps llvm::LLVM)
