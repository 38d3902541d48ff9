cmutate_component(history
  SOURCES changes.cpp comparison.cpp history_file.cpp history_join.cpp outline.cpp run_log.cpp snapshot.cpp sqlite.cpp verdict_store.cpp
  PUBLIC cmutate_lexical cmutate_report
  PRIVATE SQLite::SQLite3 nlohmann_json::nlohmann_json)
