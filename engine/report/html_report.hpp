#pragma once

#include <string>
#include <string_view>

namespace cmutate {

/// One page that needs no network: the viewer, a summary above it, and the text of a JSON report.
std::string html_report(std::string_view json);

} // namespace cmutate
