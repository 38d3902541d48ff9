#include "engine/report/reporters.hpp"

#include "engine/report/code_quality_report.hpp"
#include "engine/report/html_report.hpp"
#include "engine/report/json_report.hpp"
#include "engine/report/junit_report.hpp"
#include "engine/report/markdown_report.hpp"
#include "engine/report/sarif_report.hpp"

#include <algorithm>
#include <array>

namespace cmutate {
namespace {

/// What the formats are made from. The JSON is written once, however many of them hold it.
class ReportSource {
public:
  ReportSource(const Results& results, const std::vector<LoggedRun>& trend, const Path& reports_dir)
      : results_(results), trend_(trend), reports_dir_(reports_dir) {}

  const Results& results() const { return results_; }
  std::string html() {
    return html_report(results_, json(), trend_,
                       load_written_tests(reports_dir_, results_, results_.source_root));
  }

  const std::string& json() {
    if (json_.empty()) json_ = json_report(results_);
    return json_;
  }

private:
  const Results& results_;
  const std::vector<LoggedRun>& trend_;
  const Path& reports_dir_;
  std::string json_;
};

struct FileReporter {
  const char* name;
  const char* extension;
  /// Null for the JSON, which is too large to copy.
  std::string (*render)(ReportSource&);
};

constexpr std::array file_reporters = {
    FileReporter{"json", "json", nullptr},
    FileReporter{"html", "html", [](ReportSource& source) { return source.html(); }},
    FileReporter{"sarif", "sarif", [](ReportSource& source) { return sarif_report(source.results()); }},
    FileReporter{"junit", "xml", [](ReportSource& source) { return junit_report(source.results()); }},
    FileReporter{"markdown", "md", [](ReportSource& source) { return markdown_report(source.results()); }},
    FileReporter{"codequality", "codequality.json",
                 [](ReportSource& source) { return code_quality_report(source.results()); }},
};

} // namespace

std::vector<std::string> reporter_names() {
  std::vector<std::string> names = {"terminal"};
  for (const FileReporter& reporter : file_reporters) names.emplace_back(reporter.name);
  names.insert(names.end(), {"github", "dashboard"});
  return names;
}

std::vector<Path> write_reports(const Results& results, const std::vector<std::string>& reporters,
                                const Path& reports_dir, const std::vector<LoggedRun>& trend) {
  ReportSource source(results, trend, reports_dir);
  std::vector<Path> written;
  for (const FileReporter& reporter : file_reporters) {
    if (std::ranges::count(reporters, reporter.name) == 0) continue;
    const Path& file =
        written.emplace_back(reports_dir / (std::string(report_file_stem) + reporter.extension));
    if (reporter.render != nullptr) {
      replace_file(file, reporter.render(source));
    } else {
      replace_file(file, source.json());
      fs::remove(reports_dir / unreported_results_name);
    }
  }
  return written;
}

} // namespace cmutate
