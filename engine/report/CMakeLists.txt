cmutate_component(report
  SOURCES ci_findings.cpp code_quality_report.cpp console.cpp diff.cpp github_report.cpp html_report.cpp
          json_fields.cpp json_gaps.cpp json_reader.cpp json_suggestions.cpp json_summary.cpp json_writer.cpp
          junit_report.cpp markdown_report.cpp outcome.cpp progress_writer.cpp reported_mutant.cpp reporters.cpp
          sarif_report.cpp suggestions.cpp terminal_findings.cpp terminal_gaps.cpp terminal_report.cpp terminal_style.cpp
          terminal_suggestions.cpp utf16_positions.cpp
          json_written_tests.cpp terminal_written_tests.cpp test_offers.cpp tests_patch.cpp written_tests.cpp
  PUBLIC cmutate_gaps cmutate_ports
  PRIVATE cmutate_operators llvm::LLVM nlohmann_json::nlohmann_json)

set(packages "${PROJECT_BINARY_DIR}/npm")
set(bundle "${packages}/node_modules/mutation-testing-elements/dist/mutation-test-elements.js")
cmutate_npm_packages(viewer "${packages}" "${bundle}" "the viewer of HTML reports")

# The licences of what the viewer bundles ask that their notices go with each copy, and each report is one.
set(viewer "${CMAKE_CURRENT_BINARY_DIR}/viewer.js")
add_custom_command(OUTPUT "${viewer}"
  COMMAND "${CMAKE_COMMAND}" "-DNOTICE=${PROJECT_SOURCE_DIR}/NOTICE" "-DSCRIPT=${bundle}" "-DOUTPUT=${viewer}"
          -P "${PROJECT_SOURCE_DIR}/cmake/PrependNotice.cmake"
  DEPENDS "${bundle}" "${PROJECT_SOURCE_DIR}/NOTICE" "${PROJECT_SOURCE_DIR}/cmake/PrependNotice.cmake"
  COMMENT "Adding the notices to the viewer"
  VERBATIM)

set(page "${CMAKE_CURRENT_BINARY_DIR}/page")
file(GLOB page_sources CONFIGURE_DEPENDS viewer/*.tsx viewer/*/*.ts viewer/*/*.tsx viewer/style/*.css)
add_custom_command(OUTPUT "${page}.js" "${page}.css"
  COMMAND "${CMAKE_COMMAND}" -E env "NODE_PATH=${packages}/node_modules" "${packages}/node_modules/.bin/esbuild"
          page=main.tsx page=style/page.css --bundle --minify --log-level=warning "--outdir=${CMAKE_CURRENT_BINARY_DIR}"
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/viewer"
  DEPENDS "${bundle}" viewer/tsconfig.json ${page_sources}
  COMMENT "Bundling the page of HTML reports"
  VERBATIM)

cmutate_embed(cmutate_report report_viewer "${viewer}")
cmutate_embed(cmutate_report report_page viewer/page.html)
cmutate_embed(cmutate_report report_style "${page}.css")
cmutate_embed(cmutate_report report_script "${page}.js")
