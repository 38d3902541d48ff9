cmutate_component(store
  SOURCES comparison.cpp history_file.cpp merge_results.cpp result_store.cpp results_table.cpp run_log.cpp
          sqlite.cpp verdict_store.cpp
  PUBLIC cmutate_diff cmutate_report
  PRIVATE SQLite::SQLite3 nlohmann_json::nlohmann_json)
