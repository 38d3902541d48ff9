#include "adapters/frameworks/arguments.hpp"
#include "adapters/frameworks/framework_list.hpp"
#include "adapters/frameworks/output.hpp"
#include "engine/support/text.hpp"

#include <algorithm>

namespace cmutate {
namespace {

FrameworkTraits catch2_traits(std::string_view name, const ProgramSignature& signature) {
  return {
      .name = name,
      .signature = signature,
      .skeleton = {"Catch2", R"(TEST_CASE("{name} kills mutant {id}"))", R"(FAIL("not written yet");)"},
      .checks = {.is_true = "CHECK({actual})",
                 .is_false = "CHECK_FALSE({actual})",
                 .require = "REQUIRE({actual})",
                 .throws = "CHECK_THROWS_AS({actual}, {expected})",
                 .fail = "FAIL({message})",
                 .trace = "CAPTURE({actual})"},
      .case_macros = {{"TEST_CASE",
                       "(CATCH_)?(TEMPLATE_(PRODUCT_|LIST_)?)?TEST_CASE(_METHOD|_PERSISTENT_FIXTURE)?(_SIG)?",
                       CaseNaming::first_string},
                      {"SCENARIO", "(CATCH_)?SCENARIO(_METHOD)?", CaseNaming::first_string, "Scenario: "}},
      .parameter_marks = {" - "},
      .headers = {"catch2/", "catch.hpp"},
      .source_path_queries = {"lineInfo.file"},
      .bundled_folders = {"catch2"},
      .bundled_files = {"catch", "catch_amalgamated"},
      .file_globs = {"**/catch2/catch*", "**/catch2/internal", "**/catch.hpp", "**/catch_amalgamated.*"},
      .path_words = {"catch2", "catch.hpp", "catch_"},
  };
}

/// What Catch2 versions 2 and 3 share. They differ mainly in how they list cases.
class Catch2 : public TestFramework {
public:
  Catch2(std::string_view name, const ProgramSignature& signature)
      : TestFramework(catch2_traits(name, signature)) {}

  std::optional<std::string> single_case(const Command& test) const override {
    const SortedArguments sorted = sort_arguments(test, options);
    if (!sorted.understood || sorted.filters.size() != 1) return std::nullopt;
    const std::string& filter = sorted.filters.front();
    if (filter.starts_with('~') || filter.starts_with('-') || filter.starts_with("exclude:"))
      return std::nullopt;
    return literal_name(filter, "*[,\"");
  }

  std::optional<Command> list_command(const Command& test, const Path& list_file) const override {
    SortedArguments sorted = sort_arguments(test, options);
    const bool shuffles = std::ranges::any_of(sorted.command.arguments, [](const std::string& argument) {
      return is_one_of(argument, "rand random --order=rand --order=random");
    });
    if (!sorted.understood || shuffles || variable_of(test, "BAZEL_TEST")) return std::nullopt;
    std::ranges::move(sorted.filters, std::back_inserter(sorted.command.arguments));
    return listing(in_fixed_order(std::move(sorted.command)), list_file);
  }

  Command select(const Command& test, CaseSpan cases) const override {
    std::string filter;
    for (const TestCase* chosen : cases) {
      if (!filter.empty()) filter += ',';
      // A filter that starts with a dash or a slash would be taken for an option.
      if (chosen->name.starts_with('-') || chosen->name.starts_with('/')) filter += '\\';
      filter += escaped(trim(chosen->name), "\\,[]\"~");
    }
    return with_arguments(in_fixed_order(sort_arguments(test, options).command),
                          {filter, "--reporter", "xml", "--abort"});
  }

