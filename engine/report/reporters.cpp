#include "engine/report/reporters.hpp"

#include "engine/report/html_report.hpp"
#include "engine/report/json_report.hpp"

#include <algorithm>
#include <array>

namespace cmutate {
namespace {

/// What the formats are made from. The JSON is written once, however many of them hold it.
class ReportSource {
public:
  ReportSource(const Results& results, const std::vector<LoggedRun>& trend)
      : results_(results), trend_(trend) {}

  std::string html() { return html_report(results_, json(), trend_); }

  const std::string& json() {
    if (json_.empty()) json_ = json_report(results_);
    return json_;
  }

private:
  const Results& results_;
  const std::vector<LoggedRun>& trend_;
  std::string json_;
};

struct FileReporter {
  const char* name;
  const char* file_name;
  std::string (*render)(ReportSource&);
};

constexpr std::array file_reporters = {
    FileReporter{"json", json_report_name, [](ReportSource& source) { return source.json(); }},
    FileReporter{"html", "mutation-report.html", [](ReportSource& source) { return source.html(); }},
};

} // namespace

std::vector<std::string> reporter_names() {
  std::vector<std::string> names = {"terminal"};
  for (const FileReporter& reporter : file_reporters) names.emplace_back(reporter.name);
  return names;
}

std::vector<Path> write_reports(const Results& results, const std::vector<std::string>& reporters,
                                const Path& reports_dir, const std::vector<LoggedRun>& trend) {
  ReportSource source(results, trend);
  std::vector<Path> written;
  for (const FileReporter& reporter : file_reporters)
    if (std::ranges::count(reporters, reporter.name) > 0)
      replace_file(written.emplace_back(reports_dir / reporter.file_name), reporter.render(source));
  return written;
}

} // namespace cmutate
