#include "engine/os/linux/host.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "plugin/settings/layered_settings.hpp"
#include "plugin/settings/reference.hpp"
#include "tests/support/json_schema.hpp"
#include "tests/support/scratch.hpp"

#include <gmock/gmock.h>

#include <regex>

namespace cmutate::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;

class SettingsFile : public testing::Test, private Observer {
protected:
  LayeredSettings read(std::string_view text) {
    const Path file = settings_file_in(folder_.path());
    write_file(file, text);
    LayeredSettings layers("/build");
    layers.apply_file(file, "/source", *this);
    return layers;
  }

  /// The cause and the cure.
  std::string refusal(std::string_view text, const GivenOptions& options = {}) {
    try {
      read(text).apply_options(options, "/here", "command line");
    } catch (const Error& error) {
      return error.what() + (". " + error.cure());
    }
    return "accepted";
  }

  std::vector<std::string> values(std::string_view text) {
    std::vector<std::string> all;
    for (const SettingInForce& setting : read(text).in_force())
      all.push_back(setting.name + "=" + setting.value);
    return all;
  }

  const std::vector<std::string>& warnings() const { return warnings_; }

private:
  void warn(const std::string& message) override { warnings_.push_back(message); }

  TemporaryFolder folder_;
  std::vector<std::string> warnings_;
};

TEST_F(SettingsFile, TheKeysThatTuneARunReachTheirSettings) {
  LayeredSettings layers = read(R"(
incremental: false
baseline: false
fail_fast: 4
mutation: {skip_raw_strings: true, max_flaky_retries: 7, detect_equivalent: true, timeout_multiplier: 5, max_timeout: 9}
reports: {checkpoint: false, checkpoint_interval: 2.5})");
  const Settings filed = layers.settings();
  EXPECT_FALSE(filed.incremental || filed.baseline || filed.checkpoints.enabled);
  EXPECT_TRUE(filed.mutation.skip_raw_strings && filed.detect_equivalent);
  EXPECT_EQ(filed.fail_fast, 4U);
  EXPECT_EQ(filed.limits.max_flaky_retries, 7U);
  EXPECT_EQ(filed.limits.timeout_multiplier, 5);
  EXPECT_EQ(filed.limits.max_timeout, 9);
  EXPECT_EQ(filed.checkpoints.interval, 2.5);

  layers.apply_options({{"--incremental", {}}, {"--timeout-multiplier", {"1.5"}}}, "/here", "command line");
  EXPECT_TRUE(layers.settings().incremental);
  EXPECT_EQ(layers.settings().limits.timeout_multiplier, 1.5);
}

TEST_F(SettingsFile, APatternThatCTestWouldRefuseGetsItsLineAndKey) {
  EXPECT_THAT(refusal("\ntests: {excludes: ['(']}"),
              AllOf(HasSubstr(":2:"), HasSubstr("tests.excludes"), HasSubstr("CTest's syntax")));
  EXPECT_THAT(
      refusal("\ntests: {mappings: {src: [Db, '*Sums']}}"),
      AllOf(HasSubstr(":2:"), HasSubstr("tests.mappings"), HasSubstr("*Sums"), HasSubstr("CTest's syntax")));
}

TEST_F(SettingsFile, DefaultsFollowTheMachineAndTheBuildFolder) {
  const Settings settings = read("").settings();
  EXPECT_EQ(settings.jobs, available_cpus());
  EXPECT_EQ(settings.reports_dir, "/build/cmutate/reports");
}

TEST_F(SettingsFile, EachKindOfValueReachesItsMember) {
  const Settings settings = read(R"(
schema_version: 1
includes: [src, include]
jobs: 3
canary: false
mutation:
  operators: full
  timeout: 2.5
  max_memory: 2G
  sampling: {ratio: 0.25, strategy: stratified}
tests:
  exclude_labels: [slow]
  targeting: lexical
  fallback: unresolved
  mappings: {"src/db/**": ["^Db"], "a.c": One}
  isolation: exec
  writable: [../data, /var/x]
reports_dir: out/
reporters: [json]
thresholds: {high: 90, low: 75.5, msi: 10}
)")
                                .settings();
  EXPECT_THAT(settings.includes, ElementsAre("src", "include"));
  EXPECT_EQ(settings.jobs, 3U);
  EXPECT_FALSE(settings.canary);
  EXPECT_THAT(settings.mutation.operators, ElementsAre("full"));
  EXPECT_EQ(settings.limits.timeout, 2.5);
  EXPECT_EQ(settings.limits.max_memory, 2ULL << 30U);
  EXPECT_EQ(settings.scope.sample, 0.25);
  EXPECT_THAT(settings.tests.excluded_labels, ElementsAre("slow"));
  EXPECT_EQ(settings.targeting, Targeting::lexical);
  EXPECT_EQ(settings.fallback, LexicalFallback::unresolved);
  EXPECT_THAT(settings.mappings.at("a.c"), ElementsAre("One"));
  EXPECT_EQ(settings.isolation, Isolation::exec);
  EXPECT_THAT(settings.writable, ElementsAre("/data", "/var/x"));
  EXPECT_EQ(settings.reports_dir, "/source/out");
  EXPECT_THAT(settings.reporters, ElementsAre("json"));
  EXPECT_THAT(settings.thresholds, testing::FieldsAre(90, 75.5, 10, false, false));
}

