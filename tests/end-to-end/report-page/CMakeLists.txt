set(packages "${PROJECT_BINARY_DIR}/npm-report-page")
set(driver "${packages}/node_modules/playwright-core/package.json")
cmutate_npm_packages(. "${packages}" "${driver}" "the driver of the browser that tests HTML reports")
add_custom_target(report_page_driver ALL DEPENDS "${driver}")

add_test(NAME report_page_test COMMAND node "${CMAKE_CURRENT_SOURCE_DIR}/report_page_test.js")
set_tests_properties(report_page_test PROPERTIES SKIP_RETURN_CODE 77
  ENVIRONMENT "NODE_PATH=${packages}/node_modules;CMUTATE_PROGRAM=${PROJECT_BINARY_DIR}/bin/cmutate")
