#pragma once

#include "engine/model/results.hpp"
#include "engine/ports/test_framework.hpp"

namespace cmutate {

struct TestSkeleton {
  std::string framework;
  std::string code;
};

/// An empty test for the mutant, to go into the file of `beside`. If that test has neither a framework nor a
/// C or C++ source, it is a whole program.
TestSkeleton test_skeleton(const FileResults& file, const MutantResult& mutant, std::string_view hint,
                           const TestUnit& beside, const TestFrameworks& frameworks);

/// The ASCII letters and digits of a name, as words in lower case: "XMLCart::add_item" has xml, cart, add and
/// item.
std::vector<std::string> name_words(std::string_view name);

} // namespace cmutate
