#include "engine/report/terminal_style.hpp"
#include "engine/support/printable.hpp"
#include "engine/support/text.hpp"

#include <gmock/gmock.h>

#include <pty.h>

namespace cmutate::test {
namespace {

/// A terminal of 123 columns, and an environment that is put back afterwards.
class TerminalStyles : public testing::Test {
protected:
  void SetUp() override {
    const winsize size{.ws_col = 123};
    ASSERT_EQ(openpty(&controller, &terminal, nullptr, nullptr, &size), 0);
    for (const char* name : {"TERM", "NO_COLOR", "CLICOLOR_FORCE"}) {
      const char* value = std::getenv(name);
      saved[name] = value == nullptr ? std::nullopt : std::optional<std::string>(value);
      unsetenv(name);
    }
  }
  void TearDown() override {
    close(terminal);
    close(controller);
    for (const auto& [name, value] : saved)
      value ? setenv(name.c_str(), value->c_str(), 1) : unsetenv(name.c_str());
  }

  static constexpr int no_terminal = -1;
  int controller = -1;
  int terminal = -1;
  std::map<std::string, std::optional<std::string>> saved;
};

TEST_F(TerminalStyles, FollowTheStreamUnlessTheEnvironmentSaysOtherwise) {
  using testing::FieldsAre;
  EXPECT_THAT(TerminalStyle::of(terminal), FieldsAre(true, true, 123U));
  EXPECT_THAT(TerminalStyle::of(no_terminal), FieldsAre(false, false, 80U));
  setenv("TERM", "dumb", 1);
  setenv("CLICOLOR_FORCE", "0", 1);
  EXPECT_THAT(TerminalStyle::of(terminal), FieldsAre(false, false, 123U));
  setenv("CLICOLOR_FORCE", "1", 1);
  EXPECT_TRUE(TerminalStyle::of(no_terminal).colour);
  setenv("NO_COLOR", "1", 1);
  EXPECT_FALSE(TerminalStyle::of(terminal).colour);
}

TEST(Ink, EndsWithItsTextAndIsNotSpentOnNone) {
  const TerminalStyle style{.colour = true};
  EXPECT_EQ(style.paint(Ink::red, "a") + style.paint(Ink::bold, ""), "\x1b[31ma\x1b[0m");
}

TEST(Printable, SpellsOutControlsButNotTabsOrAccents) {
  EXPECT_EQ(spelled_out("\t \x1f\x7f\u009f\u00a0\u00c0\uFFFE\uFFFF"),
            "\t \\x1f\\x7f\\x9f\u00a0\u00c0\uFFFD\uFFFD");
}

TEST(Printable, DisarmsEachCommandOfGitHubsRunnerButNoOtherScope) {
  for (const std::string command :
       {"add-mask", "add-matcher", "add-path", "debug", "echo", "endgroup", "ERROR", "group", "notice",
        "remove-matcher", "save-state", "set-env", "set-output", "stop-commands", "warning"})
    EXPECT_EQ(printable("\u00a0 ::" + command + " a::b"), "\u00a0 \\x3a:" + command + " a::b");
  for (const char* harmless : {"::close(file)", "a ::error::", "//error::"})
    EXPECT_EQ(printable(harmless), harmless);
  EXPECT_EQ(printable("a ##[error]"), "a ##\\x5berror]");
  EXPECT_EQ(printable_json("\"##[\""), "\"##\\u005b\"");
}

TEST(DurationText, RoundsIntoTheNextUnit) {
  const std::map<double, std::string> texts = {{0.999, "999 ms"}, {0.9999, "1.0 s"}, {59.9, "59.9 s"},
                                               {59.96, "1m 00s"}, {3599, "59m 59s"}, {3599.6, "1h 00m"},
                                               {8400, "2h 20m"}};
  for (const auto& [seconds, text] : texts) EXPECT_EQ(duration_text(seconds), text);
}

} // namespace
} // namespace cmutate::test
