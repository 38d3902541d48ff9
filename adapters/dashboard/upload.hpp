#pragma once

#include "engine/model/settings.hpp"

#include <chrono>

namespace cmutate {

inline constexpr const char* dashboard_key_variable = "STRYKER_DASHBOARD_API_KEY";

/// Where on a Stryker dashboard a report goes.
struct DashboardDestination {
  std::string url;
  /// A secret: it belongs in the request's header and nowhere else.
  std::string key;
};

/// From the settings, the environment and git, without any use of the network. Throws if something that an
/// upload needs is missing or malformed.
DashboardDestination dashboard_destination(const DashboardSettings& settings, const Path& source_root);

/// Uploads a JSON report and returns the URL at which the dashboard shows it. Throws on failure. Neither the
/// URL nor the error contains the key, even if the server echoes it.
std::string upload_report(const DashboardDestination& destination, std::string_view report,
                          std::chrono::milliseconds time_limit = std::chrono::minutes(5));

} // namespace cmutate
