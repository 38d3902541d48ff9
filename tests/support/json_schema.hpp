#pragma once

#include "engine/os/linux/tool.hpp"
#include "engine/support/installation.hpp"

namespace cmutate::test {

/// The npm packages that the build fetches along with the report viewer.
inline Path npm_packages() {
  return installation_prefix() / "npm" / "node_modules";
}

/// What Ajv has against a JSON text; empty if it follows the schema.
inline std::string schema_violations(const Path& schema, std::string_view json) {
  constexpr const char* script = R"(
    const Ajv = require("ajv");
    const [schema, data] = process.argv.slice(1).map((file) => JSON.parse(require("fs").readFileSync(file)));
    const ajv = new Ajv({ allowUnionTypes: true, validateFormats: false });
    if (!ajv.validate(schema, data)) console.log(ajv.errorsText());)";
  const TemporaryFolder folder;
  write_file(folder.path() / "data.json", json);
  return tool_output(
      {.arguments = {"node", "-e", script, schema.string(), (folder.path() / "data.json").string()},
       .environment = {{"NODE_PATH", npm_packages().string()}}});
}

} // namespace cmutate::test
