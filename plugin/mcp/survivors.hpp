#pragma once

#include "engine/report/written_tests.hpp"
#include "plugin/mcp/tool.hpp"

namespace cmutate::mcp {

/// The filters, the detail and the page.
std::vector<Parameter> survivor_parameters();

/// The filters and the page.
std::vector<Parameter> gap_parameters();

/// The answer of `list_gaps`. It throws as `survivors_of` does.
Json gaps_of(const Results& report, const Json& arguments, const WrittenTests& written = {});

/// The answer of `list_survivors`. Throws if a filter matches nothing in the report, since a typo must not
/// look like "no survivors".
Json survivors_of(const Results& report, const Json& arguments, const WrittenTests& written = {});

} // namespace cmutate::mcp
