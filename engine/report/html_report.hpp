#pragma once

#include "engine/model/results.hpp"
#include "engine/report/logged_run.hpp"
#include "engine/report/written_tests.hpp"

#include <span>

namespace cmutate {

/// One page that needs no network; its code is in viewer/. `json` is the JSON report of the results, and
/// `trend` the stored runs, oldest first.
std::string html_report(const Results& results, std::string_view json, std::span<const LoggedRun> trend,
                        const WrittenTests& written = {});

} // namespace cmutate
