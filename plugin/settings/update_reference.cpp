// Rewrites the JSON Schema and the generated end of the manual's page, for maintainers.
#include "engine/support/files.hpp"
#include "plugin/settings/reference.hpp"

#include <iostream>

int main() try {
  using namespace cmutate;
  const std::string reference = settings_reference();
  const std::string page = read_file("docs/settings.md");
  const std::string first_heading = reference.substr(0, reference.find('\n') + 1);
  write_file("docs/settings.md", page.substr(0, page.find(first_heading)) + reference);
  write_file("plugin/settings/cmutate.schema.json", settings_schema());
  return 0;
} catch (const std::exception& error) {
  std::cerr << "error: " << error.what() << '\n';
  return 1;
}
