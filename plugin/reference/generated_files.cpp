#include "plugin/reference/generated_files.hpp"

#include "plugin/reference/manual.hpp"
#include "plugin/reference/operator_tables.hpp"
#include "plugin/reference/settings_tables.hpp"
#include "plugin/settings/reference.hpp"

namespace cmutate {
namespace {

/// For a page that is written by hand down to the first heading of its generated end.
std::string with_generated_end(const Path& page, const std::string& end) {
  const std::string text = read_file(page);
  return text.substr(0, text.find(end.substr(0, end.find('\n') + 1))) + end;
}

} // namespace

std::map<Path, std::string> generated_files(const Path& root) {
  return {
      {"docs/commands.md", manual_as_markdown(manual_sections(all_commands()))},
      {"docs/operators.md", with_generated_end(root / "docs/operators.md", operator_tables())},
      {"docs/settings.md", with_generated_end(root / "docs/settings.md", settings_tables())},
      {"plugin/settings/cmutate.schema.json", settings_schema()},
  };
}

} // namespace cmutate
