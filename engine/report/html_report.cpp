#include "engine/report/html_report.hpp"

#include "engine/report/json_suggestions.hpp"
#include "engine/report/json_written_tests.hpp"
#include "engine/report/outcome.hpp"

#include <llvm/ADT/StringRef.h>

namespace cmutate {
namespace embedded {
std::string_view report_page();
std::string_view report_style();
std::string_view report_viewer();
std::string_view report_script();
} // namespace embedded

namespace {

ReportJson written_for_page(const WrittenTests& written) {
  std::vector<const WrittenTest*> tests;
  tests.reserve(written.tests.size());
  for (const WrittenTest& test : written.tests) tests.push_back(&test);
  return {
      {"tests", written_tests_json(tests)}, {"reasons", written.reasons}, {"caution", written_test_caution}};
}

/// The data for the page's summary that the JSON report lacks.
std::string page_summary(const Results& results, std::span<const LoggedRun> trend,
                         const WrittenTests& written) {
  ReportJson summary = {{"trend", ReportJson::array()},
                        {"pseudoTested", ReportJson::array()},
                        {"missedThresholds", missed_thresholds(results)},
                        {"testsByKills", test_kills_json(results)},
                        {"written", written_for_page(written)}};
  for (const LoggedRun& run : trend)
    summary["trend"].push_back({{"number", run.number},
                                {"finished", run.finished},
                                {"revision", run.revision},
                                {"scope", run.scope},
                                {"score", run.score}});
  summary["changes"] = trend.size() < 2 ? ReportJson()
                                        : ReportJson{{"since", trend[trend.size() - 2].number},
                                                     {"killed", trend.back().newly_killed},
                                                     {"alive", trend.back().newly_alive}};
  for (const auto& [file, line, function] : pseudo_tested_functions(results))
    summary["pseudoTested"].push_back({{"file", file}, {"line", line}, {"function", function}});
  return dump_json(summary);
}

/// Fills the template's slots from first to last, so that inserted text is never searched for a slot's
/// marker.
class PageTemplate {
public:
  /// Reserves the space, since growing the string would briefly hold the large page twice.
  explicit PageTemplate(std::size_t json_bytes) { page_.reserve(2 * json_bytes); }

  void put_code(std::string_view slot, std::string_view code) {
    const auto [before, after] = rest_.split(slot);
    page_.append(before).append(code);
    rest_ = after;
  }

  /// Every `<` is escaped, since `<!--<script` derails an HTML parser as much as `</script` does.
  void put_json(std::string_view slot, std::string_view json) {
    put_code(slot, "");
    for (std::size_t at = 0; (at = json.find('<')) != std::string_view::npos; json.remove_prefix(at + 1))
      page_.append(json.substr(0, at)).append("\\u003c");
    page_ += json;
  }

  std::string finish() { return std::move(page_.append(rest_)); }

private:
  llvm::StringRef rest_ = embedded::report_page();
  std::string page_;
};

} // namespace

std::string html_report(const Results& results, std::string_view json, std::span<const LoggedRun> trend,
                        const WrittenTests& written) {
  PageTemplate page(json.size());
  page.put_code("@STYLE@", embedded::report_style());
  page.put_code("@VIEWER@", embedded::report_viewer());
  page.put_json("@SUMMARY@", page_summary(results, trend, written));
  page.put_json("@REPORT@", json);
  page.put_code("@SCRIPT@", embedded::report_script());
  return page.finish();
}

} // namespace cmutate
