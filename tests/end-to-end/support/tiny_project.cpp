#include "tests/end-to-end/support/tiny_project.hpp"

#include <fmt/core.h>

namespace cmutate::test {

Verdicts verdicts_by_function(const Results& results) {
  Verdicts verdicts;
  for (const FileResults& file : results.files)
    for (const MutantResult& mutant : file.mutants) {
      std::string& all = verdicts[mutant.function];
      all.append(all.empty() ? "" : " ").append(name_of(mutant.status.verdict));
    }
  return verdicts;
}

TinyProject::TinyProject(const std::string& more) {
  write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.20)\nproject(calc C)\nenable_testing()\n"
                          "add_library(calc src/calc.c)\n");
  add_cmake(more);
  write("src/calc.c", "int sum(int a, int b) { return a + b; }\n"
                      "int gap(int a, int b) { return a - b; }\n"
                      "int unused(int a, int b) { return b + a; }\n");
  write(".cmutate.yml", "mutation: {operators: arithmetic}\n");
}

void TinyProject::add_program(const std::string& name, const std::string& text) const {
  write("tests/" + name + ".c", "#include <fcntl.h>\n#include <stdio.h>\n#include <stdlib.h>\n"
                                "#include <unistd.h>\nint sum(int, int), gap(int, int), unused(int, int);\n" +
                                    text + "\n");
  add_cmake(fmt::format("add_executable({0} tests/{0}.c)\ntarget_link_libraries({0} calc)", name));
}

void TinyProject::add_test(const std::string& name, const std::string& text) const {
  add_program(name, text);
  add_cmake(fmt::format("add_test(NAME {0} COMMAND {0})", name));
}

void TinyProject::add_cmake(const std::string& code) const {
  append("CMakeLists.txt", code);
}

void TinyProject::add_settings(const std::string& yaml) const {
  append(".cmutate.yml", yaml);
}

void TinyProject::add_code(const std::string& code) const {
  append("src/calc.c", code);
}

void TinyProject::append(const Path& file, const std::string& lines) const {
  write(file, read(file) + lines + "\n");
}

} // namespace cmutate::test
