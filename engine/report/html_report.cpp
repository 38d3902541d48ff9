#include "engine/report/html_report.hpp"

#include <llvm/ADT/StringRef.h>

namespace cmutate {
namespace embedded {
std::string_view report_page();
std::string_view report_viewer();
} // namespace embedded

std::string html_report(std::string_view json) {
  const auto [before_viewer, rest] = llvm::StringRef(embedded::report_page()).split("@VIEWER@");
  const auto [before_report, after_report] = rest.split("@REPORT@");
  std::string page = before_viewer.str();
  page.append(embedded::report_viewer()).append(before_report);
  // Every `<` is escaped, since `<!--<script` derails an HTML parser as much as `</script` does.
  for (const char character : json) {
    if (character == '<')
      page += "\\u003c";
    else
      page += character;
  }
  page.append(after_report);
  return page;
}

} // namespace cmutate
