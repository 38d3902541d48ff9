#pragma once

#include "engine/model/results.hpp"
#include "engine/store/sqlite.hpp"

// The history's table `results`, which holds what the reports show. It has a row for each mutated file, and
// one for everything else.
namespace cmutate {

/// `report_digest` identifies the JSON report beside the history, and is empty if there is none.
void write_results_table(const Database& history, const Results& results, const std::string& report_digest);

/// The results, with their files in order of path. Nothing if the table is empty or damaged, or if there is a
/// JSON report now that was not there when the table was written.
std::optional<Results> read_results_table(const Database& history, const std::string& report_digest);

} // namespace cmutate
