#include "engine/os/linux/tool.hpp"
#include "engine/support/installation.hpp"
#include "engine/support/text.hpp"
#include "tests/support/scratch.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

/// The lines of the README's fenced blocks in this language.
std::vector<std::string> readme_lines(const std::string& language) {
  const std::string readme = read_file(repository_path("README.md"));
  std::vector<std::string> lines;
  std::optional<std::string_view> open;
  for (const std::string_view line : split_lines(readme)) {
    if (line.starts_with("```"))
      open = open ? std::nullopt : std::optional(line.substr(3));
    else if (open == language && !line.empty())
      lines.emplace_back(line);
  }
  return lines;
}

TEST(Readme, ItsCommandsWorkAndPrintWhatItShows) {
  const TemporaryFolder checkout;
  const Path example = checkout.path() / "integration-fixtures/shop";
  fs::create_directories(example);
  fs::copy(repository_path("integration-fixtures/shop"), example, fs::copy_options::recursive);
  remove_tree(example / "build");
  fs::create_directory_symlink(installation_prefix(), checkout.path() / "build");
  const std::string build_script = read_file(example / "CMakeLists.txt");
  write_file(example / "CMakeLists.txt", build_script.substr(0, build_script.find("find_package(CMutate")) +
                                             join(readme_lines("cmake"), "\n"));

  make_repository(checkout.path());
  git(checkout.path(), {"update-ref", "refs/remotes/origin/main", "HEAD"});

  std::string script = "set -e\n";
  for (const std::string& line : readme_lines("sh")) {
    // The scripts have built what this test runs.
    if (line.starts_with("scripts/"))
      EXPECT_TRUE(fs::exists(repository_path(split(line, ' ').front()))) << line;
    else
      script += line + "\n";
  }
  const ProcessResult result =
      run_tool({.arguments = {"bash", "-c", script},
                .directory = checkout.path(),
                .environment = {{"HOME", checkout.path() / "home"}, {"XDG_CACHE_HOME", std::nullopt}}},
               {.timeout = 900});
  ASSERT_TRUE(result.succeeded()) << result.output;
  EXPECT_GE(readme_lines("").size(), 5U);
  for (const std::string& shown : readme_lines("")) EXPECT_THAT(result.output, testing::HasSubstr(shown));
}

TEST(Readme, LinksToEveryPageOfTheManual) {
  const std::string readme = read_file(repository_path("README.md"));
  for (const Path& page : fs::directory_iterator(repository_path("docs")))
    EXPECT_THAT(readme, testing::HasSubstr("(docs/" + page.filename().string() + ")"));
}

} // namespace
} // namespace cmutate::test
