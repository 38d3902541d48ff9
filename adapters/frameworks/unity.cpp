#include "adapters/frameworks/framework_list.hpp"
#include "adapters/frameworks/probed_framework.hpp"
#include "engine/support/text.hpp"

namespace cmutate {
namespace {

FrameworkTraits unity_traits() {
  return {
      .name = "Unity",
      .signature = {" You Asked Me To Compare Nothing", "UnityBegin"},
      .skeleton = {"Unity", "void test_{name}_kills_mutant_{id}(void)",
                   R"(TEST_FAIL_MESSAGE("not written yet");)"},
      .checks = {.is_true = "TEST_ASSERT_TRUE({actual})",
                 .is_false = "TEST_ASSERT_FALSE({actual})",
                 .equal = "TEST_ASSERT_EQUAL({expected}, {actual})",
                 .equal_text = "TEST_ASSERT_EQUAL_STRING({expected}, {actual})",
                 .equal_memory = "TEST_ASSERT_EQUAL_MEMORY({expected}, {actual}, {size})",
                 .is_null = "TEST_ASSERT_NULL({actual})",
                 .is_not_null = "TEST_ASSERT_NOT_NULL({actual})"},
      .case_macros = {{"TEST", "TEST", CaseNaming::two_words}},
      .case_functions = {.registrations = {"RUN_TEST"}, .prefixes = {"test", "spec", "should"}},
      .headers = {"unity.h", "unity_fixture.h"},
      .file_globs = {"**/unity_internals.h"},
  };
}

/// Only some builds of Unity take a filter, and then it matches parts of names.
class Unity final : public ProbedFramework {
public:
  Unity() : ProbedFramework(unity_traits()) {}

private:
  /// The line is "file:line:name:FAIL", where the word may be coloured. A fixture's case has its macro's
  /// name.
  bool reports_failure(std::string_view output, const std::string& name) const override {
    const std::string printed = contains(name, ".") ? "TEST(" + replace_all(name, ".", ", ") + ")" : name;
    return contains(output, ":" + printed + ":FAIL") || contains(output, ":" + printed + ":\033[41mFAIL");
  }
};

} // namespace

void add_unity(TestFrameworks::List& list) {
  static const Unity framework;
  list.push_back(&framework);
}

} // namespace cmutate
