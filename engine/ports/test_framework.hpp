#pragma once

#include "engine/model/test.hpp"

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <vector>

// All that the engine knows of test frameworks comes through this file.
namespace cmutate {

/// How to recognise the framework in a built program, even a stripped one.
struct ProgramSignature {
  /// A string constant of the framework, such as an option's name. Found where the framework is linked in.
  std::string_view constant;
  /// Part of a symbol that test code imports. Found where the framework is a shared library.
  std::string_view symbol;
  /// A glob of framework names. If one of them is found in the program too, this framework is not the one
  /// that runs the tests.
  std::string_view yields_to;
};

/// Where the arguments of a macro hold the name of a case.
enum class CaseNaming {
  /// `TEST(Cart, Total)` is "Cart.Total".
  two_words,
  /// `TEST_CASE("adds up", "[cart]")` is "adds up".
  first_string,
  /// `CASE(total)` is "cart/total" within the suite `cart`.
  first_word,
  /// The same for `CASE(Fixture, total)`.
  second_word,
  /// The macro is no case, but opens the suite that its first argument names.
  suite_begin,
  suite_end
};

/// A family of macros that define cases or suites in source code.
struct CaseMacro {
  /// Text that every name of the family contains. It saves matching `pattern` against most identifiers.
  std::string_view keyword;
  /// A POSIX extended regular expression for the whole name of the macro.
  std::string_view pattern;
  CaseNaming naming = CaseNaming::first_string;
  /// What the framework puts before the name of a `first_string` case when it lists the case.
  std::string_view name_prefix;
};

/// The empty test that `--suggest-tests` offers.
struct SkeletonForm {
  /// The framework's name in a suggestion.
  std::string_view label;
  /// The text before the opening brace. `{name}` and `{Name}` stand for the mutated function in snake case
  /// and in camel case, and `{id}` for the mutant's id.
  std::string_view head;
  /// A statement that fails the test.
  std::string_view failure;
};

/// How `write-tests` spells a check, without its semicolon. `{actual}` and `{expected}` stand for values.
/// Where a form is empty, `is_true` is used with a comparison.
struct CheckForms {
  std::string_view is_true;
  std::string_view is_false;
  /// Ends the test unless `{actual}` holds, so that later lines can rely on it.
  std::string_view require;
  std::string_view equal;
  std::string_view equal_real;
  /// For two C strings.
  std::string_view equal_text;
  /// For the first `{size}` bytes.
  std::string_view equal_memory;
  std::string_view is_null;
  /// Ends the test too.
  std::string_view is_not_null;
  /// `{expected}` is the exception's type.
  std::string_view throws;
  /// Fails the test with the string literal `{message}`.
  std::string_view fail;
  /// Makes the failures in the rest of its block show `{actual}`.
  std::string_view trace;
};

/// For a framework whose programs cannot choose among their cases: which functions are cases. The single
/// build lets a program skip them.
struct CaseFunctions {
  /// Macros whose first argument is such a function.
  std::vector<std::string_view> registrations;
  /// How the names start of those that a generated runner calls.
  std::vector<std::string_view> prefixes;
};

/// What is known of a framework without running it. Only `name` is required.
struct FrameworkTraits {
  using Texts = std::vector<std::string_view>;

  /// Stored in reports and in the history, so it must never change.
  std::string_view name;
  ProgramSignature signature;
  SkeletonForm skeleton;
  CheckForms checks;

  std::vector<CaseMacro> case_macros;
  CaseFunctions case_functions;
  /// What a listing puts between a case's name and its type or parameter, such as the "<" of "sum<int>".
  Texts parameter_marks;
  /// How the `#include` of one of its headers starts, after any folders. A file with one is test code.
  Texts headers;
  /// Code with which a test asks the framework for the path of the test's own source file.
  Texts source_path_queries;

