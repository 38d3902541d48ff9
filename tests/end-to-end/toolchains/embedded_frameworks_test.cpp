#include "engine/support/text.hpp"
#include "tests/end-to-end/toolchains/checks.hpp"

namespace cmutate::test {
namespace {

using testing::HasSubstr;

/// Each program has a case for `gap`, one that always fails, and one for `sum`, which needs a fixture's work.
/// Only if the program is split can its good cases kill.
class SplitProgram : public testing::Test {
protected:
  void write_test(const std::string& file, const std::string& cmake, const std::string& text) {
    file_ = "tests/" + file;
    project.write(file_, text);
    project.add_cmake("add_executable(unit " + file_ + ")\ntarget_link_libraries(unit calc)\n" + cmake +
                      "\nadd_test(NAME unit COMMAND unit)");
    project.configure();
  }

  /// `place` is text on the first line of the case that kills.
  void expect_split(const std::string& framework, const std::string& killer, const std::string& place,
                    const std::string& skeleton) const {
    const Results results = mutate(project);
    ASSERT_EQ(verdicts_by_function(results), usual_verdicts);
    const MutantStatus status = mutants_in(results, "sum").at(0).status;
    const TestUnit& unit = results.tests.at(status.killed_by.value());
    EXPECT_EQ(unit.framework, framework);
    EXPECT_EQ(unit.case_name, killer);
    EXPECT_EQ(status.tests_completed, 1U);
    EXPECT_EQ(unit.file, file_);
    const std::string text = project.read(file_);
    EXPECT_THAT(std::string(LineIndex(text).line_text(unit.line)), HasSubstr(place));
    EXPECT_THAT(call_cmutate(project, {"report", "--suggest-tests"}).output, HasSubstr(skeleton));
  }

  TinyProject project;

private:
  std::string file_;
};

/// No distribution that the tests run on packages Unity. This header has its macros, signature and output.
class Unity : public SplitProgram {
protected:
  Unity() {
    project.write("tests/unity.h", R"(#include <stdio.h>
int sum(int, int), gap(int, int);
void setUp(void);
static int failed, failures;
static const char* volatile pointless = " You Asked Me To Compare Nothing, Which Was Pointless.";
#define TEST_ASSERT(truth) if (!(truth)) { failed = 1; return; }
#define RUN_TEST(name) failed = 0; setUp(); name(); failures += failed; \
  printf("%s:%d:%s:%s\n", __FILE__, __LINE__, #name, failed ? "FAIL" : "PASS")
#define UNITY_END() (pointless ? failures : 0)
)");
  }
};

TEST_F(Unity, IsSplitIntoItsRegisteredFunctions) {
  write_test("unit.c", "", R"(#include "unity.h"
static int five;
void setUp(void) { five = 5; }
static void differs(void) { TEST_ASSERT(gap(2, 1)); }
static void broken(void) { TEST_ASSERT(0); }
static void adds(void) { TEST_ASSERT(sum(2, 3) == five); }
int main(void) { RUN_TEST(differs); RUN_TEST(broken); RUN_TEST(adds); return UNITY_END(); })");
  expect_split("Unity", "adds", "void adds(", "TEST_FAIL_MESSAGE");
}

TEST_F(Unity, IsSplitIntoTheFunctionsThatAGeneratedRunnerCalls) {
  write_test("unit.c",
             R"cmake(file(WRITE ${PROJECT_BINARY_DIR}/runner.c [[#include "unit.c"
int main(void) { RUN_TEST(test_gap); RUN_TEST(test_broken); RUN_TEST(should_add); return UNITY_END(); }]])
target_sources(unit PRIVATE runner.c)
target_include_directories(unit PRIVATE tests)
set_source_files_properties(tests/unit.c PROPERTIES HEADER_FILE_ONLY ON))cmake",
             R"(#include "unity.h"
static int five;
void setUp(void) {}
void test_helper(void) { five = 5; }
void test_gap(void) { TEST_ASSERT(gap(2, 1)); }
void test_broken(void) { TEST_ASSERT(0); }
void should_add(void) { test_helper(); TEST_ASSERT(sum(2, 3) == five); })");
  expect_split("Unity", "should_add", "void should_add(", "TEST_FAIL_MESSAGE");
}

class Cmocka : public SplitProgram {};

TEST_F(Cmocka, IsSplitIntoItsRegisteredFunctions) {
  write_test("unit.c", "target_link_libraries(unit cmocka)",
             "#include <setjmp.h>\n#include <stdarg.h>\n#include <stddef.h>\n"
             R"(#include <cmocka.h>
int sum(int, int), gap(int, int);
static int five(void** state) { static int value = 5; *state = &value; return 0; }
static void differs(void** state) { assert_true(gap(2, 1)); }
static void broken(void** state) { fail(); }
static void adds(void** state)
{
  assert_int_equal(sum(2, 3), *(int*)*state);
}
int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(differs), cmocka_unit_test(broken),
                                     cmocka_unit_test_setup(adds, five), cmocka_unit_test(differs)};
  return cmocka_run_group_tests(tests, NULL, NULL);
})");
  expect_split("cmocka", "adds", "void adds(", "(void **state)");
}

class CppUTest : public SplitProgram {};

TEST_F(CppUTest, IsSplitByGroupAndName) {
  write_test("unit.cpp", "enable_language(CXX)\ntarget_link_libraries(unit CppUTest)",
             R"(#include <CppUTest/CommandLineTestRunner.h>
extern "C" int sum(int, int), gap(int, int);
TEST_GROUP(Gap){};
TEST(Gap, Works) { CHECK(gap(2, 1)); }
TEST(Gap, Broken) { FAIL("always"); }
IGNORE_TEST(Gap, Later) {}
TEST_GROUP(Sum) { int five; void setup() override { five = 5; } };
TEST(Sum, Works) { LONGS_EQUAL(five, sum(2, 3)); }
int main(int count, char** words) { return CommandLineTestRunner::RunAllTests(count, words); })");
  expect_split("CppUTest", "Sum.Works", "TEST(Sum, Works)", "TEST_GROUP(Gap_");
}

class QtTest : public SplitProgram {};

TEST_F(QtTest, IsSplitIntoItsSlots) {
  if (!find_program("qmake6")) GTEST_SKIP() << "qmake6 is not on PATH";
  write_test("unit.cpp",
             "enable_language(CXX)\nfind_package(Qt6 REQUIRED Test)\ntarget_link_libraries(unit Qt6::Test)\n"
             "set_target_properties(unit PROPERTIES AUTOMOC ON)",
             R"(#include <QTest>
extern "C" int sum(int, int), gap(int, int);
class Calc : public QObject {
  Q_OBJECT
private slots:
  void differs() { QVERIFY(gap(2, 1)); }
  void broken() { QFAIL("always"); }
  void adds_data() { QTest::addColumn<int>("five"); QTest::newRow("first") << 5; }
  void adds();
};
void Calc::adds() { QFETCH(int, five); QCOMPARE(sum(2, 3), five); }
QTEST_APPLESS_MAIN(Calc)
#include "unit.moc")");
  expect_split("Qt Test", "adds", "void Calc::adds()", "QFAIL(");
}

} // namespace
} // namespace cmutate::test
