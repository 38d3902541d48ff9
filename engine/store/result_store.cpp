#include "engine/store/result_store.hpp"

#include "engine/report/json_report.hpp"
#include "engine/report/reporters.hpp"
#include "engine/store/history_file.hpp"
#include "engine/store/results_table.hpp"
#include "engine/store/run_log.hpp"
#include "engine/support/digest.hpp"

#include <fmt/core.h>

namespace cmutate {
namespace {

/// Empty if the folder has no JSON report.
std::string digest_of_report(const Path& folder) {
  return fs::exists(folder / json_report_name) ? digest_of(read_file(folder / json_report_name)) : "";
}

/// The file whose results count if the history's do not. It need not exist.
Path report_to_import(const Path& folder) {
  return folder / (fs::exists(folder / unreported_results_name) ? unreported_results_name : json_report_name);
}

/// Nothing if the history has no results, if their reports have been removed, or if the folder has newer
/// ones.
std::optional<Results> current_results(const Database& history, const Path& folder) {
  if (fs::exists(folder / unreported_results_name)) return std::nullopt;
  const std::string digest = digest_of_report(folder);
  if (digest.empty() && !fs::exists(folder / report_stamp_name)) return std::nullopt;
  return read_results_table(history, digest);
}

/// The same for a command that has not opened the history. A history that cannot be read has no results.
std::optional<Results> current_results(const Path& folder) try {
  return current_results(open_existing_history(folder), folder);
} catch (const Error&) {
  return std::nullopt;
}

} // namespace

ResultStore::ResultStore(Path reports_dir, bool with_history, Observer& observer)
    : folder_(std::move(reports_dir)), observer_(observer) {
  fs::create_directories(folder_);
  if (with_history) history_ = open_history(folder_, observer);
  // A run that is killed while it writes a report leaves the draft behind.
  for (const Path& file : std::vector<Path>(fs::directory_iterator(folder_), {}))
    if (is_report_file(file.filename().native()) && file.extension() == ".tmp") fs::remove(file);
}

std::optional<Results> ResultStore::latest_results() const {
  std::optional<Results> results;
  if (history_)
    results = current_results(*history_, folder_);
  else if (fs::exists(folder_ / report_stamp_name)) // no report has the last run's results
    results = current_results(folder_);
  if (results) return results;
  const Path report = report_to_import(folder_);
  if (!fs::exists(report)) return std::nullopt;
  try {
    return read_report(report);
  } catch (const NewerFormat&) {
    throw;
  } catch (const Error& error) {
    observer_.warn(fmt::format("{}. It is kept as {}, and a new report is written", error.what(),
                               set_aside(report).filename().string()));
  }
  return latest_results();
}

std::vector<Path> ResultStore::save(const Results& results, const std::vector<std::string>& reporters) const {
  const bool has_json = std::ranges::count(reporters, "json") > 0;
  if (has_json) fs::remove(folder_ / report_stamp_name);
  if (!history_) {
    if (!has_json) replace_file(folder_ / unreported_results_name, json_report(results));
    return write_reports(results, reporters, folder_);
  }
  // The reports come first: if CMutate is killed in between, the new JSON report is imported.
  std::vector<Path> reports = write_reports(results, reporters, folder_, RunLog(*history_).trend());
  write_results_table(*history_, results, digest_of_report(folder_));
  fs::remove(folder_ / unreported_results_name);
  if (!has_json) write_file(folder_ / report_stamp_name, "");
  return reports;
}

void ResultStore::add_run(const Results& results, const RunOrigin& origin) const {
  if (history_) RunLog(*history_).add(results, origin, std::time(nullptr));
}

std::string ResultStore::log_name(const std::string& mutant) {
  return Path(logs_folder_name) / Path(mutant + ".log").filename(); // an imported id may hold slashes
}

void ResultStore::set_log(const std::string& mutant, std::string_view text) const {
  if (text.empty())
    fs::remove(folder_ / log_name(mutant));
  else
    write_file(folder_ / log_name(mutant), text);
}

Results load_results(const Path& folder_or_report) {
  if (!fs::is_directory(folder_or_report)) return read_report(folder_or_report);
  std::optional<Results> results = current_results(folder_or_report);
  return results ? std::move(*results) : read_report(report_to_import(folder_or_report));
}

} // namespace cmutate
