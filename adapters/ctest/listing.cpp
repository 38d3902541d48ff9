#include "adapters/ctest/listing.hpp"

#include "engine/os/linux/tool.hpp"
#include "engine/support/error.hpp"
#include "engine/support/shell.hpp"
#include "engine/support/text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstdlib>
#include <sstream>

namespace cmutate {
namespace {

/// CTest lists a command only if it finds its program. So this test file puts a program that exists, ctest
/// itself, before each command. The arguments are passed on by name, to keep empty ones and semicolons.
constexpr std::string_view as_written_script = R"cmake(
function(add_test)
  set(arguments "")
  math(EXPR last "${ARGC} - 1")
  foreach(index RANGE 1 ${last})
    string(APPEND arguments " \"\${ARGV${index}}\"")
  endforeach()
  cmake_language(EVAL CODE "_add_test(\"\${ARGV0}\" \"\$ENV{CMUTATE_LISTED_PROGRAM}\" ${arguments})")
endfunction()
subdirs("$ENV{CMUTATE_LISTED_BUILD}")
)cmake";

std::vector<std::string> strings_of(const nlohmann::json& object, const char* name) {
  return object.value(name, std::vector<std::string>());
}

PassRules read_pass_rules(const nlohmann::json& properties) {
  const auto patterns = [&](const char* name) {
    PassRules::Patterns compiled;
    for (const std::string& pattern : strings_of(properties, name))
      compiled.push_back(CMakeRegex::compile(pattern));
    return compiled;
  };
  PassRules rules{.pass = patterns("PASS_REGULAR_EXPRESSION"),
                  .fail = patterns("FAIL_REGULAR_EXPRESSION"),
                  .skip = patterns("SKIP_REGULAR_EXPRESSION"),
                  .will_fail = properties.value("WILL_FAIL", false)};
  if (const int code = properties.value("SKIP_RETURN_CODE", -1); code >= 0) rules.skip_code = code;
  return rules;
}

std::vector<ResourceGroup> read_resource_groups(const nlohmann::json& properties) {
  std::vector<ResourceGroup> groups;
  for (const nlohmann::json& listed : properties.value("RESOURCE_GROUPS", nlohmann::json::array())) {
    ResourceGroup& group = groups.emplace_back();
    for (const nlohmann::json& need : listed.at("requirements"))
      group.push_back({need.at(".type").get<std::string>(), need.at("slots").get<unsigned>()});
  }
  return groups;
}

/// Whether CMutate acts on the property as CTest does, or the property cannot change a test's outcome.
bool is_known_property(std::string_view name) {
  static const std::vector<std::string_view> known = split(
      "ATTACHED_FILES ATTACHED_FILES_ON_FAIL COST DEF_SOURCE_LINE DEPENDS DISABLED ENVIRONMENT "
      "ENVIRONMENT_MODIFICATION FAIL_REGULAR_EXPRESSION FIXTURES_CLEANUP FIXTURES_REQUIRED FIXTURES_SETUP "
      "LABELS "
      "MEASUREMENT PASS_REGULAR_EXPRESSION PROCESSORS PROCESSOR_AFFINITY REQUIRED_FILES RESOURCE_GROUPS "
      "RESOURCE_LOCK RUN_SERIAL SKIP_REGULAR_EXPRESSION SKIP_RETURN_CODE TIMEOUT TIMEOUT_AFTER_MATCH "
      "TIMEOUT_SIGNAL_GRACE_PERIOD TIMEOUT_SIGNAL_NAME WILL_FAIL WORKING_DIRECTORY",
      ' ');
  return std::ranges::count(known, name) > 0;
}

ListedTest read_listed_test(const nlohmann::json& listed, const Path& build_folder) {
  nlohmann::json properties = nlohmann::json::object();
  for (const nlohmann::json& property : listed.value("properties", nlohmann::json::array()))
    properties[property.at("name").get<std::string>()] = property.at("value");

  ListedTest test{.name = listed.at("name").get<std::string>(),
                  .command = strings_of(listed, "command"),
                  .directory = normal_path(properties.value("WORKING_DIRECTORY", "."), build_folder),
                  .labels = strings_of(properties, "LABELS"),
                  .disabled = properties.value("DISABLED", false),
                  .environment = strings_of(properties, "ENVIRONMENT"),
                  .environment_modification = strings_of(properties, "ENVIRONMENT_MODIFICATION"),
                  .required_files = strings_of(properties, "REQUIRED_FILES"),
                  .fixtures_setup = strings_of(properties, "FIXTURES_SETUP"),
                  .fixtures_cleanup = strings_of(properties, "FIXTURES_CLEANUP"),
                  .fixtures_required = strings_of(properties, "FIXTURES_REQUIRED"),
                  .depends = strings_of(properties, "DEPENDS"),
                  .cost = properties.value("COST", 0.0),
                  .resource_locks = strings_of(properties, "RESOURCE_LOCK"),
                  .resource_groups = read_resource_groups(properties),
                  .run_serial = properties.value("RUN_SERIAL", false),
                  .processors = static_cast<unsigned>(std::max(1, properties.value("PROCESSORS", 1))),
                  .rules = read_pass_rules(properties)};
  if (properties.contains("TIMEOUT")) test.timeout = properties["TIMEOUT"].get<double>();
  if (properties.contains("TIMEOUT_AFTER_MATCH"))
    test.timeout_after_match = properties["TIMEOUT_AFTER_MATCH"].value("timeout", 0.0);
  for (const auto& property : properties.items())
    test.has_unknown_property |= !is_known_property(property.key());

  for (const char* ignored : {"COST", "DEF_SOURCE_LINE", "LABELS"}) properties.erase(ignored);
  test.definition = nlohmann::json::array({test.command, properties}).dump();
  return test;
}

RunCommand run_under(const std::vector<BindMount>& mounts) {
  return [&](const Command& command) { return run_tool(command, {.errors_apart = true, .mounts = mounts}); };
}

std::vector<ListedTest> run_listing(Command command, const Path& build_folder, const RunCommand& run,
                                    const TestPreset& preset) {
  std::vector<std::string>& arguments = command.arguments;
  arguments.insert(arguments.end(), preset.filter.begin(), preset.filter.end());
  arguments.insert(arguments.end(), preset.fixture_filter.begin(), preset.fixture_filter.end());
  if (!preset.numbers.empty()) arguments.insert(arguments.end(), {"-I", preset.numbers});
  arguments.emplace_back("--show-only=json-v1");
  pass_arguments_to_tests(command, preset);
  const ProcessResult result = run(command);
  const auto failure = [&](const std::string& what) {
    return Error(fmt::format("CTest could not list the tests: `{}` {}:\n{}", shell_join(command.arguments),
                             what, last_lines(result.output + result.errors, 20)),
                 "Build the project and check that `ctest -N` works in its build folder.");
  };
  if (!result.succeeded()) throw failure(describe_ending(result));

  // Invalid patterns, the project's test scripts and its hooks print before the document, and after it.
  const std::size_t start = ("\n" + result.output).rfind("\n{\n", result.output.rfind("\"backtraceGraph\""));
  std::istringstream document(result.output.substr(start == std::string::npos ? 0 : start));
  try {
    nlohmann::json listing;
    document >> listing;
    std::vector<ListedTest> tests;
    for (const nlohmann::json& listed : listing.at("tests"))
      tests.push_back(read_listed_test(listed, build_folder));
    return tests;
  } catch (const nlohmann::json::exception& error) {
    throw failure(fmt::format("printed no list ({})", error.what()));
  }
}

constexpr std::string_view test_file_name = "CTestTestfile.cmake";

/// What stands between `opening` and `closing` on those lines of a generated file that have both.
std::vector<std::string> values_in(const Path& file, std::string_view opening, std::string_view closing) {
  std::vector<std::string> values;
  if (!fs::exists(file)) return values;
  const std::string text = read_file(file);
  for (std::string_view line : split_lines(text)) {
    line = trim(line);
    if (!line.starts_with(opening)) continue;
    line.remove_prefix(opening.size());
    if (line.ends_with(closing)) values.emplace_back(line.substr(0, line.size() - closing.size()));
  }
  return values;
}

} // namespace

