#pragma once

#include "adapters/dashboard/destination.hpp"

#include <chrono>

namespace cmutate {

/// Sends a JSON report, and returns the address at which the dashboard shows it. Throws for any other
/// outcome. Neither holds the key, even if the server repeats it.
std::string upload_report(const DashboardDestination& destination, std::string_view report,
                          std::chrono::milliseconds time_limit = std::chrono::minutes(5));

} // namespace cmutate
