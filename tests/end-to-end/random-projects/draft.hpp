#pragma once

#include "tests/end-to-end/random-projects/random_project.hpp"

#include <random>

namespace cmutate::test {

/// Seeded choices. Make one in a statement, since compilers evaluate arguments in different orders.
class SeededChoices {
public:
  explicit SeededChoices(unsigned seed) : engine_(seed) {}

  unsigned below(std::size_t count) { return static_cast<unsigned>(engine_() % count); }
  bool one_in(unsigned count) { return below(count) == 0; }
  template <typename Item>
  Item among(const std::vector<Item>& items) {
    return items[below(items.size())];
  }

private:
  std::mt19937 engine_;
};

/// The text with each %key% replaced by its value.
std::string filled(std::string text, const std::map<std::string, std::string>& values);

struct DraftProgram {
  /// C code that precedes the tests.
  std::string declarations;
  /// By the test's name: the body of a function that returns its exit code.
  std::map<std::string, std::string> tests;
};

/// A project while features are added to it. Its main library is one C file and one header.
struct ProjectDraft {
  ProjectDraft(unsigned seed, ProjectVersion wanted) : random(seed), version(wanted) {}

  /// Gives the project the feature in one of `count` cases, and tells whether it did.
  bool has_one_in(unsigned count, const std::string& feature);
  /// Gives the project one of these features.
  std::string feature_among(const std::vector<std::string>& features);

  /// Returns the comment that labels a line with so many mutants.
  std::string label(const std::string& name, unsigned mutants, bool runs = true);
  /// Adds a function to the main library, in its source or its header. `helpers` go before it.
  void add_function(const std::string& signature, const std::string& body, const std::string& helpers = {});
  /// Adds a library of one file, of the same type as the main library if that is compiled.
  void add_library(const std::string& name, const std::string& extension, const std::string& text);
  /// Returns the CMake command that adds the test.
  std::string test_in(const std::string& program, const std::string& name, const std::string& body);

  SeededChoices random;
  ProjectVersion version;
  RandomProject project;
  unsigned mutant_count = 0;

  /// STATIC, SHARED, OBJECT or INTERFACE.
  std::string library_type;
  std::string code_folder;
  /// The main library's name, which is also that of its files.
  std::string library;
  bool defines_all_in_header = false;
  bool uses_cxx = false;

  std::string header;
  std::string source;
  /// The main library's public compile options.
  std::string options;
  std::map<std::string, DraftProgram> programs;
  /// CMake code that follows the main library and the test programs.
  std::string cmake;
  /// The text of CTestCustom.cmake.in.
  std::string ctest_custom;
};

/// The test program that most tests share, so that an edit links little.
inline const std::string main_test_program = "checks";

/// Adds a function and a test of it. They combine a form of function, a compiler flag, a source of the test's
/// input, a way to start the test, and a way to report failure. In checks.cpp.
void add_check(ProjectDraft& draft, const std::string& name, bool is_edited);

/// Adds some or none of the features that need code of their own, with at most five mutants. In
/// scenarios.cpp.
void add_scenarios(ProjectDraft& draft);

} // namespace cmutate::test
