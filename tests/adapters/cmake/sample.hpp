#pragma once

#include "adapters/cmake/cmake_project.hpp"
#include "engine/support/error.hpp"
#include "tests/support/scratch.hpp"

#include <gmock/gmock.h>

#include <map>

namespace cmutate::test {

/// A C project whose program `app` prints what the library `answer` returns: 42.
class Sample : public ScratchProject {
public:
  /// `more` ends its CMakeLists.txt.
  explicit Sample(const std::string& more = {});
  ~Sample();
  Sample(const Sample&) = delete;
  Sample& operator=(const Sample&) = delete;

  /// Like `configure`, but much faster: the compiler is detected only once for all samples.
  void prepare(const std::vector<std::string>& arguments = {}, const Toolchain& toolchain = gcc);

  /// Opens the project and its shadow build anew, as a further run would.
  void open(const ShadowOptions& options = {.name = "copy"});
  void open_project();
  ProcessResult try_build(const std::vector<std::string>& targets = {}) const;
  /// Throws with the output unless it succeeds.
  void build_copy(const std::vector<std::string>& targets = {}) const;
  /// Builds, and gives what the copy of a program in the build folder prints.
  std::string output(const Path& program = "app") const;
  /// What a script prints that is run in the copy's sources, as a test would be.
  std::string shell(const std::string& script) const;
  /// Makes the copy's library return this expression.
  void mutate(const std::string& expression) const;
  /// Options with a prelude that declares `probe()`, and runtimes in which it returns 7 (shared) or 8
  /// (static).
  ShadowOptions with_runtime() const;

  /// Each of the user's files, with its bytes and time.
  std::map<Path, std::string> snapshot() const;
  const Project& project() const { return system->project(); }

  Path source_root = source();
  Path build_root = build();
  std::string configuration;
  std::unique_ptr<BuildSystem> system;
  std::unique_ptr<ShadowBuild> shadow;
};

inline const std::vector<std::string> with_ninja = {"-G", "Ninja"};
inline const std::vector<std::string> with_make = {"-G", "Unix Makefiles"};

/// Runs a test once for each kind of build tool.
class EachGenerator : public testing::TestWithParam<std::vector<std::string>> {};

/// Runs a test once with the copy mounted over the user's folders, and once without.
class InEachMode : public testing::TestWithParam<bool> {
public:
  InEachMode(const InEachMode&) = delete;
  InEachMode& operator=(const InEachMode&) = delete;

protected:
  InEachMode();
  ~InEachMode() override;
  void SetUp() override;
  static bool is_mounted() { return GetParam(); }

private:
  std::string before_;
};

std::string generator_name(const testing::TestParamInfo<std::vector<std::string>>& generator);

/// Matches a call that throws an `Error` with these words in its cause, and with a cure.
inline auto fails_with(const std::string& words) {
  return testing::Throws<Error>(
      testing::AllOf(testing::Property(&Error::what, testing::HasSubstr(words)),
                     testing::Property(&Error::cure, testing::Not(testing::IsEmpty()))));
}

} // namespace cmutate::test
