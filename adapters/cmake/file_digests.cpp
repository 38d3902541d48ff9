#include "adapters/cmake/file_digests.hpp"

#include "engine/support/digest.hpp"
#include "engine/support/glob.hpp"

#include <algorithm>
#include <array>
#include <fstream>

namespace cmutate::cmake {
namespace {

/// What CMake, its test discovery and the build tool keep for themselves. It holds times, and changes with
/// any test.
bool is_bookkeeping(const std::string& name) {
  static constexpr std::array patterns = {"CMakeFiles",
                                          "CMakeCache.txt",
                                          ".cmake",
                                          "Makefile",
                                          "*.ninja",
                                          ".ninja_*",
                                          "Testing",
                                          "cmutate*",
                                          "CTest*",
                                          "cmake_install.cmake",
                                          "CPack*",
                                          "DartConfiguration.tcl",
                                          "*-subbuild",
                                          "*_tests*.cmake",
                                          "*_include*.cmake",
                                          "cmake_test_discovery*",
                                          "compile_commands.json",
                                          "*.gcno",
                                          "*.dwo",
                                          ".git"};
  return std::ranges::any_of(patterns, [&](const char* pattern) { return name_matches(pattern, name); });
}

/// These hold the mutants, and are accounted for by what they are made from.
bool is_machine_code(const Path& file) {
  std::string magic(4, '\0');
  std::ifstream(file).read(magic.data(), 4);
  return magic == "\177ELF" || magic == "!<ar" || magic == "!<th";
}

} // namespace

std::map<Path, std::string> digests_in_copy(const TreeCopy& copy, const Survey& survey) {
  const PathMap& map = copy.map();
  std::map<Path, std::string> digests;
  const auto add_generated = [&](const Path& user_file) {
    const Path file = map.to_copy(user_file);
    if (fs::is_regular_file(file) && !is_machine_code(file))
      digests[user_file] = digest_of(survey.project.without_roots(map.to_user(read_file(file))));
  };
  for (const auto& [file, known] : copy.files())
    if (known.configured)
      add_generated(file);
    else if (!survey.plan.products.contains(file))
      digests[file] = known.digest;

  for (const Path& product : survey.plan.products)
    if (!is_within(product, survey.project.build_root)) add_generated(product);
  for (fs::recursive_directory_iterator entry(map.to_copy(survey.project.build_root)), end; entry != end;
       ++entry) {
    const Path user_file = map.to_user(entry->path().native());
    if (is_bookkeeping(user_file.filename()))
      entry.disable_recursion_pending();
    else if (!digests.contains(user_file) && !entry->is_symlink())
      add_generated(user_file);
  }
  return digests;
}

} // namespace cmutate::cmake
