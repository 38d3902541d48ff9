#include "adapters/frameworks/framework_list.hpp"
#include "adapters/frameworks/probed_framework.hpp"
#include "engine/support/text.hpp"

namespace cmutate {
namespace {

FrameworkTraits cmocka_traits() {
  return {
      .name = "cmocka",
      .signature = {"CMOCKA_TEST_ABORT", "_cmocka_run_group_tests"},
      .skeleton = {"cmocka", "static void test_{name}_kills_mutant_{id}(void **state)",
                   R"(fail_msg("not written yet");)"},
      .checks = {.is_true = "assert_true({actual})",
                 .is_false = "assert_false({actual})",
                 .equal = "assert_int_equal({actual}, {expected})",
                 .equal_text = "assert_string_equal({actual}, {expected})",
                 .equal_memory = "assert_memory_equal({actual}, {expected}, {size})",
                 .is_null = "assert_null({actual})",
                 .is_not_null = "assert_non_null({actual})"},
      .case_functions = {.registrations = {"cmocka_unit_test", "cmocka_unit_test_setup",
                                           "cmocka_unit_test_teardown", "cmocka_unit_test_setup_teardown",
                                           "cmocka_unit_test_prestate",
                                           "cmocka_unit_test_prestate_setup_teardown"}},
      .headers = {"cmocka.h"},
      .bundled_folders = {"cmocka"},
      .file_globs = {"**/cmocka.h"},
  };
}

/// cmocka reads no arguments, and its filter is one pattern that the program has to set.
class Cmocka final : public ProbedFramework {
public:
  Cmocka() : ProbedFramework(cmocka_traits()) {}

private:
  bool reports_failure(std::string_view output, const std::string& name) const override {
    return contains(output, "[  FAILED  ] " + name + "\n");
  }
};

} // namespace

void add_cmocka(TestFrameworks::List& list) {
  static const Cmocka framework;
  list.push_back(&framework);
}

} // namespace cmutate
