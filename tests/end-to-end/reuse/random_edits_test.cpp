#include "engine/store/result_store.hpp"
#include "tests/end-to-end/support/gates.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <random>
#include <span>

namespace cmutate::test {
namespace {

// Every function compares with 5, and its test calls it with 5. An edit that changes either number lets the
// mutant of the boundary survive, and leaves the test passing.
void write_project(const ScratchProject& project) {
  project.write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.25)
project(limits C)
enable_testing()
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c)
add_library(limits ${sources})
target_compile_definitions(limits PRIVATE FLAG=5)
add_executable(checks tests/checks.c tests/helper.c)
target_link_libraries(checks limits)
function(check name letter)
  add_test(NAME ${name} COMMAND checks ${letter} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/tests)
endfunction()
check(core c)
check(guard g)
check(inputs i)
set_tests_properties(inputs PROPERTIES ENVIRONMENT VALUE=5)
#check(added a)
check(old_name r)
check(deleted d)
)");
  project.write("src/limits.h", R"(#define MACRO 5
typedef unsigned char small;
static inline int in_header(void) { return 5; }
)");
  project.write("src/core.c", R"(#include "limits.h"
static const int constant = 5;
int limit(void), fallback(void);
int by_function(int x) { return x > 5; }
int by_stealth(int y) { return y > 5; }
int by_callee(int x) { return x > limit(); }
int by_macro(int x) { return x > MACRO; }
int by_constant(int x) { return x > constant; }
int by_type(int x) { return x > (small)261; }
int by_header(int x) { return x > in_header(); }
int by_flag(int x) { return x > FLAG; }
int guarded(int x) { return x > 5 ? fallback() : 0; }
int by_data(int x) { return x > 5; }
int by_presence(int x) { return x > 5; }
int by_helper(int x) { return x > 5; }
int by_property(int x) { return x > 5; }
int by_added(int x) { return x > 5; }
int by_weakened(int x) { return x > 5; }
int by_renamed(int x) { return x > 5; }
int by_deleted(int x) { return x > 5; }
)");
  project.write("src/callees.c", "int limit(void) { return 5; }\nint fallback(void) { return 1; }\n");
  project.write("src/moving.c", "int by_place(int x) { return x > 5; }\n");
  project.write("src/spare.c", "int unused(int x) { return x > 5; }\n");
  project.write("tests/number.txt", "5");
  project.write("tests/present.txt", "");
  project.write("tests/helper.c", "int probe(void) { return 5; }\n");
  project.write("tests/checks.c", R"(char* getenv(const char*);
int open(const char*, int, ...), probe(void);
long read(int, void*, unsigned long);
int by_function(int), by_stealth(int), by_callee(int), by_macro(int), by_constant(int), by_type(int), by_header(int),
    by_flag(int), guarded(int), by_data(int), by_presence(int), by_helper(int), by_property(int), by_added(int),
    by_weakened(int), by_renamed(int), by_deleted(int), by_place(int);

int main(int count, char** words) {
  char digit = 0;
  switch (words[count - 1][0]) {
  case 'c':
    return by_function(5) || by_stealth(5) || by_callee(5) || by_macro(5) || by_constant(5) || by_type(5) ||
           by_header(5) || by_flag(5) || by_helper(probe()) || by_weakened(5) || by_place(5);
  case 'g': return guarded(5);
  case 'i':
    read(open("number.txt", 0), &digit, 1);
    return by_data(digit - '0') || by_presence(open("present.txt", 0) < 0 ? 4 : 5) ||
           by_property(*getenv("VALUE") - '0');
  case 'a': return by_added(5);
  case 'r': return by_renamed(5);
  default: return by_deleted(5);
  }
}
)");
}

/// Makes an edit, or undoes it if it is there.
using Toggle = std::function<void(const ScratchProject&)>;

Toggle swapping(const Path& file, const std::string& one, const std::string& other) {
  return [=](const ScratchProject& project) {
    const bool is_made = project.read(file).find(other) != std::string::npos;
    project.replace(file, is_made ? other : one, is_made ? one : other);
  };
}

Toggle keeping_the_time(const Path& file, const Toggle& toggle) {
  return [=](const ScratchProject& project) {
    const fs::file_time_type time = fs::last_write_time(project.source() / file);
    toggle(project);
    fs::last_write_time(project.source() / file, time);
  };
}

Toggle moving(const Path& one, const Path& other) {
  return [=](const ScratchProject& project) {
    const bool is_made = !fs::exists(project.source() / one);
    fs::rename(project.source() / (is_made ? other : one), project.source() / (is_made ? one : other));
  };
}

struct Edit {
  std::string kind;
  Toggle toggle;
  /// Whether some verdicts must outlive it.
  bool is_local = false;
};

