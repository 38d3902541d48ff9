#include "adapters/frameworks/frameworks.hpp"
#include "engine/os/linux/tool.hpp"
#include "tests/support/scratch.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::ElementsAreArray;
using Names = std::vector<std::string>;

/// How the fixture's program is built with one framework, and what it then holds.
struct Variant {
  std::string label;
  std::string framework;
  Names definitions;
  /// Those that run, in order.
  Names cases;
  /// Those that fail alone or cannot be chosen alone.
  Names bound;
  /// The first that calls `area`.
  std::string area_case;
  /// Arguments that choose the first case alone, and ask for a report of their own.
  Names filter;
};

std::ostream& operator<<(std::ostream& out, const Variant& variant) {
  return out << variant.label;
}

std::vector<Variant> variants() {
  const std::string awkward = "area, of [a] <\"flat\"> & café";
  const auto catch2 = [&](const std::string& version, const std::string& definition) {
    return Variant{"Catch2_" + version,
                   "Catch2 " + version,
                   {"-DFRAMEWORK=catch2", definition},
                   {"gross", "girth*", "girth is not padding", awkward, "may fail", "-1 is no option",
                    "#2 is no comment", "~3 is no \\ exclusion", "surcharge"},
                   {"girth*", "surcharge"},
                   awkward,
                   {"-r", "junit", "[weight]", "--durations=yes"}};
  };
  const auto doctest = [&](const std::string& shared) {
    return Variant{
        "Doctest_shared_" + shared,
        "doctest",
        {"-DFRAMEWORK=doctest", "-DSHARED_FRAMEWORK=" + shared},
        {"gross", "may fail", "girth*", "girth is not padding", awkward, "twin", "Twin", "surcharge"},
        {"girth*", "surcharge"},
        awkward,
        {"-ts=WEIGHT", "-tc=g*", "--reporters=junit", "--quiet"}};
  };
  const auto boost = [](const std::string& shared) {
    const std::string pair = "parcel/sides/flat<std__pair<int_ int>>";
    return Variant{"BoostTest_shared_" + shared,
                   "Boost.Test",
                   {"-DFRAMEWORK=boost-test", "-DSHARED_FRAMEWORK=" + shared},
                   {"parcel/weight", "parcel/pads", "parcel/abroad", pair, "parcel/sides/flat<unsigned long>",
                    "parcel/round", "known_fault", "extra"},
                   {"parcel/round", "extra"},
                   pair,
                   {"-t", "parcel/w*", "--log_level=nothing", "--logger=JUNIT", "--", "own"}};
  };
  return {{"GoogleTest",
           "GoogleTest",
           {},
           {"Parcel.Gross", "Parcel.Girth", "Parcel.Pads", "Price.Surcharge", "Small/Sides.Area/0",
            "Small/Sides.Area/1"},
           {"Price.Surcharge"},
           "Small/Sides.Area/0",
           {"--gtest_filter=*.G*-*Girth", "--gtest_brief=1", "--gtest_color=yes",
            "--gtest_output=xml:report.xml"}},
          catch2("2", "-DCMAKE_FIND_PACKAGE_PREFER_CONFIG=ON"),
          catch2("3", "-DCatch2_DIR=" CMUTATE_CONDA_PREFIX "/lib/cmake/Catch2"),
          doctest("OFF"),
          doctest("ON"),
          boost("OFF"),
          boost("ON")};
}

/// Stands in for mutants: `area` goes wrong in the way that FAULT names.
constexpr std::string_view faulty_area = R"(
extern "C" char* getenv(const char*);
extern "C" void _exit(int);
int area(int width, int depth) {
  const char* fault = getenv("FAULT");
  if (fault && *fault == 'w') return -1;
  if (fault && *fault == 'c') __builtin_trap();
  if (fault && *fault == 'e') _exit(0);
)";

class RealProgram : public testing::TestWithParam<Variant> {
protected:
  void SetUp() override {
    if (GetParam().framework == "Catch2 3" && std::string_view(CMUTATE_CONDA_PREFIX).empty())
      GTEST_SKIP() << "CMUTATE_CONDA_PREFIX is not set";
    program_ = built_project().build() / "parcel_test";
    framework_ = known_frameworks().detect(program_);
    ASSERT_NE(framework_, nullptr);
    test_ = {.arguments = {program_}, .directory = folder_.path()};
  }

  /// Once for all tests, since compiling takes most of their time.
  static const ScratchProject& built_project() {
    static std::map<std::string, ScratchProject> projects;
    const auto [entry, is_new] = projects.try_emplace(GetParam().label, "frameworks");
    if (is_new) {
      entry->second.replace("src/parcel.cpp", "int area(int width, int depth) {", faulty_area);
      Names definitions = GetParam().definitions;
      definitions.emplace_back("-DCMAKE_BUILD_TYPE=");
      entry->second.configure(gcc, definitions);
      entry->second.compile();
    }
    return entry->second;
  }

  std::vector<TestCase> list() const {
    const Path file = folder_.path() / "cases";
    const std::optional<Command> command = framework_->list_command(test_, file);
    if (!command) return {};
    const ProcessResult listing = run_tool(*command);
    return framework_->read_list(listing, fs::exists(file) ? read_file(file) : "");
  }

