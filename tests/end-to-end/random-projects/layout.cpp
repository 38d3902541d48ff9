// Chooses a random project's layout, has the features added, and puts its files together.
#include "engine/support/text.hpp"
#include "tests/end-to-end/random-projects/draft.hpp"
#include "tests/support/scratch.hpp"

#include <fmt/core.h>

namespace cmutate::test {
namespace {

void choose_layout(ProjectDraft& draft) {
  const std::map<std::string, std::string> types = {{"static-library", "STATIC"},
                                                    {"shared-library", "SHARED"},
                                                    {"object-library", "OBJECT"},
                                                    {"header-only", "INTERFACE"}};
  draft.library_type =
      types.at(draft.feature_among({"static-library", "shared-library", "object-library", "header-only"}));
  draft.library = draft.has_one_in(8, "named-test") ? "test_tube" : "tube";

  const bool is_header_only = draft.library_type == "INTERFACE";
  const bool copies_header = draft.has_one_in(16, "copied-header");
  if (!copies_header && !is_header_only) draft.has_one_in(12, "copied-source");
  draft.defines_all_in_header = is_header_only || copies_header;

  RandomProject& project = draft.project;
  const bool has_spaces = draft.has_one_in(5, "spaces-in-paths");
  draft.code_folder = has_spaces ? "src/core parts" : "src";
  project.source_folder = has_spaces ? "my project" : "project";
  project.build_folder = has_spaces ? "debug build" : "build";
  if (draft.has_one_in(2, "build-in-sources"))
    project.build_folder = project.source_folder / project.build_folder;
  draft.has_one_in(5, "crlf");
  project.is_built_first = draft.has_one_in(8, "built-first");

  const Toolchain& toolchain = draft.has_one_in(20, "clang") ? clang : gcc;
  project.environment = {{"CC", toolchain.c}, {"CXX", toolchain.cxx}};
  // Make starts a process for each message.
  project.cmake_options = {draft.has_one_in(8, "makefiles") ? "-GUnix Makefiles" : "-GNinja",
                           "-DCMAKE_BUILD_TYPE=Debug", "-DCMAKE_RULE_MESSAGES=OFF",
                           "-DCMAKE_TARGET_MESSAGES=OFF"};
}

std::string program_text(const ProjectDraft& draft, const DraftProgram& program) {
  std::string text = filled(R"(#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <%library%.h>

static int out;

static int number_in(const char* path, const char* lead) {
  char line[200];
  FILE* file = fopen(path, "r");
  while (file && fgets(line, sizeof line, file))
    if (strstr(line, lead)) return fclose(file), atoi(strstr(line, lead) + strlen(lead));
  abort();
}

static int saved_or(const char* path, int fallback) {
  FILE* file = fopen(path, "r");
  return file ? (fclose(file), number_in(path, "saved ")) : fallback;
}

static int save(const char* path, int number) {
  FILE* file = fopen(path, "w");
  if (!file) abort();
  fprintf(file, "saved %d\n", number);
  return fclose(file);
}

)",
                            {{"library", draft.library}}) +
                     program.declarations;
  std::string calls;
  for (const auto& [name, body] : program.tests) {
    text += fmt::format("static int run_{}(void) {{\n{}}}\n", name, body);
    calls += fmt::format("  if (!strcmp(words[count - 1], \"{0}\")) return run_{0}();\n", name);
  }
  return fmt::format("{}int main(int count, char** words) {{\n{}  abort();\n}}\n", text, calls);
}

/// Writes the main library's files, and returns its CMake code.
std::string write_main_library(ProjectDraft& draft) {
  const std::string stem = draft.code_folder + "/" + draft.library;
  const bool is_compiled = draft.library_type != "INTERFACE";
  draft.project.files[stem + ".h"] = "#pragma once\n" + draft.header;
  if (is_compiled)
    draft.project.files[stem + ".c"] = fmt::format("#include <{}.h>\n{}", draft.library, draft.source);

  std::string code;
  std::string source = is_compiled ? "\"" + stem + ".c\"" : "";
  std::string headers = draft.code_folder;
  if (draft.project.features.contains("copied-source")) {
    code = "configure_file(" + source + " copies/%library%.c COPYONLY)\n";
    source = R"("${PROJECT_BINARY_DIR}/copies/%library%.c")";
  } else if (draft.project.features.contains("copied-header")) {
    code = "configure_file(\"%stem%.h\" include/%library%.h COPYONLY)\n";
    headers = "${PROJECT_BINARY_DIR}/include";
  }
  code += fmt::format("add_library(%library% {} {} \"%stem%.h\")\n"
                      "target_include_directories(%library% %scope% \"{}\")\n",
                      draft.library_type, source, headers);
  if (!draft.options.empty()) code += "target_compile_options(%library% %scope%" + draft.options + ")\n";
  return filled(
      code, {{"library", draft.library}, {"stem", stem}, {"scope", is_compiled ? "PUBLIC" : "INTERFACE"}});
}

void write_draft(ProjectDraft& draft) {
  std::map<Path, std::string>& files = draft.project.files;
  std::string lists =
      fmt::format("cmake_minimum_required(VERSION 3.20)\nproject(random C{})\nenable_testing()\n",
                  draft.uses_cxx ? " CXX" : "");
  lists += write_main_library(draft);
  for (const auto& [name, program] : draft.programs) {
    files["tests/" + name + ".c"] = program_text(draft, program);
    lists += filled(R"(add_executable(%name% tests/%name%.c)
target_link_libraries(%name% %library%)
target_compile_definitions(%name% PRIVATE "SOURCES=\"${PROJECT_SOURCE_DIR}\"" "BUILD=\"${PROJECT_BINARY_DIR}\""
                                          "OUTSIDE=\"${OUTSIDE}\"")
)",
                    {{"name", name}, {"library", draft.library}});
  }
  if (!draft.ctest_custom.empty()) {
    files["CTestCustom.cmake.in"] = draft.ctest_custom;
    lists += "configure_file(CTestCustom.cmake.in CTestCustom.cmake @ONLY)\n";
  }
  files["CMakeLists.txt"] = lists + draft.cmake;
  if (draft.project.features.contains("crlf"))
    for (auto& [path, text] : files) text = replace_all(text, "\n", "\r\n");
}

} // namespace

RandomProject random_project(unsigned seed, ProjectVersion version) {
  ProjectDraft draft(seed, version);
  choose_layout(draft);
  add_scenarios(draft);
  draft.project.has_edit = draft.random.below(5) < 2;
  // A check has at most four mutants, and a project with an edit is checked twice.
  const unsigned fewest_mutants = draft.project.has_edit ? 4 : 6;
  for (unsigned index = 1; index == 1 || draft.mutant_count < fewest_mutants; ++index) {
    // Most edits change one input, since a second could hide a stale verdict.
    const bool is_edited = draft.project.has_edit && (index == 1 || draft.random.one_in(8));
    add_check(draft, fmt::format("f{}", index), is_edited);
  }
  write_draft(draft);
  return std::move(draft.project);
}

} // namespace cmutate::test
