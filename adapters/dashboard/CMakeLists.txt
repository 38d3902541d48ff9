# libcurl is loaded on first use, so only its headers are needed here.
cmutate_component(dashboard SOURCES http.cpp upload.cpp
  PUBLIC cmutate_model
  PRIVATE cmutate_git cmutate_process nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
target_include_directories(cmutate_dashboard SYSTEM PRIVATE "$<TARGET_PROPERTY:CURL::libcurl,INTERFACE_INCLUDE_DIRECTORIES>")
