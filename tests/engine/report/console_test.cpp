#include "engine/report/console.hpp"

#include <gmock/gmock.h>

#include <sstream>

namespace cmutate::test {
namespace {

struct WatchedConsole {
  explicit WatchedConsole(TerminalStyle style = {}) : console(stream, style, [this] { return now; }) {}

  void judge_each_second(int count) {
    for (int index = 0; index < count; ++index) {
      now += std::chrono::seconds(1);
      console.judged(index == 0 ? Verdict::survived : Verdict::killed);
    }
  }

  std::ostringstream stream;
  Console::Clock::time_point now;
  Console console;
};

TEST(Console, ALogGetsAPlainLineNowAndThen) {
  WatchedConsole watched;
  watched.console.begin("Running", 40);
  watched.judge_each_second(40);
  EXPECT_EQ(watched.stream.str(), "Running 0/40\n"
                                  "Running 15/40, 1 survived, 25.0 s left\n"
                                  "Running 30/40, 1 survived, 10.0 s left\n");
}

TEST(Console, ATerminalsBarMakesWayForMessagesAndGoesAtTheEnd) {
  WatchedConsole watched({.interactive = true});
  watched.console.begin("Running", 4);
  watched.judge_each_second(2);
  watched.console.warn("flaky");
  watched.console.end_activity();
  EXPECT_THAT(watched.stream.str(), testing::HasSubstr("━─────────────── 2/4, 1 survived, 2.0 s left"));
  EXPECT_THAT(watched.stream.str(), testing::HasSubstr("\r\x1b[Kwarning: flaky\n"));
  EXPECT_THAT(watched.stream.str(), testing::EndsWith("\r\x1b[K"));
}

TEST(Console, VerbosityDecidesWhatIsSaid) {
  const auto said = [](Verbosity verbosity) {
    WatchedConsole watched;
    watched.console.set_verbosity(verbosity);
    watched.console.begin("a", 0);
    watched.console.hide_progress();
    watched.console.begin("hidden", 0);
    watched.console.warn("w");
    watched.console.note("n");
    watched.console.detail("d");
    return watched.stream.str();
  };
  EXPECT_EQ(said(Verbosity::quiet), "warning: w\n");
  EXPECT_EQ(said(Verbosity::normal), "a\nwarning: w\nn\n");
  EXPECT_EQ(said(Verbosity::verbose), "a\nwarning: w\nn\nd\n");
}

TEST(Console, AnErrorKeepsItsLinesButNotItsControlCharacters) {
  WatchedConsole watched;
  watched.console.error("it said:\r\n\x1b[2J", "Fix it.");
  EXPECT_EQ(watched.stream.str(), "error: it said:\n\\x1b[2J\nFix it.\n");
}

} // namespace
} // namespace cmutate::test