  CaseProgress read_progress(const ProcessResult& run, CaseSpan cases) const override {
    CaseLog log(cases);
    for (const XmlTag& tag : xml_tags(run.output)) {
      if (tag.name == "TestCase") {
        if (!log.start(trim(tag.attribute("name")))) log.mark_unexpected();
      } else if (tag.name == "OverallResult") {
        if (tag.attribute("success") != "true") log.fail();
        log.end();
      } else if (tag.name == "/Catch" || tag.name == "/Catch2TestRun") {
        log.finish();
      }
    }
    return log.progress(run);
  }

private:
  static constexpr KnownOptions options = {
      .kept_flags =
          "-e --nothrow -i --invisibles -# --filenames-as-tags --skip-benchmarks --benchmark-no-analysis",
      .kept_with_value = "-n --name -w --warn -c --section --order --rng-seed --benchmark-samples "
                         "--benchmark-resamples --benchmark-confidence-interval --benchmark-warmup-time",
      .dropped_flags = "-s --success -a --abort --allow-running-no-tests",
      .dropped_with_value =
          "-r --reporter -o --out -d --durations -D --min-duration -v --verbosity -x --abortx "
          "--use-colour --colour-mode",
      .filters_with_value = "-f --input-file"};

  virtual Command listing(Command command, const Path& list_file) const = 0;

  /// Version 3.9 and later shuffle by default.
  static Command in_fixed_order(Command command) {
    const bool ordered = std::ranges::any_of(
        command.arguments, [](const std::string& argument) { return argument.starts_with("--order"); });
    return ordered ? command : with_arguments(std::move(command), {"--order", "decl"});
  }
};

class Catch2Version2 final : public Catch2 {
public:
  Catch2Version2()
      : Catch2("Catch2 2", {"--list-test-names-only", "_ZN5Catch7AutoRegC1EPNS_12ITestInvoker"}) {}

  /// Each line is "name\t@file:line". The exit code is the number of cases.
  std::vector<TestCase> read_list(const ProcessResult& listing,
                                  std::string_view /*list_text*/) const override {
    if (listing.ending != Ending::exited || listing.truncated) return {};
    std::vector<TestCase> cases;
    for (const std::string_view line : split_lines(listing.output)) {
      const std::size_t at = line.rfind("\t@");
      if (at == std::string_view::npos) continue;
      std::string_view listed = line.substr(0, at);
      if (listed.starts_with("\"#")) listed = listed.substr(1, listed.size() - 2);
      const std::string_view place = line.substr(at + 2);
      const std::size_t colon = place.rfind(':');
      cases.push_back(
          {std::string(trim(listed)), place.substr(0, colon), line_number(place.substr(colon + 1))});
    }
    return without_repeats(std::move(cases));
  }

private:
  Command listing(Command command, const Path& /*list_file*/) const override {
    return with_arguments(std::move(command), {"--list-test-names-only", "--verbosity", "high"});
  }
};

class Catch2Version3 final : public Catch2 {
public:
  /// Version 2 has `--libidentify` too.
  Catch2Version3() : Catch2("Catch2 3", {"--libidentify", "_ZN5Catch7AutoRegC1ENS_6Detail", "Catch2 2"}) {}

  std::vector<TestCase> read_list(const ProcessResult& listing, std::string_view list_text) const override {
    if (!listing.succeeded()) return {};
    std::vector<TestCase> cases;
    for (const XmlTag& tag : xml_tags(list_text)) {
      if (tag.name == "Name") cases.push_back({.name = std::string(trim(tag.text()))});
      if (cases.empty()) continue;
      if (tag.name == "File") cases.back().file = tag.text();
      if (tag.name == "Line") cases.back().line = line_number(tag.text());
    }
    return without_repeats(std::move(cases));
  }

  /// Without the flag, a run whose cases all skip themselves would fail.
  Command select(const Command& test, CaseSpan cases) const override {
    return with_arguments(Catch2::select(test, cases), {"--allow-running-no-tests"});
  }

private:
  Command listing(Command command, const Path& list_file) const override {
    return with_arguments(std::move(command), {"--list-tests", "--reporter", "xml", "--out", list_file});
  }
};

} // namespace

void add_catch2(TestFrameworks::List& list) {
  static const Catch2Version2 version_2;
  static const Catch2Version3 version_3;
  list.insert(list.end(), {&version_2, &version_3});
}

} // namespace cmutate