TEST_F(SettingsFile, ReadsTheSameHoweverItWasSaved) {
  const std::vector<std::string> clean = values("jobs: 7\nexcludes: [café]\n");
  EXPECT_NE(clean, values(""));
  EXPECT_EQ(values("\xEF\xBB\xBFjobs: 7\r\n\r\nexcludes:\r\n  - café\r\n"), clean);
  EXPECT_EQ(values("---\njobs: 7\n  \nexcludes: café"), clean);
  for (const char* empty : {"\xEF\xBB\xBF", "# nothing\n", "---\n", "tests:\nincludes:\n"})
    EXPECT_EQ(values(empty), values(""));
  EXPECT_THAT(warnings(), IsEmpty());
}

TEST_F(SettingsFile, ABadValueNamesItsLineItsKeyAndWhatIsAllowed) {
  EXPECT_THAT(
      refusal("\njobs: many"),
      EndsWith(R"(.yml:2: `jobs` cannot be "many". It must be auto, or a whole number from 1 to 4096.)"));
  EXPECT_THAT(refusal("tests:\n  isolation: [a]"),
              HasSubstr(":2: `tests.isolation` cannot be a list. It must be one of auto,"));
  EXPECT_THAT(refusal("tests: {targeting: covrage}"), HasSubstr("Did you mean coverage?"));
  EXPECT_THAT(refusal("mutation: {operators: [ligt]}"), HasSubstr("Did you mean light?"));
  EXPECT_THAT(refusal("thresholds: {low: 0.85}"), HasSubstr("For 85%, write 85."));
  EXPECT_THAT(refusal("includes: {a: b}"), HasSubstr("cannot be a map"));
  EXPECT_THAT(refusal("canary:"), HasSubstr("cannot be empty. It must be true or false"));
  EXPECT_THAT(refusal("mutation: full"), HasSubstr(":1: `mutation` is a section"));
  for (const char* bad :
       {"schema_version: 2", "jobs: 0", "jobs: -1", "jobs: 1.5", "mutation: {timeout: nan}",
        "mutation: {max_memory: 99999999999999G}", "thresholds: {msi: 101}", "reporters: []"})
    EXPECT_THAT(refusal(bad), HasSubstr("cannot be")) << bad;
}

TEST_F(SettingsFile, BadYamlNamesItsLineAndCause) {
  EXPECT_THAT(refusal("tests:\n\texcludes: a"), HasSubstr(":2: a tab"));
  EXPECT_THAT(refusal("jobs: 1\ncanary: true\njobs: 2"),
              AllOf(HasSubstr(":3: duplicate key `jobs`"), HasSubstr("line 1")));
  EXPECT_THAT(refusal("tests:\n  mappings: {a: b, a: c}"), HasSubstr(":2: duplicate key `a`"));
  EXPECT_THAT(refusal("jobs: 1\nincludes: [a"), HasSubstr("not valid YAML"));
  EXPECT_THAT(refusal("excludes: [**/gen]"), HasSubstr("in quotes"));
  EXPECT_THAT(refusal("jobs:4"), HasSubstr("a space after the colon"));
  EXPECT_THAT(refusal("jobs: 1\n---\njobs: 2"), HasSubstr("second YAML document"));
}

TEST_F(SettingsFile, AFileThatIsCostlyToReadIsRefused) {
  EXPECT_THAT(refusal(std::string((1U << 20U) + 1, '#')), HasSubstr("larger than 1 MiB"));
  EXPECT_THAT(refusal("a: " + std::string(5000, '[') + std::string(5000, ']')), HasSubstr("deeper than 32"));
  EXPECT_THAT(refusal("includes: &a [x, y]\nexcludes: [*a, *a]"), HasSubstr(":2: aliases are not allowed"));
}