std::vector<Edit> all_edits() {
  const auto to_six = [](const Path& file, const std::string& lead) {
    return swapping(file, lead + "5", lead + "6");
  };
  const auto to_four = [](const Path& file, const std::string& lead) {
    return swapping(file, lead + "5", lead + "4");
  };
  return {
      {"the function", to_six("src/core.c", "by_function(int x) { return x > "), true},
      {"a callee", to_six("src/callees.c", "return "), true},
      {"a callee that only the mutant reaches", swapping("src/callees.c", "return 1", "return 0"), true},
      {"a macro", to_six("src/limits.h", "MACRO ")},
      {"a constant", to_six("src/core.c", "constant = ")},
      {"a type", swapping("src/limits.h", "char small", "short small")},
      {"a header", to_six("src/limits.h", "return ")},
      {"a flag", to_six("CMakeLists.txt", "FLAG=")},
      {"a data file", to_four("tests/number.txt", "")},
      {"a test helper", to_four("tests/helper.c", "return ")},
      {"a CTest property", to_four("CMakeLists.txt", "VALUE="), true},
      {"a test added", swapping("CMakeLists.txt", "\n#check(added", "\ncheck(added"), true},
      {"a test weakened", to_four("tests/checks.c", "by_weakened(")},
      {"a test renamed", swapping("CMakeLists.txt", "old_name", "new_name"), true},
      {"a test deleted", swapping("CMakeLists.txt", "\ncheck(deleted", "\n#check(deleted"), true},
      {"a file moved", moving("src/moving.c", "src/moved.c")},
      {"a source deleted", moving("src/spare.c", "../spare.c")},
      {"a data file deleted", moving("tests/present.txt", "../present.txt")},
      {"the same size and time stamp", keeping_the_time("src/core.c", to_six("src/core.c", "y > ")), true},
  };
}

/// With the killers, as no two tests share a function.
std::map<std::string, std::string> outcomes_of(const Results& results) {
  std::map<std::string, std::string> outcomes;
  for (const FileResults& file : results.files)
    for (const MutantResult& mutant : file.mutants) {
      std::string& outcome = outcomes[file.path + " " + mutant.function];
      outcome += std::string(name_of(mutant.status.verdict)) + " ";
      if (mutant.status.killed_by) outcome += "by " + results.tests.at(*mutant.status.killed_by).id + " ";
    }
  return outcomes;
}

/// In a build folder and with a history of its own, so that it refreshes nothing of the run under test.
Results forced_run(const ScratchProject& project) {
  const Path build = project.root() / "forced";
  Command command = cmutate_call(
      project, {"run", "--force", "--min-score=0", "--no-baseline", "--no-canary", "--reporters=json"});
  std::ranges::replace(command.arguments, project.build().native(), build.native());
  must_run(command.arguments, command.directory);
  return load_results(build / "cmutate/reports");
}

TEST(RandomEdits, LeaveTheIncrementalResultEqualToAForcedOne) {
  std::mt19937 random(GTEST_FLAG_GET(random_seed) + 1);
  std::vector<Edit> edits = all_edits();
  const ScratchProject project;
  write_project(project);
  project.configure();
  must_run({"cmake", "-S", project.source(), "-B", project.root() / "forced", "-GNinja",
            "-DCMAKE_BUILD_TYPE=Debug"});
  auto before = outcomes_of(mutate(project));

  const auto check_after = [&](std::span<const Edit> step) {
    std::string kinds;
    for (const Edit& edit : step) {
      edit.toggle(project);
      kinds += edit.kind + "; ";
    }
    SCOPED_TRACE("after editing " + kinds);
    const Results incremental = mutate(project, {"--reporters=json"});
    const Results forced = forced_run(project);
    EXPECT_EQ(verdicts_of(incremental), verdicts_of(forced));
    EXPECT_EQ(outcomes_of(incremental), outcomes_of(forced));
    EXPECT_NE(outcomes_of(forced), std::exchange(before, outcomes_of(forced))) << "it flips nothing";
    EXPECT_EQ(count_reused(forced), 0U);
    EXPECT_TRUE(count_reused(incremental) > 0 || !std::ranges::all_of(step, &Edit::is_local));
  };
  std::ranges::shuffle(edits, random);
  for (const Edit& edit : edits) check_after({&edit, 1});
  // Undone in another order, and several at a time.
  std::ranges::shuffle(edits, random);
  for (std::span<const Edit> left = edits; !left.empty();) {
    const std::size_t count = std::min<std::size_t>(left.size(), 2 + (random() % 4));
    check_after(left.first(count));
    left = left.subspan(count);
  }
}

} // namespace
} // namespace cmutate::test
