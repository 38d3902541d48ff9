cmutate_component(mcp
  SOURCES abridge.cpp child.cpp error_json.cpp explain_tools.cpp input.cpp jobs.cpp parameters.cpp progress.cpp
          result_tools.cpp run_tools.cpp server.cpp survivors.cpp toolbox.cpp
  PUBLIC cmutate_process nlohmann_json::nlohmann_json
  PRIVATE cmutate_frameworks cmutate_report)
