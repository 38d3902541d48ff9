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
      console.step_with_verdict(index == 0 ? Verdict::survived : Verdict::killed);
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

TEST(Console, RelaysProgressAndNotesEvenWhenQuiet) {
  struct Listener : Observer {
    explicit Listener(std::string& log) : heard(log) {}
    void begin(std::string_view activity, std::size_t /*steps*/) override { heard += activity; }
    void step() override { heard += " step"; }
    void step_with_verdict(Verdict verdict) override { heard.append(" ").append(name_of(verdict)); }
    void note(const std::string& message) override { heard += " " + message; }
    std::string& heard;
  };
  std::string heard;
  WatchedConsole watched;
  watched.console.set_verbosity(Verbosity::quiet);
  watched.console.relay_to(std::make_unique<Listener>(heard));
  watched.console.begin("Running", 2);
  watched.console.step();
  watched.console.step_with_verdict(Verdict::killed);
  watched.console.note("done");
  EXPECT_EQ(heard, "Running step killed done");
  EXPECT_EQ(watched.stream.str(), "");
}

TEST(Console, EstimatesOnlyWhileStepsAreKnownToBeLeft) {
  WatchedConsole watched;
  for (const std::size_t steps : {0, 1}) {
    watched.console.begin("Copying", steps);
    for (int step = 0; step < 2; ++step) {
      watched.now += std::chrono::seconds(15);
      watched.console.step();
    }
  }
  EXPECT_EQ(watched.stream.str(), "Copying\nCopying 1\nCopying 2\nCopying 0/1\nCopying 1/1\nCopying 1/1\n");
}

TEST(Console, FitsTheBarToTheTerminalAndErasesItOnce) {
  const auto drawn = [](std::size_t width, std::size_t steps) {
    WatchedConsole watched({.interactive = true, .width = width});
    watched.console.begin("Run", steps);
    watched.console.hide_progress();
    watched.console.error("stop", "");
    return watched.stream.str();
  };
  const auto line = [](const std::string& text) {
    return "\r\x1b[K\x1b[?7l" + text + "\x1b[?7h\r\x1b[Kerror: stop\n";
  };
  EXPECT_EQ(drawn(12, 2), line("Run ─── 0/2"));
  EXPECT_EQ(drawn(9, 2), line("Run 0/2"));
  EXPECT_EQ(drawn(80, 0), line("Run"));
}

TEST(Console, DrawsTheBarAgainAfterAMessageButNotAfterAnError) {
  WatchedConsole watched({.interactive = true, .width = 0});
  watched.console.begin("Run", 4);
  watched.now += std::chrono::milliseconds(200);
  watched.console.step();
  watched.console.note("n");
  EXPECT_THAT(watched.stream.str(), testing::EndsWith("n\n\r\x1b[K\x1b[?7lRun 1/4\x1b[?7h"));
  watched.console.error("stop", "");
  EXPECT_THAT(watched.stream.str(), testing::EndsWith("stop\n"));
}

} // namespace
} // namespace cmutate::test
