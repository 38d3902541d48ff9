set(packages "${PROJECT_BINARY_DIR}/npm-mcp-client")
set(sdk "${packages}/node_modules/@modelcontextprotocol/sdk/package.json")
cmutate_npm_packages(client "${packages}" "${sdk}" "the official client of the Model Context Protocol")

cmutate_test(mcp_client SOURCES mcp_client_test.cpp "${sdk}" LIBRARIES cmutate_end_to_end_test_support)