TEST_F(SettingsFile, AnUnknownKeyWarnsUntilTheVersionIsGiven) {
  read("jbos: 2\ntimeout: 3\nmutaton: {}");
  EXPECT_THAT(warnings(), ElementsAre(EndsWith(":1: unknown key `jbos`. Did you mean `jobs`?"),
                                      EndsWith("`mutation.timeout`?"), EndsWith("`mutation`?")));
  EXPECT_THAT(refusal("jbos: 2\nschema_version: 1"), HasSubstr("unknown key `jbos`"));
}

TEST_F(SettingsFile, LaterLayersWinAndEachValueKnowsItsOrigin) {
  LayeredSettings layers = read("jobs: 3\nthresholds: {low: 10, msi: 10}\ntests: {excludes: [a, b]}");
  layers.apply_options({{"--min-score", {"20"}}, {"--min-msi", {"20"}}}, "/source", "subject");
  layers.apply_options({{"--min-msi", {"25", "30"}},
                        {"--no-canary", {}},
                        {"--exclude-tests", {"c{1,2}"}},
                        {"--reports-dir", {"r"}},
                        {"--reporters", {"json,html"}}},
                       "/here", "command line");
  EXPECT_THAT(layers.settings().thresholds, testing::FieldsAre(80, 20, 30, false, false));
  EXPECT_FALSE(layers.settings().canary);
  EXPECT_THAT(layers.settings().tests.excluded_names, ElementsAre("c{1,2}"));
  EXPECT_THAT(layers.settings().reporters, ElementsAre("json", "html"));
  EXPECT_EQ(layers.settings().reports_dir, "/here/r");
  using testing::FieldsAre;
  EXPECT_THAT(layers.in_force(), AllOf(Contains(FieldsAre("thresholds.high", "80", "default")),
                                       Contains(FieldsAre("jobs", "3", EndsWith(".yml:1"))),
                                       Contains(FieldsAre("thresholds.low", "20", "subject")),
                                       Contains(FieldsAre("canary", "false", "command line"))));
}

TEST_F(SettingsFile, ABadOptionIsRefusedUnderItsOwnName) {
  EXPECT_THAT(refusal("", {{"--sample", {"5"}}}),
              AllOf(HasSubstr(R"(--sample cannot be "5")"), HasSubstr("write 0.05")));
}

TEST_F(SettingsFile, TheStarterFileHoldsTheDefaultsAlsoWithItsKeysSwitchedOn) {
  const std::string switched_on =
      std::regex_replace(starter_settings_file(), std::regex("#(?!reports_dir)([a-z_]+:)"), "$1");
  EXPECT_THAT(switched_on, HasSubstr("\n    ratio: 1\n"));
  EXPECT_EQ(values(starter_settings_file()), values(""));
  EXPECT_EQ(values(switched_on), values(""));
}

/// format-1.yml is what `cmutate init` wrote in release 0.1.0. It never changes.
TEST_F(SettingsFile, OfTheFirstReleaseIsReadWithAllItsKeys) {
  const std::string switched_on =
      std::regex_replace(read_file(test::repository_path("tests/plugin/settings/format-1.yml")),
                         std::regex("#([a-z_]+:)"), "$1");
  EXPECT_EQ(refusal(switched_on), "accepted");
  EXPECT_THAT(warnings(), IsEmpty());
  EXPECT_THAT(values(replace_all(switched_on, "ratio: 1", "ratio: 0.5")), Contains(EndsWith("ratio=0.5")));
}

TEST(SettingsReference, TheSchemaTellsGoodSettingsFromBad) {
  const Path schema = repository_path("plugin/settings/cmutate.schema.json");
  EXPECT_EQ(
      schema_violations(schema, R"({"jobs": "auto", "includes": "src", "tests": {"mappings": {"a": ["b"]}},
                                          "mutation": {"timeout": null, "sampling": {"ratio": 0.5}}})"),
      "");
  EXPECT_THAT(schema_violations(schema, R"({"thresholds": {"low": 0.5}})"), HasSubstr("thresholds/low"));
  EXPECT_THAT(schema_violations(schema, R"({"tests": {"typo": 1}})"), HasSubstr("additional properties"));
}

} // namespace
} // namespace cmutate::test
