#pragma once

#include "engine/report/json_fields.hpp"
#include "engine/report/suggestions.hpp"

namespace cmutate {

ReportJson suggestion_json(const TestSuggestion& suggestion);

/// The rows of `tests_by_kills`, as a JSON array.
ReportJson test_kills_json(const Results& results);

} // namespace cmutate
