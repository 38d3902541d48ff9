#include "adapters/dashboard/upload.hpp"

#include "adapters/dashboard/http.hpp"
#include "adapters/git/revision.hpp"
#include "engine/support/environment.hpp"
#include "engine/support/error.hpp"
#include "engine/support/installation.hpp"
#include "engine/support/text.hpp"
#include "engine/support/url.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace cmutate {
namespace {

constexpr std::string_view public_dashboard = "https://dashboard.stryker-mutator.io";

std::string trimmed_variable(const char* name) {
  return std::string(trim(environment_variable(name)));
}

bool is_visible_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char byte) { return byte > ' ' && byte < 0x7F; });
}

/// Whether a server would take the segment for path navigation, however it is encoded.
bool is_path_navigation(std::string_view segment) {
  return segment.empty() || segment == "." || segment == "..";
}

std::string api_key() {
  std::string key = trimmed_variable(dashboard_key_variable);
  if (key.empty())
    throw Error(fmt::format("the dashboard reporter needs a key, and {} is not set", dashboard_key_variable),
                "Set it to the project's key from the dashboard, or leave the reporter out.");
  if (!is_visible_ascii(key))
    throw Error(fmt::format("{} holds a space, a line break or another character that no key has",
                            dashboard_key_variable),
                "Copy the key from the dashboard again.");
  return key;
}

std::string_view server_address(std::string_view base_url) {
  if (base_url.empty()) return public_dashboard;
  while (base_url.ends_with('/')) base_url.remove_suffix(1);
  const bool is_http = base_url.starts_with("https://") || base_url.starts_with("http://");
  // The message does not quote the URL, which may contain a password.
  if (!is_http || !is_visible_ascii(base_url) || base_url.find_first_of("?#@") != std::string_view::npos)
    throw Error("dashboard.base_url is not the address of a server",
                "It must start with https:// or http://, and hold no spaces, user name, ? or #.");
  return base_url;
}

std::string project_segments(const std::string& project) {
  constexpr const char* cure = "Set dashboard.project in .cmutate.yml, as in github.com/owner/repo.";
  if (project.empty()) throw Error("the dashboard reporter needs a project", cure);
  if (std::ranges::any_of(split(project, '/'), is_path_navigation))
    throw Error(fmt::format("dashboard.project cannot be \"{}\"", project), cure);
  return url_encoded_path(project);
}

std::string default_version(const Path& source_root) {
  // CI checks out a bare commit. The first is the branch of a pull request on GitHub; the last is GitLab's.
  for (const char* name : {"GITHUB_HEAD_REF", "GITHUB_REF_NAME", "CI_COMMIT_REF_NAME"})
    if (std::string version = trimmed_variable(name); !version.empty()) return version;
  const std::string branch = current_branch(source_root);
  return branch.empty() ? current_commit(source_root) : branch;
}

std::string version_segment(const std::string& given, const Path& source_root) {
  const std::string version = given.empty() ? default_version(source_root) : given;
  if (is_path_navigation(version))
    throw Error(version.empty() ? "the dashboard reporter needs a version, and git knows no branch here"
                                : fmt::format("dashboard.version cannot be \"{}\"", version),
                "Name one with --dashboard-version, such as main.");
  return url_encoded(version);
}

std::string without_key(std::string_view text, const std::string& key) {
  return replace_all(replace_all(text, key, "***"), url_encoded(key), "***");
}

/// Masks the key before truncating the text, so that no part of the key is left.
std::string quoted_answer(const HttpAnswer& answer, const std::string& key) {
  constexpr std::size_t longest = 300;
  const std::string body = without_key(trim(answer.body), key);
  return body.empty() ? "" : ": " + body.substr(0, longest);
}

struct UploadFailure {
  std::string cause;
  std::string cure;
};

UploadFailure failure_of(const HttpAnswer& answer, const std::string& key) {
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

DashboardDestination dashboard_destination(const DashboardSettings& settings, const Path& source_root) {
  std::string key = api_key();
  std::string url = fmt::format("{}/api/reports/", server_address(settings.base_url));
  url += project_segments(settings.project) + "/";
  url += version_segment(settings.version, source_root);
  if (!settings.module.empty()) url += "?module=" + url_encoded(settings.module);
  require_http();
  return {std::move(url), std::move(key)};
}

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
  const auto [cause, cure] = failure_of(answer, key);
  throw Error(without_key(fmt::format("the upload to the dashboard at {} failed: {}", url, cause), key),
              cure + " The local reports are written; `cmutate report --reporters dashboard` tries again.");
}

} // namespace cmutate
