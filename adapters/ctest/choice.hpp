#pragma once

#include "adapters/ctest/cmake_regex.hpp"
#include "adapters/ctest/properties.hpp"
#include "engine/model/settings.hpp"
#include "engine/support/error.hpp"

#include <string>
#include <vector>

namespace cmutate {

/// Compiles a pattern that the user typed. Throws if it is invalid.
CMakeRegex test_pattern(const std::string& pattern);

/// A compiled `TestFilter`, with the meaning that `-R`, `-E` and `-LE` have in CTest.
class TestChoice {
public:
  explicit TestChoice(const TestFilter& filter);

  bool operator()(const ListedTest& test) const;

private:
  std::vector<CMakeRegex> names_;
  std::vector<CMakeRegex> excluded_names_;
  std::vector<CMakeRegex> excluded_labels_;
};

/// The error that explains why the filter selects none of `all` the tests in `build_folder`.
Error no_test_error(const Project& project, const Path& build_folder, const std::vector<ListedTest>& all,
                    const TestFilter& filter, const TestPreset& preset = {});

} // namespace cmutate
