#include "adapters/frameworks/arguments.hpp"
#include "adapters/frameworks/framework_list.hpp"
#include "adapters/frameworks/output.hpp"
#include "engine/support/text.hpp"

#include <algorithm>

namespace cmutate {
namespace {

FrameworkTraits cpputest_traits() {
  return {
      .name = "CppUTest",
      .signature = {" filtered out, ", "_ZN10UtestShell"},
      .skeleton = {"CppUTest", "TEST_GROUP({Name}_{id}){};\n\nTEST({Name}_{id}, KillsMutant)",
                   R"(FAIL("not written yet");)"},
      .checks = {.is_true = "CHECK_TRUE({actual})",
                 .is_false = "CHECK_FALSE({actual})",
                 .equal_real = "DOUBLES_EQUAL({expected}, {actual}, 1e-9)",
                 .equal_text = "STRCMP_EQUAL({expected}, {actual})",
                 .equal_memory = "MEMCMP_EQUAL({expected}, {actual}, {size})",
                 .throws = "CHECK_THROWS({expected}, {actual})",
                 .fail = "FAIL({message})"},
      .case_macros = {{"TEST", "(IGNORE_)?TEST(_C)?", CaseNaming::two_words}},
      .headers = {"CppUTest/", "CppUTestExt/"},
      .bundled_folders = {"cpputest"},
      .file_globs = {"**/CppUTest/*.h", "**/CppUTestExt/*.h"},
  };
}

class CppUTest final : public TestFramework {
public:
  CppUTest() : TestFramework(cpputest_traits()) {}

  std::optional<std::string> single_case(const Command& test) const override {
    const std::vector<std::string> filters = sort_arguments(test, options).filters;
    if (filters.size() != 4 || filters[0] != "-sg" || filters[2] != "-sn") return std::nullopt;
    return filters[1] + "." + filters[3];
  }

  std::optional<Command> list_command(const Command& test, const Path& /*list_file*/) const override {
    if (!sort_arguments(test, options).understood) return std::nullopt;
    return with_arguments(test, {"-ln"});
  }

  /// The list is the last line, since `main` may print first.
  std::vector<TestCase> read_list(const ProcessResult& listing, std::string_view /*text*/) const override {
    if (!listing.succeeded()) return {};
    std::vector<TestCase> cases;
    for (const std::string_view name : split(trim(last_lines(listing.output, 1)), ' ')) {
      if (std::ranges::count(name, '.') != 1 || name.ends_with('.')) return {};
      cases.push_back({std::string(name)});
    }
    return without_repeats(std::move(cases));
  }

  /// A case runs if any filter matches its group and any its name. So a batch from several groups may run
  /// more than its cases, which `read_progress` sees.
  Command select(const Command& test, CaseSpan cases) const override {
    Command command = with_arguments(sort_arguments(test, options).command, {"-v"});
    for (const TestCase* chosen : cases) {
      const std::size_t dot = chosen->name.find('.');
      command = with_arguments(std::move(command),
                               {"-sg", chosen->name.substr(0, dot), "-sn", chosen->name.substr(dot + 1)});
    }
    return command;
  }

  CaseProgress read_progress(const ProcessResult& run, CaseSpan cases) const override {
    CaseLog log(cases);
    for (const std::string_view line : split_lines(run.output)) {
      if (line.starts_with("TEST(") || line.starts_with("IGNORE_TEST(")) {
        const std::string_view rest = line.substr(line.find('(') + 1);
        log.start(replace_all(rest.substr(0, rest.find(')')), ", ", "."));
      } else if (contains(line, " Failure in TEST(")) {
        log.fail();
      } else if (contains(line, " filtered out, ")) {
        log.end();
        log.finish();
      }
    }
    return log.progress(run);
  }

private:
  static constexpr KnownOptions options = {.kept_flags = "-p -ri",
                                           .dropped_flags = "-v -vv -c -onormal -oeclipse -ojunit -oteamcity",
                                           .dropped_with_value = "-o -k",
                                           .filters_with_value =
                                               "-g -sg -xg -xsg -n -sn -xn -xsn -t -st -xt -xst"};
};

} // namespace

void add_cpputest(TestFrameworks::List& list) {
  static const CppUTest framework;
  list.push_back(&framework);
}

} // namespace cmutate
