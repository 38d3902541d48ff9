#pragma once

#include "adapters/ctest/properties.hpp"
#include "engine/model/test.hpp"

#include <functional>
#include <vector>

namespace cmutate {

/// The tests that a serial `ctest` runs for those that are `chosen`, in its order: their fixtures are added,
/// and disabled tests and CMutate's own are left out.
std::vector<ListedTest> schedule(std::vector<ListedTest> all,
                                 const std::function<bool(const ListedTest&)>& chosen);

/// Fills in `set_up`, `clean_up` and `follows`. The two lists hold the same tests, in the order of
/// `schedule`.
void link_tests(const std::vector<ListedTest>& scheduled, std::vector<Test>& tests);

} // namespace cmutate
