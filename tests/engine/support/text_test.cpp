#include "engine/support/digest.hpp"
#include "engine/support/glob.hpp"
#include "engine/support/shell.hpp"
#include "engine/support/text.hpp"
#include "engine/support/url.hpp"
#include "tests/support/scratch.hpp"

#include <gmock/gmock.h>

namespace cmutate {
namespace {

using Pieces = std::vector<std::string_view>;
using Texts = std::vector<std::string>;

TEST(Text, OnlyBytesThatAreNotUtf8AreReplaced) {
  EXPECT_EQ(to_valid_utf8("caf\xC3\xA9"), "caf\xC3\xA9");
  EXPECT_EQ(to_valid_utf8("caf\xE9!"), "caf\uFFFD!");
}

TEST(Text, SplittingKeepsEmptyPieces) {
  EXPECT_EQ(split(",a,,b,", ','), (Pieces{"", "a", "", "b", ""}));
  EXPECT_EQ(join(Texts{"", "a", "b"}, ", "), ", a, b");
}

TEST(Text, LinesEndInLfOrCrlfOrNothing) {
  EXPECT_EQ(split_lines("a\r\n\nb\n"), (Pieces{"a", "", "b"}));
  EXPECT_EQ(split_lines("a\nb"), (Pieces{"a", "b"}));
  EXPECT_EQ(split_lines(""), Pieces{});
}

TEST(Text, TheLastLinesOfALogLeaveOutTrailingBlanks) {
  EXPECT_EQ(last_lines("one\ntwo\n\nx\n \n", 3), "two\n\nx");
  EXPECT_EQ(last_lines("one\ntwo", 5), "one\ntwo");
  EXPECT_EQ(last_lines("\none", 5), "one");
  EXPECT_EQ(last_lines("one", 0), "");
  EXPECT_EQ(last_lines("", 1), "");
}

TEST(Text, WhatIsPutInIsNotReplacedAgain) {
  EXPECT_EQ(replace_all("ab-abab.", "ab", "<ab>"), "<ab>-<ab><ab>.");
}

TEST(Text, OnlyACountOfOneIsSingular) {
  EXPECT_EQ(counted(0, "test"), "0 tests");
  EXPECT_EQ(counted(1, "test"), "1 test");
}

TEST(Text, TrimmingAndLoweringLeaveTheRestAlone) {
  EXPECT_EQ(to_lower(trim("\t A \xC3\x89\r\n")), "a \xC3\x89");
}

TEST(Durations, AreSecondsUnlessAUnitFollows) {
  const std::map<std::string_view, double> seconds = {
      {"0", 0}, {"90", 90}, {"90s", 90}, {"10m", 600}, {"1.5h", 5400}, {"2d", 172'800}, {"1w", 604'800}};
  for (const auto& [text, expected] : seconds) EXPECT_EQ(duration_seconds(text), expected) << text;
  for (const std::string_view bad : {"", "s", "-1", "1y", "inf", "1ms", "soon"})
    EXPECT_EQ(duration_seconds(bad), std::nullopt) << bad;
}

TEST(NearMatches, ComeNearestFirstAndOnce) {
  const Texts known = {"parsed", "Parse", "purge", "parsed", "parse_everything", "print"};
  EXPECT_EQ(near_matches("parse", known), (Texts{"Parse", "parsed", "purge"}));
  EXPECT_EQ(near_matches("parse", known, 9), (Texts{"Parse", "parsed", "purge", "parse_everything"}));
}

TEST(NearMatches, MayDifferMoreFromALongerWord) {
  EXPECT_EQ(near_matches("abcdefghi", Texts{"abcdefXYZ", "abcdeWXYZ"}), Texts{"abcdefXYZ"});
  EXPECT_EQ(near_matches("abcdef", Texts{"abcXYZ"}), Texts{});
  EXPECT_EQ(near_matches("me", Texts{"timeout"}), Texts{});
  EXPECT_EQ(near_matches("out", Texts{"timeout"}), Texts{"timeout"});
}

TEST(LineIndex, CountsLinesAndColumnsFromOne) {
  const LineIndex lines("ab\r\n\ncd");
  EXPECT_EQ(lines.line_count(), 3U);
  EXPECT_EQ(lines.position(0), Position());
  EXPECT_EQ(lines.position(3), (Position{1, 4}));
  EXPECT_EQ(lines.position(6), (Position{3, 2}));
  EXPECT_EQ((Pieces{lines.line_text(1), lines.line_text(2), lines.line_text(3)}), (Pieces{"ab", "", "cd"}));
}

TEST(Globs, InNamesKnowOnlyStarAndQuestionMark) {
  EXPECT_TRUE(name_matches("shop::*::t?tal", "shop::a::Cart::total"));
  EXPECT_FALSE(name_matches("Cart", "Cart::total"));
  EXPECT_TRUE(name_matches("[ab]\\x", "[ab]\\x"));
  EXPECT_FALSE(name_matches("[ab]", "a"));
}

TEST(Globs, InPathsMatchAFileOrAFolderAboveIt) {
  for (const std::string_view pattern :
       {"src", "./src/", "src/*", "**/a.c", "src/**/net/?.c", "src/net/a.c/**"})
    EXPECT_TRUE(path_matches(pattern, "src/net/a.c")) << pattern;
  for (const std::string_view pattern : {"net", "sr", "*.c", "src/*.c", "lib/**", "src/src", "src/net/a.c/b"})
    EXPECT_FALSE(path_matches(pattern, "src/net/a.c")) << pattern;
}

TEST(Shell, SplitsAndUnquotesAsPosixSays) {
  EXPECT_EQ(shell_split(R"( a	b\ c '' 'd\"e f'g "h\"\\\$\i'" j\)"),
            (Texts{"a", "b c", "", R"(d\"e fg)", R"(h"\$\i')", R"(j\)"}));
}

TEST(Shell, ReadsBackTheWordsThatWereJoined) {
  const Texts words = {"-DA=b/c.d", "", "it's", "$HOME *", "\\\""};
  const std::string line = shell_join(words);
  EXPECT_THAT(line, testing::StartsWith("-DA=b/c.d '' "));
  EXPECT_EQ(shell_split(line), words);
  EXPECT_EQ(test::must_run({"sh", "-c", "printf '%s|' " + line}), join(words, "|") + "|");
}

TEST(Urls, KeepOnlyUnreservedCharacters) {
  EXPECT_EQ(url_encoded("aZ9-._~ /%\xE9"), "aZ9-._~%20%2F%25%E9");
  EXPECT_EQ(url_encoded_path("a b/%2F"), "a%20b/%252F");
}

TEST(Digests, AreTheSameOnEveryMachine) {
  EXPECT_EQ(digest_of(""), "99aa06d3014798d86001c324468d497f"); // XXH128
}

TEST(Digests, OfDifferentListsOfInputsDiffer) {
  using namespace std::string_view_literals;
  const std::set<std::string> keys = {Key("a/1").finish(),
                                      Key("a/2").finish(),
                                      Key("a/1").add("x", "yz").finish(),
                                      Key("a/1").add("xy", "z").finish(),
                                      Key("a/1").add("x", "y").add("z", "").finish(),
                                      Key("a/1").add("x", "yz\0000\0"sv).finish()};
  EXPECT_EQ(keys.size(), 6U);
}

} // namespace
} // namespace cmutate
