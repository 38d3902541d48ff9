#include "engine/report/json_suggestions.hpp"

#include "engine/report/outcome.hpp"
#include "engine/support/text.hpp"

namespace cmutate {
namespace {

/// The name must match that in the JSON report, since the HTML page looks the test up by name.
ReportJson placed_test_json(const TestUnit& test) {
  return {{"name", to_valid_utf8(test.id)},
          {"file", test.file.empty() ? ReportJson() : ReportJson(test.file)},
          {"line", test.line == 0 ? ReportJson() : ReportJson(test.line)}};
}

} // namespace

ReportJson suggestion_json(const TestSuggestion& suggestion) {
  ReportJson nearest;
  if (suggestion.nearest_test) {
    nearest = placed_test_json(*suggestion.nearest_test);
    nearest["covers"] = suggestion.nearest_test_covers;
  }
  return {{"hint", suggestion.hint},
          {"nearestTest", std::move(nearest)},
          {"framework", suggestion.framework},
          {"skeleton", suggestion.skeleton}};
}

ReportJson test_kills_json(const Results& results) {
  ReportJson rows = ReportJson::array();
  for (const TestKills& row : tests_by_kills(results)) {
    rows.push_back(placed_test_json(*row.test));
    rows.back().update({{"kills", row.kills}, {"covered", row.covered}, {"survived", row.survivors}});
  }
  return rows;
}

} // namespace cmutate
