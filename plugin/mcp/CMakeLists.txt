cmutate_component(mcp
  SOURCES answers.cpp child.cpp explain_tools.cpp input.cpp jobs.cpp result_tools.cpp run_tools.cpp server.cpp
          survivors.cpp tool.cpp toolbox.cpp
  PUBLIC cmutate_process cmutate_report nlohmann_json::nlohmann_json
  PRIVATE cmutate_frameworks cmutate_store)
