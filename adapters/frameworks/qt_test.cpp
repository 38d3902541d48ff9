#include "adapters/frameworks/arguments.hpp"
#include "adapters/frameworks/framework_list.hpp"
#include "adapters/frameworks/output.hpp"
#include "engine/support/text.hpp"

#include <algorithm>

namespace cmutate {
namespace {

FrameworkTraits qt_test_traits() {
  return {
      .name = "Qt Test",
      .signature = {"-nocrashhandler", "_ZN5QTest5qExec"},
      .skeleton = {"Qt Test", "void {name}_kills_mutant_{id}()", R"(QFAIL("not written yet");)"},
      .checks = {.is_true = "QVERIFY({actual})"},
      .headers = {"QtTest", "QTest"},
      .source_path_queries = {"QFINDTESTDATA"},
  };
}

/// A case is a test function, with all its rows of data.
class QtTest final : public TestFramework {
public:
  QtTest() : TestFramework(qt_test_traits()) {}

  std::optional<std::string> single_case(const Command& test) const override {
    const SortedArguments sorted = sort_arguments(test, options);
    if (!sorted.understood || sorted.filters.size() != 1) return std::nullopt;
    return sorted.filters.front().substr(0, sorted.filters.front().find_first_of(":("));
  }

  /// The list ignores the functions that a command names.
  std::optional<Command> list_command(const Command& test, const Path& /*list_file*/) const override {
    SortedArguments sorted = sort_arguments(test, options);
    if (!sorted.understood || !sorted.filters.empty()) return std::nullopt;
    return with_arguments(std::move(sorted.command), {"-functions"});
  }

  std::vector<TestCase> read_list(const ProcessResult& listing, std::string_view /*text*/) const override {
    if (!listing.succeeded()) return {};
    std::vector<TestCase> cases;
    for (const std::string_view line : split_lines(listing.output))
      if (line.ends_with("()") && line.find_first_of(" :(") == line.size() - 2)
        cases.push_back({std::string(line.substr(0, line.size() - 2))});
    return without_repeats(std::move(cases));
  }

  /// Qt's handler of a crash would start a debugger.
  Command select(const Command& test, CaseSpan cases) const override {
    Command command = with_arguments(sort_arguments(test, options).command, {"-v1", "-nocrashhandler"});
    for (const TestCase* chosen : cases) command.arguments.push_back(chosen->name);
    return command;
  }

  /// A test's own output may come first on a line.
  CaseProgress read_progress(const ProcessResult& run, CaseSpan cases) const override {
    constexpr std::string_view entering = "() entering";
    CaseLog log(cases);
    for (std::string_view line : split_lines(run.output)) {
      if (contains(line, "INFO   : ") && line.ends_with(entering)) {
        line.remove_suffix(entering.size());
        const std::string_view name = line.substr(line.rfind(':') + 1);
        log.end();
        if (!is_among(name, {"initTestCase", "cleanupTestCase"})) log.start(name);
      } else if (contains(line, "FAIL!  : ") || contains(line, "XPASS  : ")) {
        log.fail();
      } else if (line.starts_with("Totals: ")) {
        log.finish();
      }
    }
    return log.progress(run);
  }

private:
  static constexpr KnownOptions options = {
      .kept_with_value = "-platform -eventdelay -keydelay -mousedelay -maxwarnings",
      .dropped_flags = "-txt -csv -xml -lightxml -junitxml -xunitxml -teamcity -tap -silent -v1 -v2 -vs "
                       "-nocrashhandler",
      .dropped_with_value = "-o"};
};

} // namespace

void add_qt_test(TestFrameworks::List& list) {
  static const QtTest framework;
  list.push_back(&framework);
}

} // namespace cmutate
