#include "adapters/frameworks/framework_list.hpp"
#include "adapters/frameworks/probed_framework.hpp"
#include "engine/os/linux/probe_layout.h"

#include <algorithm>

namespace cmutate {
namespace {

/// A program with a framework of its own, or none, whose test functions the single build has made skippable.
class TestFunctions final : public ProbedFramework {
public:
  TestFunctions()
      : ProbedFramework(
            {.name = "functions", .signature = {.constant = CMUTATE_CASE_MARK, .yields_to = "*"}}) {}

  /// These functions are only guessed to be cases, and one that runs twice is more likely a helper.
  std::vector<TestCase> read_list(const ProcessResult& listing, std::string_view list_text) const override {
    std::vector<TestCase> cases = ProbedFramework::read_list(listing, list_text);
    if (std::ssize(cases) < std::ranges::count(list_text, '\n')) cases.clear();
    return cases;
  }

private:
  bool reports_failure(std::string_view /*output*/, const std::string& /*name*/) const override {
    return false;
  }
};

} // namespace

void add_test_functions(TestFrameworks::List& list) {
  static const TestFunctions framework;
  list.push_back(&framework);
}

} // namespace cmutate
