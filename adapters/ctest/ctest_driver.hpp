#pragma once

#include "engine/model/project.hpp"
#include "engine/ports/test_driver.hpp"

#include <memory>

namespace cmutate {

/// Lists tests with the project's own `ctest`, and decides their outcomes by CTest's rules. The project must
/// outlive the driver.
std::unique_ptr<TestDriver> make_ctest_driver(const Project& project);

} // namespace cmutate
