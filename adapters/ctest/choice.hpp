#pragma once

#include "adapters/ctest/cmake_regex.hpp"
#include "adapters/ctest/listing.hpp"
#include "engine/model/settings.hpp"
#include "engine/support/error.hpp"

#include <string>
#include <vector>

namespace cmutate {

/// A pattern that the user typed. Throws if it is invalid.
CMakeRegex test_pattern(const std::string& pattern);

/// A filter, ready for use. It means what `-R`, `-E` and `-LE` mean to CTest.
class TestChoice {
public:
  explicit TestChoice(const TestFilter& filter);

  bool operator()(const ListedTest& test) const;

private:
  std::vector<CMakeRegex> names_;
  std::vector<CMakeRegex> excluded_names_;
  std::vector<CMakeRegex> excluded_labels_;
};

/// Says why the filter leaves nothing to run of `all` the tests of the project's copy in `build_folder`.
Error no_test_error(const Project& project, const Path& build_folder, const std::vector<ListedTest>& all,
                    const TestFilter& filter, const TestPreset& preset = {});

} // namespace cmutate
