#include "adapters/dashboard/upload.hpp"

#include "adapters/dashboard/http.hpp"
#include "engine/support/error.hpp"
#include "engine/support/installation.hpp"
#include "engine/support/text.hpp"
#include "engine/support/url.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace cmutate {
namespace {

std::string without_key(std::string_view text, const std::string& key) {
  return replace_all(replace_all(text, key, "***"), url_encoded(key), "***");
}

/// The key goes before the text is cut, so that no part of it is left.
std::string quoted_answer(const HttpAnswer& answer, const std::string& key) {
  constexpr std::size_t longest = 300;
  const std::string said = without_key(trim(answer.body), key);
  return said.empty() ? "" : ": " + said.substr(0, longest);
}

struct Setback {
  std::string cause;
  std::string cure;
};

Setback setback_of(const HttpAnswer& answer, const std::string& key) {
  if (!answer.failure.empty())
    return {answer.failure, "Check dashboard.base_url, the network and any proxy."};
  const std::string status = fmt::format("HTTP {}{}", answer.status, quoted_answer(answer, key));
  if (answer.status == 401 || answer.status == 403)
    return {"it refused the key with " + status,
            fmt::format("Check that {} is the key of dashboard.project.", dashboard_key_variable)};
  if (!answer.redirect.empty())
    return {"it redirects to " + answer.redirect,
            "The key is sent to no other address. If you trust that server, name it in dashboard.base_url."};
  if (answer.status == 413)
    return {"the report is too large for it, " + status, "Upload parts of the project as modules."};
  if (answer.status >= 500 || answer.status == 429)
    return {"it answered " + status, "Wait for the server to recover."};
  if (answer.status >= 300)
    return {"it answered " + status, "Check dashboard.project and dashboard.base_url."};
  return {"its answer names no report, " + status, "Check that dashboard.base_url is a Stryker dashboard."};
}

} // namespace

std::string upload_report(const DashboardDestination& destination, std::string_view report,
                          std::chrono::milliseconds time_limit) {
  const auto& [url, key] = destination;
  const HttpAnswer answer = http_put(url,
                                     {"Content-Type: application/json", "X-Api-Key: " + key,
                                      fmt::format("User-Agent: cmutate/{}", version())},
                                     report, time_limit);
  const auto receipt = nlohmann::json::parse(answer.body, nullptr, /*allow_exceptions=*/false);
  if (answer.status / 100 == 2 && receipt.contains("href") && receipt["href"].is_string())
    return without_key(receipt["href"].get<std::string>(), key);
  const auto [cause, cure] = setback_of(answer, key);
  throw Error(without_key(fmt::format("the upload to the dashboard at {} failed: {}", url, cause), key),
              cure + " The local reports are written; `cmutate report --reporters dashboard` tries again.");
}

} // namespace cmutate
