#include "adapters/dashboard/destination.hpp"

#include "adapters/dashboard/http.hpp"
#include "adapters/git/revision.hpp"
#include "engine/support/environment.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "engine/support/url.hpp"

#include <fmt/core.h>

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

/// No encoding keeps a server from taking these as steps through its paths.
bool is_no_name(std::string_view segment) {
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
  // It is not quoted, since what comes before an @ is a password.
  if (!is_http || !is_visible_ascii(base_url) || base_url.find_first_of("?#@") != std::string_view::npos)
    throw Error("dashboard.base_url is not the address of a server",
                "It must start with https:// or http://, and hold no spaces, user name, ? or #.");
  return base_url;
}

std::string project_segments(const std::string& project) {
  constexpr const char* cure = "Set dashboard.project in .cmutate.yml, as in github.com/owner/repo.";
  if (project.empty()) throw Error("the dashboard reporter needs a project", cure);
  if (std::ranges::any_of(split(project, '/'), is_no_name))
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
  if (is_no_name(version))
    throw Error(version.empty() ? "the dashboard reporter needs a version, and git knows no branch here"
                                : fmt::format("dashboard.version cannot be \"{}\"", version),
                "Name one with --dashboard-version, such as main.");
  return url_encoded(version);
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

} // namespace cmutate