  static Names names_of(const std::vector<TestCase>& cases) {
    Names names;
    names.reserve(cases.size());
    for (const TestCase& listed : cases) names.push_back(listed.name);
    return names;
  }

  struct Run {
    bool passed = false;
    bool complete = false;
    std::string failed_case;
  };

  /// Selects some cases, and reads the output as that of the `expected` ones.
  Run run(const Names& selected, const Names& expected) const {
    std::map<std::string, TestCase> cases;
    const auto pointers = [&](const Names& names) {
      std::vector<const TestCase*> chosen;
      chosen.reserve(names.size());
      for (const std::string& name : names) chosen.push_back(&(cases[name] = {.name = name}));
      return chosen;
    };
    const ProcessResult result = run_tool(framework_->select(test_, pointers(selected)));
    const CaseProgress progress = framework_->read_progress(result, pointers(expected));
    return {result.succeeded(), progress.complete,
            progress.failed_case ? expected.at(*progress.failed_case) : ""};
  }

  Run run_all_with(const std::string& fault) {
    test_.environment["FAULT"] = fault;
    const Names backwards(GetParam().cases.rbegin(), GetParam().cases.rend());
    return run(backwards, backwards);
  }

  TemporaryFolder folder_;
  Path program_;
  const TestFramework* framework_ = nullptr;
  Command test_;
};

TEST_P(RealProgram, IsRecognisedEvenWhenStripped) {
  EXPECT_EQ(framework_->name(), GetParam().framework);
  must_run({"strip", "-o", folder_.path() / "stripped", program_});
  EXPECT_EQ(known_frameworks().detect(folder_.path() / "stripped"), framework_);
}

TEST_P(RealProgram, ListsTheCasesThatRunWithTheirPlaces) {
  const std::vector<TestCase> cases = list();
  ASSERT_THAT(names_of(cases), ElementsAreArray(GetParam().cases));
  EXPECT_EQ(cases.front().file.filename(), "parcel_test.cpp");
  EXPECT_GT(cases.front().line, 5U);
}

TEST_P(RealProgram, OnlyBoundCasesFailOrAreIncompleteAlone) {
  Names bound;
  for (const std::string& name : GetParam().cases)
    if (const Run alone = run({name}, {name}); !alone.passed || !alone.complete) bound.push_back(name);
  EXPECT_EQ(bound, GetParam().bound);
}

TEST_P(RealProgram, AllCasesTogetherAreComplete) {
  const Run all = run_all_with("none");
  EXPECT_TRUE(all.passed);
  EXPECT_TRUE(all.complete);
  EXPECT_EQ(all.failed_case, "");
}

TEST_P(RealProgram, RunOfFewerOrMoreCasesIsIncomplete) {
  const Names one = {GetParam().cases.front()};
  const Names two = {one.front(), GetParam().area_case};
  EXPECT_FALSE(run(one, two).complete);
  EXPECT_FALSE(run(two, one).complete);
  EXPECT_FALSE(run({"missing"}, {"missing"}).complete);
}

TEST_P(RealProgram, FailingOrCrashingCaseIsTheCulprit) {
  for (const char* fault : {"wrong", "crash"}) {
    const Run all = run_all_with(fault);
    EXPECT_FALSE(all.passed) << fault;
    EXPECT_EQ(all.failed_case, GetParam().area_case) << fault;
  }
}

TEST_P(RealProgram, ExitWithZeroInMidRunIsIncomplete) {
  const Run all = run_all_with("exit");
  EXPECT_TRUE(all.passed);
  EXPECT_FALSE(all.complete);
  EXPECT_EQ(all.failed_case, GetParam().area_case);
}

TEST_P(RealProgram, OwnFilterIsHonouredAndOwnReportIsReplaced) {
  test_.arguments.insert(test_.arguments.end(), GetParam().filter.begin(), GetParam().filter.end());
  const Names first = {GetParam().cases.front()};
  EXPECT_EQ(names_of(list()), first);
  fs::remove(folder_.path() / "cases");

  const Run alone = run(first, first);
  EXPECT_TRUE(alone.passed);
  EXPECT_TRUE(alone.complete);
  EXPECT_TRUE(fs::is_empty(folder_.path()));
}

INSTANTIATE_TEST_SUITE_P(Frameworks, RealProgram, testing::ValuesIn(variants()),
                         [](const auto& tested) { return tested.param.label; });

TEST(Detection, PlainProgramsScriptsAndMissingFilesHaveNoFramework) {
  const TemporaryFolder folder;
  write_file(folder.path() / "script", "#!/bin/sh\nexec tests --gtest_list_tests\n");
  EXPECT_EQ(known_frameworks().detect("/bin/sh"), nullptr);
  EXPECT_EQ(known_frameworks().detect(folder.path() / "script"), nullptr);
  EXPECT_EQ(known_frameworks().detect(folder.path() / "missing"), nullptr);
  EXPECT_EQ(known_frameworks().detect(folder.path()), nullptr);
}

} // namespace
} // namespace cmutate::test
