#include "engine/process/tool.hpp"
#include "engine/report/reporters.hpp"
#include "engine/support/text.hpp"
#include "tests/engine/report/sample_results.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <unistd.h>

namespace cmutate::test {
namespace {

using testing::HasSubstr;

/// Visits each route, clicks any mutant there, and leaves what it saw in the page, as hex digits.
constexpr std::string_view page_inspector = R"js(<script>
  const children = (node) => [...(node.shadowRoot?.childNodes ?? []), ...node.childNodes];
  const all = (node) => ["SCRIPT", "STYLE"].includes(node.nodeName) ? [] : [node, ...children(node).flatMap(all)];
  const textOf = (node) => all(node).filter((each) => each.nodeType === Node.TEXT_NODE).map((each) => each.data).join("");
  const pause = () => new Promise((resolve) => setTimeout(resolve, 300));
  const seen = { errors: [] };
  addEventListener("error", (event) => seen.errors.push(event.message));
  addEventListener("securitypolicyviolation", (event) => seen.errors.push(event.blockedURI));
  (async () => {
    for (const route of ["mutant", "mutant/age.cpp", "test"]) {
      location.hash = route;
      await pause();
      all(document.body).find((node) => node.matches?.("span.mutant"))?.click();
      await pause();
      seen[route] = textOf(document.querySelector("main"));
    }
    seen.header = textOf(document.querySelector("header"));
    seen.hacked = "hacked" in window;
    const bytes = [...new TextEncoder().encode(JSON.stringify(seen))];
    document.body.textContent = `seen:${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")};`;
  })();
</script>)js";

nlohmann::json seen_in_chromium(const Results& results) {
  const TemporaryFolder folder;
  const Path page = write_reports(results, {"html"}, folder.path()).at(0);
  write_file(page, read_file(page).append(page_inspector));
  Command command{{"chromium", "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
                   "--disable-background-networking", "--disable-component-update", "--disable-sync",
                   "--user-data-dir=" + (folder.path() / "profile").string(), "--virtual-time-budget=10000",
                   "--dump-dom", "file://" + page.string()}};
  command.environment["HOME"] = folder.path().string();
  if (geteuid() == 0) command.arguments.emplace_back("--no-sandbox");
  const ProcessResult result = run_tool(command, {.errors_apart = true, .timeout = 180});

  constexpr std::string_view marker = "seen:";
  const std::size_t start = result.output.find(marker, result.output.rfind("<body"));
  if (start == std::string::npos) throw std::runtime_error("the page did not finish: " + result.errors);
  std::string text;
  for (std::size_t at = start + marker.size(); result.output.at(at) != ';'; at += 2)
    text += static_cast<char>(std::stoi(result.output.substr(at, 2), nullptr, 16));
  return nlohmann::json::parse(text);
}

TEST(HtmlReport, ShowsScoresSourceAndUsersTextAsTextInChromium) {
  if (!find_program("chromium")) GTEST_SKIP() << "chromium is not on PATH";
  Results results = hostile_results();
  for (const Verdict verdict : {Verdict::killed, Verdict::killed, Verdict::no_coverage})
    add_mutant(results.files[0], "int a", "long a", verdict);
  const nlohmann::json seen = seen_in_chromium(results);
  const auto text = [&](const char* part) { return seen.at(part).get<std::string>(); };

  EXPECT_EQ(seen.at("errors"), nlohmann::json::array());
  EXPECT_EQ(seen.at("hacked"), false);
  EXPECT_THAT(text("header"), HasSubstr("MS 66.67%"));
  EXPECT_THAT(text("header"), HasSubstr("MSI 50.00%"));
  EXPECT_THAT(text("header"), HasSubstr(to_valid_utf8(hostile_text())));
  EXPECT_THAT(text("mutant"), testing::AllOf(HasSubstr("66.67"), HasSubstr("50.00")));
  EXPECT_THAT(text("mutant/age.cpp"), HasSubstr("int a = 1 + 2; // </script><!--<script><img src=x"));
  EXPECT_THAT(text("test"), HasSubstr("</script><!--<script><img src=x"));
}

} // namespace
} // namespace cmutate::test
