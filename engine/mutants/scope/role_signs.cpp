#include "engine/mutants/scope/role_signs.hpp"

#include "engine/support/text.hpp"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Regex.h>

#include <algorithm>
#include <array>

namespace cmutate {
namespace {

CodeRole role_of_word(std::string_view word) {
  if (is_among(word, {"test", "tests", "unittest", "unittests", "testsuite", "selftest"}))
    return CodeRole::test;
  if (is_among(word, {"example", "examples", "sample", "samples", "demo", "demos", "tutorial", "tutorials",
                      "playground"}))
    return CodeRole::example;
  if (is_among(word, {"bench", "benches", "benchmark", "benchmarks", "microbench"}))
    return CodeRole::benchmark;
  if (is_among(word, {"fuzz", "fuzzer", "fuzzers", "fuzzing", "ossfuzz"})) return CodeRole::fuzzer;
  return CodeRole::own;
}

/// "api_test" and "test_lib" are about tests, while "death_test_style" need not be.
CodeRole role_of_outer_words(const std::vector<std::string>& words) {
  if (words.empty()) return CodeRole::own;
  const CodeRole last = role_of_word(words.back());
  return last != CodeRole::own ? last : role_of_word(words.front());
}

/// "xmltest" does; "latest" and "bytestream" do not.
bool hides_test(const std::string& word) {
  static const llvm::Regex accidental(
      "(la|con|at|pro|fas|shor|grea)test|test(at|ack|am|ore|ream|ring|ruct|ep)");
  return contains(word, "test") && !accidental.match(word);
}

/// The comments before the first line that is neither one nor a directive, line by line.
std::vector<std::string_view> opening_comments(std::string_view text) {
  constexpr std::size_t head_size = 4096;
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  std::vector<std::string_view> comments;
  bool in_block = false;
  for (const std::string_view whole_line : split_lines(text.substr(0, head_size))) {
    const std::string_view line = trim(whole_line);
    in_block = in_block || line.starts_with("/*");
    if (!in_block && (line.empty() || line.starts_with('#'))) continue;
    if (!in_block && !line.starts_with("//")) break;
    in_block = in_block && !contains(line, "*/");
    const std::string_view words = llvm::StringRef(line).trim("/*!-= \t");
    if (!words.empty()) comments.push_back(words);
  }
  return comments;
}

} // namespace

std::string_view name_of(CodeRole role) {
  constexpr std::array<std::string_view, 8> names = {
      "own code", "tests",     "examples",    "benchmarks",
      "fuzzers",  "generated", "third-party", "outside the project"};
  return names.at(static_cast<std::size_t>(role));
}

CodeRole role_of_folder_name(std::string_view name, bool top_level) {
  const std::vector<std::string> words = words_of_name(name);
  const std::string joined = join(words, "");
  // Words have no digits, so "3rdparty" gives "rdparty".
  if (is_among(joined, {"thirdparty", "thirdparties", "rdparty", "vendor", "vendored", "vendors", "external",
                        "externals", "extern", "deps", "dependencies", "bundled", "submodules", "subprojects",
                        "vcpkginstalled", "nodemodules"}) ||
      (top_level && is_among(joined, {"contrib", "ext", "vcpkg", "conan", "cpm", "cpmcache"})))
    return CodeRole::third_party;
  if (is_among(joined, {"generated", "autogen", "cmakefiles"})) return CodeRole::generated;
  if (is_among(joined, {"testing", "testdata", "testutil", "testutils", "mocks"}) ||
      (top_level && is_among(joined, {"t", "spec", "specs"})))
    return CodeRole::test;
  if (top_level && is_among(joined, {"doc", "docs"})) return CodeRole::example;
  if (top_level && is_among(joined, {"perf", "performance"})) return CodeRole::benchmark;
  return role_of_outer_words(words);
}

CodeRole role_of_name(std::string_view name) {
  const std::vector<std::string> words = words_of_name(name);
  const CodeRole role = role_of_outer_words(words);
  return role == CodeRole::own && std::ranges::any_of(words, hides_test) ? CodeRole::test : role;
}

bool names_known_library(std::string_view name, const TestFrameworks& frameworks) {
  static const llvm::Regex folder("^([a-z0-9_+]+)(-[0-9.]+)?$");
  static const llvm::Regex file("^([a-z0-9_]+)\\.[ch](pp)?$");
  static const llvm::Regex known_file("^(acutest|utest|munit|sqlite3|miniz|stb_[a-z_]+)$");
  const std::string lower = to_lower(name);
  llvm::SmallVector<llvm::StringRef> parts;
  const auto is_stem = [&](llvm::StringRef known) { return known == parts[1]; };
  if (folder.match(lower, &parts))
    return is_stem("nlohmann") || frameworks.any_of(&FrameworkTraits::bundled_folders, is_stem);
  return file.match(lower, &parts) &&
         (known_file.match(parts[1]) || frameworks.any_of(&FrameworkTraits::bundled_files, is_stem));
}

bool says_generated(std::string_view text) {
  // A sentence about something else that is generated must not count.
  static const llvm::Regex opening(
      "^(Generated|GENERATED)( by| from| with| using| on| file| code| [A-Z]|:|\\.|$)");
  static const llvm::Regex statement(
      "@generated|do not (edit|modify)( this file| by hand| manually| directly| it| *[.!,;)]|$)|"
      "this (file|header|source|code) (is|was|has been) (an? )?([a-z]+[- ]?)?generated|"
      "^(auto(matically)?|machine)[- ]?generated|^(file|code) generated (by|from|with)|"
      "made by gnu bison|generated by flex|produced by gperf",
      llvm::Regex::IgnoreCase);
  const std::vector<std::string_view> comments = opening_comments(text);
  return (!comments.empty() && comments.front().starts_with("generated ")) ||
         std::ranges::any_of(
             comments, [](std::string_view line) { return opening.match(line) || statement.match(line); });
}

CodeRole role_of_harness(std::string_view text, const TestFrameworks& frameworks) {
  // Of the frameworks that have no adapter.
  static const llvm::Regex test_header(R"([<"/](criterion/|cppunit/|CUnit/))");
  for (const std::string_view line : split_lines(text)) {
    if (contains(line, "int LLVMFuzzerTestOneInput")) return CodeRole::fuzzer;
    if (!line.starts_with("#include")) continue;
    if (contains(line, "benchmark/benchmark.h")) return CodeRole::benchmark;
    const auto is_included = [&](std::string_view header) {
      return std::ranges::any_of(std::string_view("<\"/"), [&](char before) {
        return line.find(before + std::string(header)) != std::string_view::npos;
      });
    };
    if (test_header.match(line) || frameworks.any_of(&FrameworkTraits::headers, is_included))
      return CodeRole::test;
  }
  return CodeRole::own;
}

} // namespace cmutate
