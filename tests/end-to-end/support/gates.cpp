#include "tests/end-to-end/support/gates.hpp"

#include "engine/support/installation.hpp"

namespace cmutate::test {

Gates::Gates() {
  write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.25)
project(gates C)
enable_testing()
add_library(gates src/age.c src/size.c)
add_executable(checks tests/checks.c)
target_link_libraries(checks gates)
foreach(name age edge size)
  add_test(NAME ${name} COMMAND checks ${name})
endforeach()
)");
  fs::create_directories(blocked_file().parent_path());
  write(".cmutate.yml", writable_setting(blocked_file().parent_path()));
  write("README.md", "Gates\n");
  write("src/age.c", "int is_adult(int age) { return age >= 18; }\n");
  write("src/size.c", "int is_large(int size) { return size > 9; }\n");
  write("tests/checks.c", R"(char* getenv(const char*);
int strcmp(const char*, const char*), creat(const char*, unsigned), pause(void);
int is_adult(int), is_large(int);

int main(int count, char** words) {
  const char* mutant = getenv("CMUTATE_MUTANT_ID");
  if (mutant && getenv("CMUTATE_BLOCKED_ON") && strcmp(mutant, getenv("CMUTATE_BLOCKED_ON")) == 0) {
    creat(getenv("CMUTATE_BLOCKED_FILE"), 0600);
    pause();
  }
  switch (words[count - 1][0]) {
  case 'a': return !is_adult(30) || is_adult(3);
  case 'e': return !is_adult(18);
  default: return !is_large(20) || is_large(2);
  }
}
)");
}

EnvironmentChanges Gates::blocked_on(const std::string& mutant) const {
  return {{"CMUTATE_BLOCKED_ON", mutant}, {"CMUTATE_BLOCKED_FILE", blocked_file()}};
}

void Gates::configure_with_subjects() const {
  write("CMakeLists.txt", read("CMakeLists.txt") + R"(find_package(CMutate REQUIRED)
cmutate_add_subject(age TARGETS gates FILES src/age.c TESTS "^age")
cmutate_add_subject(size TARGETS gates FILES src/size.c TESTS "^size")
)");
  configure(gcc, {"-DCMAKE_PREFIX_PATH=" + installation_prefix().native()});
}

void Gates::strengthen() const {
  replace("tests/checks.c", "is_large(2);", "is_large(9);");
}

MutantResult boundary_of(const Results& results, const std::string& function) {
  for (const MutantResult& mutant : mutants_in(results, function))
    if (mutant.replacement == ">" || mutant.replacement == ">=") return mutant;
  throw std::runtime_error("the report has no boundary mutant of " + function);
}

std::set<std::string> rerun_functions(const Results& results) {
  std::set<std::string> functions;
  for (const MutantResult& mutant : all_mutants(results))
    if (!mutant.status.from_cache && mutant.status.verdict != Verdict::no_coverage)
      functions.insert(mutant.function);
  return functions;
}

} // namespace cmutate::test