  // A project may hold a copy of the framework, which is then third-party code.
  /// Names of the folder of such a copy, in lower case and without a version.
  Texts bundled_folders;
  /// Names of the files of an amalgamated copy, in lower case and without an extension.
  Texts bundled_files;
  /// Globs of the framework's files, which use `__FILE__` only in messages.
  Texts file_globs;
  /// Lower-case parts of the paths of the framework's files, which use `__LINE__` only in messages.
  Texts path_words;
  /// Globs of the names of the framework's files that start a process, but only of their own program.
  Texts self_starting_files;
};

/// What the output of a test run says of its cases.
struct CaseProgress {
  /// True if exactly the chosen cases ran, to the end. An exit code of 0 does not prove that.
  bool complete = false;
  /// The position, among the chosen cases, of the first that failed or was running when the program died.
  std::optional<std::size_t> failed_case;
};

/// One test framework: its traits, and how to split its programs into cases. It builds commands and reads
/// their output, but runs nothing, and is safe on any thread.
class TestFramework {
public:
  explicit TestFramework(FrameworkTraits traits) : traits_(std::move(traits)) {}
  virtual ~TestFramework() = default;

  const FrameworkTraits& traits() const { return traits_; }
  std::string_view name() const { return traits_.name; }

  /// The name that a listed case has in source code, where cutting at a parameter mark does not give it.
  virtual std::optional<std::string> name_in_source(std::string_view /*listed*/) const { return {}; }

  /// The name of the case, if the command's arguments choose exactly one, as after test discovery.
  virtual std::optional<std::string> single_case(const Command& test) const = 0;

  /// A command that lists the cases that `test` runs under its own filters. It may write to `list_file`.
  /// Empty if the test must not be split, say because it shuffles or repeats.
  virtual std::optional<Command> list_command(const Command& test, const Path& list_file) const = 0;
  /// The cases, from the output of that command and the text of `list_file`. Empty unless each case can be
  /// chosen by itself.
  virtual std::vector<TestCase> read_list(const ProcessResult& listing, std::string_view list_text) const = 0;

  /// A command that runs only these cases, and stops at the first failure where that is safe. Their names
  /// hold at most `most_name_bytes` together.
  virtual Command select(const Command& test, std::span<const TestCase* const> cases) const = 0;
  virtual CaseProgress read_progress(const ProcessResult& run,
                                     std::span<const TestCase* const> cases) const = 0;

  /// Leaves room for escapes in the 128 KiB that one argument may hold.
  static constexpr std::size_t most_name_bytes = 50'000;

private:
  FrameworkTraits traits_;
};

/// The frameworks that a run knows. It is cheap to copy, and the frameworks must outlive every copy.
class TestFrameworks {
public:
  using List = std::vector<const TestFramework*>;
  /// Finds which of the frameworks a program uses, without running the program.
  using Detector = const TestFramework* (*)(const Path& program, const List& frameworks);

  TestFrameworks() = default;
  explicit TestFrameworks(List frameworks, Detector detector = nullptr)
      : frameworks_(std::move(frameworks)), detector_(detector) {}

  const List& all() const { return frameworks_; }

  /// Null if the program uses none of them, or several.
  const TestFramework* detect(const Path& program) const {
    return detector_ == nullptr ? nullptr : detector_(program, frameworks_);
  }

  /// Null if there is none of that name.
  const TestFramework* named(std::string_view name) const {
    const auto found = std::ranges::find(frameworks_, name, &TestFramework::name);
    return found == frameworks_.end() ? nullptr : *found;
  }

  /// True if `matches` accepts an entry of this list in the traits of any framework.
  template <typename Predicate>
  bool any_of(FrameworkTraits::Texts FrameworkTraits::* list, const Predicate& matches) const {
    return std::ranges::any_of(frameworks_, [&](const TestFramework* framework) {
      return std::ranges::any_of(framework->traits().*list, matches);
    });
  }

private:
  List frameworks_;
  Detector detector_ = nullptr;
};

} // namespace cmutate
