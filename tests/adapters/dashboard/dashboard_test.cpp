#include "adapters/dashboard/upload.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "tests/support/loopback_server.hpp"
#include "tests/support/scratch.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr const char* secret = "s3cret+key";

class Dashboard : public testing::Test {
protected:
  Dashboard() {
    for (const auto& [name, value] : no_proxy) setenv(name.c_str(), value->c_str(), 1);
    for (const char* name : {"GITHUB_HEAD_REF", "GITHUB_REF_NAME", "CI_COMMIT_REF_NAME", "http_proxy"})
      unsetenv(name);
    setenv(dashboard_key_variable, secret, 1);
  }

  /// A test can only name a server of its own.
  DashboardDestination destination(const std::string& base_url, DashboardSettings settings = usual()) const {
    settings.base_url = base_url;
    return dashboard_destination(settings, folder());
  }

  static DashboardSettings usual() { return {.project = "github.com/ann/shop", .version = "main"}; }

  /// The cause and the cure; empty if it does not throw.
  static std::string error_of(const std::function<void()>& action) try {
    action();
    return "";
  } catch (const Error& error) {
    return error.what() + ("\n" + error.cure());
  }

  std::string error_from_answer(const std::string& answer) const {
    const LoopbackServer server(answer);
    return error_of([&] { upload_report(destination(server.url()), "{}"); });
  }

  std::string refusal_of(const DashboardSettings& settings, const std::string& url_ending = {}) const {
    return error_of([&] { destination(unused_url() + url_ending, settings); });
  }

  const std::string& unused_url() const { return closed_.url(); }
  const Path& folder() const { return folder_.path(); }

private:
  TemporaryFolder folder_;
  LoopbackPort closed_;
};

TEST_F(Dashboard, PutsTheWholeReportWithTheKeyAndReturnsItsAddress) {
  const LoopbackServer server(http_answer(200, R"({"href": "/reports/shop"})"));
  const std::string report(3'000'000, 'x');
  setenv(dashboard_key_variable, (std::string(secret) + "\r\n").c_str(), 1);
  EXPECT_EQ(upload_report(destination(server.url() + "/below/"), report), "/reports/shop");
  const HttpRequest request = server.requests().at(0);
  EXPECT_THAT(request.head, AllOf(StartsWith("PUT /below/api/reports/github.com/ann/shop/main HTTP/1.1\r\n"),
                                  HasSubstr("\r\nX-Api-Key: s3cret+key\r\n"),
                                  HasSubstr("\r\nContent-Type: application/json\r\n")));
  EXPECT_TRUE(request.body == report);
}

TEST_F(Dashboard, NamesStayTextInTheAddress) {
  const LoopbackServer server(http_answer(201, R"({"href": "x"})"));
  upload_report(
      destination(server.url(), {.project = "a?b/c#d é", .version = "x/../y\r\nZ: 1", .module = "m&n=%0A"}),
      "{}");
  EXPECT_THAT(
      server.requests().at(0).head,
      StartsWith("PUT /api/reports/a%3Fb/c%23d%20%C3%A9/x%2F..%2Fy%0D%0AZ%3A%201?module=m%26n%3D%250A "
                 "HTTP/1.1\r\n"));
}

TEST_F(Dashboard, RefusesSettingsThatCannotBeAnAddress) {
  EXPECT_THAT(refusal_of({.version = "main"}), HasSubstr("needs a project"));
  for (const char* project : {"a/../b", "/a", "a//b", "."})
    EXPECT_THAT(refusal_of({.project = project, .version = "main"}),
                HasSubstr("dashboard.project cannot be"));
  EXPECT_THAT(refusal_of({.project = "a", .version = ".."}), HasSubstr("dashboard.version cannot be"));
  for (const char* ending : {"/?a", "/#a", "/\r\nA: 1", "/a b"})
    EXPECT_THAT(refusal_of(usual(), ending), HasSubstr("dashboard.base_url is not"));
  for (const char* start : {"", "ftp://", "http://ann:password@"})
    EXPECT_THAT(error_of([&] { destination(replace_all(unused_url(), "http://", start)); }),
                AllOf(HasSubstr("dashboard.base_url is not"), Not(HasSubstr("password"))));
}

