#include "adapters/ctest/choice.hpp"

#include "adapters/ctest/listing.hpp"
#include "engine/support/shell.hpp"
#include "engine/support/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace cmutate {
namespace {

std::vector<CMakeRegex> test_patterns(const std::vector<std::string>& patterns) {
  std::vector<CMakeRegex> compiled;
  std::ranges::transform(patterns, std::back_inserter(compiled), test_pattern);
  return compiled;
}

bool any_matches(const std::vector<CMakeRegex>& patterns, const std::string& name) {
  return std::ranges::any_of(patterns, [&](const CMakeRegex& pattern) { return pattern.found_in(name); });
}

/// The options in the cache that are off and have "test" in their names, such as BUILD_TESTING.
std::vector<std::string> test_options_that_are_off(const Path& build_folder) {
  std::vector<std::string> options;
  const std::string cache = read_file(build_folder / "CMakeCache.txt");
  for (const std::string_view line : split_lines(cache)) {
    constexpr std::string_view type = ":BOOL=";
    const std::size_t name_end = line.find(type);
    if (name_end == std::string_view::npos || line.starts_with("//") || line.starts_with("CTEST_")) continue;
    const std::string_view name = line.substr(0, name_end);
    const std::string value = to_lower(line.substr(name_end + type.size()));
    const bool off = value.empty() || value == "off" || value == "0" || value == "false" || value == "no";
    if (off && to_lower(name).find("test") != std::string::npos) options.emplace_back(name);
  }
  return options;
}

NoTests no_tests_at_all(const Project& project, const Path& build_folder) {
  const std::string cause = fmt::format("CTest finds no tests in {}", project.build_root.string());
  const std::vector<Path> folders = folders_with_testing(build_folder);
  if (!folders.empty() && folders.front() != build_folder)
    return NoTests(fmt::format("{}: testing is enabled only in its subfolder {}", cause,
                               folders.front().lexically_relative(build_folder).string()),
                   "Call enable_testing() in the top CMakeLists.txt, before add_subdirectory().");

  const std::vector<std::string> options = test_options_that_are_off(build_folder);
  if (options.empty())
    return NoTests(cause, "Call enable_testing() in the top CMakeLists.txt, and add tests with add_test(). "
                          "Or name a test program with --test-command.");
  const std::vector<std::string> cure = {"cmake", "-D" + options.front() + "=ON", project.build_root};
  return NoTests(fmt::format("{}: {} {} off", cause, join(options, ", "), options.size() == 1 ? "is" : "are"),
                 fmt::format("Switch the tests on, as with `{}`.", shell_join(cure)));
}

Error no_name_matches(const Project& project, const std::vector<std::string>& names,
                      const std::vector<std::string>& patterns) {
  std::vector<std::string> near;
  for (std::string pattern : patterns) {
    std::erase_if(pattern, [](char letter) { return letter == '^' || letter == '$' || letter == '\\'; });
    std::ranges::move(near_matches(pattern, names), std::back_inserter(near));
  }
  const std::vector<std::string> listing = {"ctest", "-N", "--test-dir", project.build_root};
  return Error(fmt::format("no test's name matches '{}'", join(patterns, "' or '")),
               suggesting(near, fmt::format("`{}` lists the tests.", shell_join(listing))));
}

} // namespace

CMakeRegex test_pattern(const std::string& pattern) {
  if (std::optional<CMakeRegex> regex = CMakeRegex::compile(pattern)) return std::move(*regex);
  throw Error(
      fmt::format("'{}' is not a regular expression that CTest accepts", pattern),
      "Write .* for any text, and put a backslash before any of ^ $ . [ ] * + ? | ( ) meant literally.");
}

TestChoice::TestChoice(const TestFilter& filter)
    : names_(test_patterns(filter.names)), excluded_names_(test_patterns(filter.excluded_names)),
      excluded_labels_(test_patterns(filter.excluded_labels)) {}

bool TestChoice::operator()(const ListedTest& test) const {
  return (names_.empty() || any_matches(names_, test.name)) && !any_matches(excluded_names_, test.name) &&
         std::ranges::none_of(test.labels,
                              [&](const std::string& label) { return any_matches(excluded_labels_, label); });
}

Error no_test_error(const Project& project, const Path& build_folder, const std::vector<ListedTest>& all,
                    const TestFilter& filter, const TestPreset& preset) {
  std::vector<std::string> names;
  for (const ListedTest& test : all)
    if (!is_own_test(test)) names.push_back(test.name);
  if (names.empty() && (!preset.filter.empty() || !preset.numbers.empty()))
    return Error(fmt::format("the test preset \"{}\" chooses no test", preset.name),
                 "Name another with --test-preset, or give `--test-preset none` to use all tests.");
  if (names.empty()) return no_tests_at_all(project, build_folder);

  if (std::ranges::any_of(all, TestChoice(filter)))
    return Error("every chosen test is disabled", "Remove the DISABLED property from one, or choose others.");
  if (std::ranges::any_of(all, TestChoice({.names = filter.names})))
    return Error("every chosen test is excluded",
                 "Loosen --exclude-tests, or tests.excludes and tests.exclude_labels in the settings.");
  return no_name_matches(project, names, filter.names);
}

} // namespace cmutate
