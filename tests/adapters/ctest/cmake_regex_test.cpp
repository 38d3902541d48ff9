#include "adapters/ctest/cmake_regex.hpp"
#include "engine/support/text.hpp"
#include "tests/adapters/ctest/scripted_tests.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>

namespace cmutate::test {
namespace {

bool found(std::string_view pattern, std::string_view text) {
  const std::optional<CMakeRegex> regex = CMakeRegex::compile(pattern);
  return regex && regex->found_in(text);
}

TEST(CMakeRegex, HasNoClassEscapesOrCounts) {
  EXPECT_TRUE(found("\\d{2}", "d{2}"));
  EXPECT_FALSE(found("\\d", "7"));
}

TEST(CMakeRegex, AnchorsAndDotsIgnoreLines) {
  EXPECT_TRUE(found("^a.b$", "a\nb"));
  EXPECT_FALSE(found("^b", "a\nb"));
}

TEST(CMakeRegex, RefusesWhatCMakeRefuses) {
  for (const char* pattern : {"a+?", "*a", "(a", "a)", "[a", "[b-a]", "a\\", "(a*)+", "^*"})
    EXPECT_FALSE(CMakeRegex::compile(pattern)) << pattern;
  EXPECT_FALSE(CMakeRegex::compile(std::string(100'000, '(')));
}

TEST(CMakeRegex, SearchesAMegabyteWithAPatternThatWouldBacktrackForever) {
  const std::string text(1'000'000, 'a');
  EXPECT_FALSE(found("(a+)+b", text));
  EXPECT_TRUE(found("^(a|b)*$", text));
}

std::string random_text(std::mt19937& random, std::string_view alphabet, std::size_t longest) {
  std::string text(1 + (random() % longest), ' ');
  for (char& letter : text) letter = alphabet[random() % alphabet.size()];
  return text;
}

/// An invalid pattern ends a CMake script, but `ctest` compiles the pattern of each test on its own.
std::vector<bool> valid_for_ctest(const Names& patterns) {
  const TemporaryFolder folder;
  std::string script;
  for (const std::string& pattern : patterns)
    script +=
        fmt::format("execute_process(COMMAND echo NEXT)\nadd_test(t{0} true)\nset_tests_properties(t{0} "
                    "PROPERTIES PASS_REGULAR_EXPRESSION [==[{1}]==])\n",
                    script.size(), pattern);
  write_file(folder.path() / "CTestTestfile.cmake", script);
  std::vector<bool> valid;
  const std::string output = must_run({"stdbuf", "-o0", "ctest", "-N"}, folder.path());
  for (const std::string_view line : split_lines(output)) {
    if (line == "NEXT") valid.push_back(true);
    if (line.starts_with("RegularExpression::compile")) valid.back() = false;
  }
  return valid;
}

TEST(CMakeRegex, AgreesWithCMakeOnRandomPatterns) {
  std::mt19937 random(1); // NOLINT(cert-msc51-cpp): the test must repeat
  Names patterns(1500);
  for (std::string& pattern : patterns) pattern = random_text(random, "aaabbbc-^$.[[]]*+?|(())\\", 7);
  const std::vector<bool> valid = valid_for_ctest(patterns);
  ASSERT_EQ(valid.size(), patterns.size());

  std::string script = "cmake_minimum_required(VERSION 3.20)\n";
  std::vector<std::pair<std::string, std::string>> questions;
  for (std::size_t index = 0; index < patterns.size(); ++index) {
    EXPECT_EQ(CMakeRegex::compile(patterns[index]).has_value(), valid[index]) << patterns[index];
    for (int count = 0; valid[index] && count < 12; ++count) {
      const auto& [pattern, text] =
          questions.emplace_back(patterns[index], random_text(random, "aaabbbc-]^\\", 5));
      script += fmt::format("if([==[{}]==] MATCHES [==[{}]==])\nmessage(1)\nelse()\nmessage(0)\nendif()\n",
                            text, pattern);
    }
  }
  const TemporaryFolder folder;
  write_file(folder.path() / "match.cmake", script);
  const std::string output = must_run({"cmake", "-P", folder.path() / "match.cmake"});
  const std::vector<std::string_view> answers = split_lines(trim(output));
  ASSERT_EQ(answers.size(), questions.size());
  ASSERT_GT(answers.size(), 3000U);
  for (std::size_t index = 0; index < answers.size(); ++index) {
    const auto& [pattern, text] = questions[index];
    EXPECT_EQ(found(pattern, text), answers[index] == "1") << pattern << " in " << text;
  }
}

TEST(CMakeRegex, KnowsEachOfItsOperators) {
  // Each pattern, with a text that it is found in and one that it is not.
  const std::vector<std::array<std::string, 3>> examples = {{"^(a|bc|d)e$", "bce", "be"},
                                                            {"^(a|bc|d)e$", "ae", "ade"},
                                                            {"^(a|bc|d)e$", "de", "e"},
                                                            {"^ab*c", "ac", "axc"},
                                                            {"^ab*c", "abbc", "abb"},
                                                            {"^a(bc)+d", "abcbcd", "ad"},
                                                            {"^ab?c", "ac", "abbc"},
                                                            {"^(a?b)+$", "bab", "aab"},
                                                            {"[b-d]", "b", "ae-"},
                                                            {"[b-d]", "d", "ae-"},
                                                            {"[b-b]", "b", "a"},
                                                            {"[^b-d]", "e", "bcd"},
                                                            {"[]a]", "]", "b"},
                                                            {"[-c]", "-", "a"},
                                                            {"[a-]", "-", "b"},
                                                            {"[ac]", "c", "b"},
                                                            {"aab", "aaab", "abab"},
                                                            {"a$", "aba", "ab"},
                                                            {"^$", "", "a"},
                                                            {"\xC3[\xA0-\xA9]", "é", "ê"}};
  for (const auto& [pattern, with, without] : examples) {
    const CMakeRegex regex = CMakeRegex::compile(pattern).value();
    EXPECT_TRUE(regex.found_in(with) && !regex.found_in(without)) << pattern;
  }
  for (const char* refused :
       {"(a|)*", "(|a)+", "(a?)*", "()*", "^*", "+", "?", "a\\", "[a", "[a-", "[b-a]", "(a", "a)"})
    EXPECT_FALSE(CMakeRegex::compile(refused)) << refused;
  for (const std::size_t groups : {31, 32})
    EXPECT_EQ(CMakeRegex::compile(std::string(groups, '(') + std::string(groups, ')')).has_value(),
              groups == 31);
}

} // namespace
} // namespace cmutate::test