TEST_F(Dashboard, RefusesAMissingOrMalformedKeyWithoutQuotingIt) {
  setenv(dashboard_key_variable, "s3cret\r\nOther: header", 1);
  EXPECT_THAT(refusal_of(usual()), AllOf(HasSubstr("a line break"), Not(HasSubstr("s3cret"))));
  unsetenv(dashboard_key_variable);
  EXPECT_THAT(refusal_of(usual()), HasSubstr("STRYKER_DASHBOARD_API_KEY is not set"));
}

TEST_F(Dashboard, TheVersionComesFromCiOrElseFromGit) {
  const auto url = [&] { return destination(unused_url(), {.project = "p"}).url; };
  EXPECT_THAT(error_of(url), HasSubstr("needs a version"));
  must_run({"git", "init", "--quiet", "--initial-branch=fix/cart"}, folder());
  EXPECT_THAT(url(), EndsWith("/p/fix%2Fcart"));
  setenv("CI_COMMIT_REF_NAME", "lab", 1);
  EXPECT_THAT(url(), EndsWith("/p/lab"));
  setenv("GITHUB_REF_NAME", "7/merge", 1);
  setenv("GITHUB_HEAD_REF", "", 1);
  EXPECT_THAT(url(), EndsWith("/p/7%2Fmerge"));
  setenv("GITHUB_HEAD_REF", "topic", 1);
  EXPECT_THAT(url(), EndsWith("/p/topic"));
}

TEST_F(Dashboard, EachBadAnswerHasItsOwnMessage) {
  EXPECT_THAT(error_from_answer(http_answer(401, "")), HasSubstr("refused the key with HTTP 401"));
  EXPECT_THAT(error_from_answer(http_answer(404, "no project")),
              HasSubstr("HTTP 404: no project\nCheck dashboard.project"));
  EXPECT_THAT(error_from_answer(http_answer(413, "")), HasSubstr("too large"));
  EXPECT_THAT(error_from_answer(http_answer(503, "busy")), HasSubstr("HTTP 503: busy\nWait"));
  for (const char* body : {"<html>", "", "[1]", R"({"href": 1})"})
    EXPECT_THAT(error_from_answer(http_answer(200, body)), HasSubstr("names no report"));
  for (const char* broken : {"", "not HTTP\r\n", "HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n{"})
    EXPECT_THAT(error_from_answer(broken), HasSubstr("Check dashboard.base_url, the network"));
  EXPECT_LT(error_from_answer(http_answer(500, std::string(1'000'000, 'x'))).size(), 1000U);
}

TEST_F(Dashboard, AKeyThatTheServerRepeatsIsNotPassedOn) {
  EXPECT_THAT(error_from_answer(http_answer(401, std::string(295, 'x') + secret)),
              AllOf(HasSubstr("x***"), Not(HasSubstr("s3cr"))));
  const LoopbackServer server(http_answer(200, R"({"href": "/r?key=s3cret%2Bkey"})"));
  EXPECT_EQ(upload_report(destination(server.url()), "{}"), "/r?key=***");
}

TEST_F(Dashboard, ARedirectIsReportedAndNotFollowed) {
  const LoopbackServer other(http_answer(200, R"({"href": "x"})"));
  EXPECT_THAT(error_from_answer(http_answer(307, "", "Location: " + other.url() + "/moved\r\n")),
              HasSubstr("redirects to " + other.url() + "/moved"));
  EXPECT_TRUE(other.requests().empty());
}

TEST_F(Dashboard, ARefusedConnectionAndASilentServerAreErrors) {
  EXPECT_THAT(error_of([&] { upload_report(destination(unused_url()), "{}"); }),
              AllOf(HasSubstr(unused_url()), HasSubstr("connect")));
  const LoopbackPort silent;
  checked(listen(silent.descriptor(), 1), "listen");
  EXPECT_THAT(
      error_of([&] { upload_report(destination(silent.url()), "{}", std::chrono::milliseconds(100)); }),
      HasSubstr("timed out"));
}

TEST_F(Dashboard, NoProxyKeepsARequestFromTheProxy) {
  const LoopbackServer proxy(http_answer(502, ""));
  setenv("http_proxy", proxy.url().c_str(), 1);
  EXPECT_THAT(error_from_answer(http_answer(401, "")), HasSubstr("HTTP 401"));
  EXPECT_TRUE(proxy.requests().empty());
}

} // namespace
} // namespace cmutate::test
