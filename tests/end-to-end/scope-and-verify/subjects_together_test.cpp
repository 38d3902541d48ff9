#include "engine/support/installation.hpp"
#include "tests/end-to-end/support/mutation_run.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

TEST(SubjectsTogether, AnEditIsBuiltOnlyForTheTestsOfItsOwnSubject) {
  const ScratchProject project;
  project.write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.25)
project(rooms C)
enable_testing()
include_directories(src)
add_library(seats src/seats.c)
add_executable(loose tests/loose.c)
add_executable(strict tests/strict.c)
target_link_libraries(strict seats)
add_test(NAME loose COMMAND loose)
add_test(NAME strict COMMAND strict)
find_package(CMutate REQUIRED)
cmutate_add_subject(room FILES src/room.h TESTS "^loose")
cmutate_add_subject(seats TESTS "^strict" FILES src/seats.c)
cmutate_add_subject(untested FILES src/hall.h TESTS "^none")
)");
  project.write("src/room.h", "enum { room_size = 5 + 3 };\n");
  project.write("src/hall.h", "enum { hall_size = 50 + 30 };\n");
  project.write("src/seats.c", "int fits(int people) { return people < 8; }\n");
  project.write("tests/loose.c", R"(#include "hall.h"
#include "room.h"
int main(void) { return room_size == 0 || hall_size == 0; }
)");
  project.write("tests/strict.c", R"(#include "room.h"
char as_planned[room_size == 8 ? 1 : -1];
int fits(int);
int main(void) { return !fits(7) || fits(8); }
)");
  project.configure(gcc, {"-DCMAKE_PREFIX_PATH=" + installation_prefix().native()});

  const auto alone = verdicts_of(mutate(project, {"--subject", "room"}));
  ASSERT_THAT(alone, testing::Contains(testing::Pair(testing::StartsWith("src/room.h"), "survived")));
  const Results together =
      mutate(project, {"--force", "--subject", "room", "--subject", "seats", "--subject", "untested"});
  EXPECT_THAT(verdicts_of(together), testing::IsSupersetOf(alone));
  EXPECT_GT(count_of(together, Verdict::no_coverage), 0U);

  const ProcessResult verify = call_cmutate(project, {"verify"});
  EXPECT_THAT(verify.output, testing::HasSubstr(" confirmed, 0 different, 0 not checked"));
}

} // namespace
} // namespace cmutate::test