Command bare_ctest_command(const Project& project, const Path& build_folder, const TestPreset& preset) {
  Command command{
      .arguments = {project.test_driver}, .directory = build_folder, .environment = preset.environment};
  command.environment["CMUTATE_ACTIVE"] = "1";
  if (const std::string configuration = tested_configuration(project, preset); !configuration.empty())
    command.arguments.insert(command.arguments.end(), {"-C", configuration});
  return command;
}

void pass_arguments_to_tests(Command& command, const TestPreset& preset) {
  if (preset.test_arguments.empty()) return;
  command.arguments.emplace_back("--");
  command.arguments.insert(command.arguments.end(), preset.test_arguments.begin(),
                           preset.test_arguments.end());
}

std::vector<ListedTest> list_tests(const Project& project, const Path& build_folder,
                                   const std::vector<BindMount>& mounts, const TestPreset& preset) {
  return list_tests(project, build_folder, run_under(mounts), preset);
}

std::vector<ListedTest> list_tests(const Project& project, const Path& build_folder, const RunCommand& run,
                                   const TestPreset& preset) {
  return run_listing(bare_ctest_command(project, build_folder, preset), build_folder, run, preset);
}

std::vector<ListedTest> list_tests_as_written(const Project& project, const Path& build_folder,
                                              const std::vector<BindMount>& mounts,
                                              const TestPreset& preset) {
  const TemporaryFolder folder;
  write_file(folder.path() / "CTestTestfile.cmake", as_written_script);
  Command command = bare_ctest_command(project, folder.path(), preset);
  command.environment["CMUTATE_LISTED_PROGRAM"] = project.test_driver;
  command.environment["CMUTATE_LISTED_BUILD"] = build_folder;
  std::vector<ListedTest> tests = run_listing(std::move(command), build_folder, run_under(mounts), preset);
  for (ListedTest& test : tests)
    if (!test.command.empty()) test.command.erase(test.command.begin());
  return tests;
}

bool testing_is_enabled(const Path& folder) {
  return fs::exists(folder / test_file_name);
}

std::vector<Path> folders_with_testing(const Path& build_folder) {
  std::vector<Path> folders;
  for (const auto& entry :
       fs::recursive_directory_iterator(build_folder, fs::directory_options::skip_permission_denied))
    if (entry.path().filename() == test_file_name) folders.push_back(entry.path().parent_path());
  std::ranges::sort(folders);
  return folders;
}

std::vector<Path> test_scripts(const Path& build_folder) {
  std::vector<Path> scripts;
  // Follow `subdirs()` as CTest does. A folder that the project has dropped still has its test file.
  for (std::vector<Path> open = {build_folder}; !open.empty();) {
    const Path folder = std::move(open.back());
    open.pop_back();
    for (const Path script : values_in(folder / test_file_name, "include(\"", "\")"))
      if (!to_lower(script.filename().string()).starts_with("cmutate")) scripts.push_back(script);
    for (const std::string& child : values_in(folder / test_file_name, "subdirs(\"", "\")"))
      open.push_back(folder / child);
  }
  return scripts;
}

bool has_test_hooks(const Path& build_folder) {
  // The other variables of these files are about dashboards.
  const auto acts = [](std::string_view line) {
    const std::string code = to_lower(line.substr(0, line.find('#')));
    return std::ranges::any_of(std::array{"pre_test", "post_test", "env{", "include(", "execute_process("},
                               [&](const char* word) { return code.find(word) != std::string::npos; });
  };
  return std::ranges::any_of(std::array{"CTestCustom.cmake", "CTestCustom.ctest"}, [&](const char* name) {
    return fs::exists(build_folder / name) &&
           std::ranges::any_of(split_lines(read_file(build_folder / name)), acts);
  });
}

std::optional<double> default_test_timeout(const Path& build_folder) {
  for (const char* name : {"CTestConfiguration.ini", "DartConfiguration.tcl"})
    for (const std::string& value : values_in(build_folder / name, "TimeOut:", ""))
      if (const double seconds = std::strtod(value.c_str(), nullptr); seconds > 0) return seconds;
  return std::nullopt;
}

std::optional<Path> resource_specification(const Path& build_folder) {
  const auto files = values_in(build_folder / test_file_name, "set(CTEST_RESOURCE_SPEC_FILE \"", "\")");
  if (files.empty() || files.front().empty()) return std::nullopt;
  return normal_path(files.front(), build_folder);
}

} // namespace cmutate
