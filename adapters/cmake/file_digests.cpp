#include "adapters/cmake/file_digests.hpp"

#include "engine/support/digest.hpp"
#include "engine/support/glob.hpp"
#include "engine/support/text.hpp"

#include <algorithm>

namespace cmutate::cmake {
namespace {

/// What CMake, its test discovery and the build tool keep for themselves. It holds times, and changes with
/// any test.
bool is_bookkeeping(const Path& path) {
  static const std::vector<std::string_view> patterns =
      split("CMakeFiles CMakeCache.txt .cmake Makefile *.ninja .ninja_* cmutate* CTestTestfile.cmake "
            "cmake_install.cmake "
            "CPack*Config.cmake DartConfiguration.tcl *-subbuild cmake_test_discovery* compile_commands.json "
            "*.gcno *.dwo .git",
            ' ');
  const std::string name = path.filename();
  // A project may give these two names to files of its own.
  if (name == "Testing") return fs::exists(path / "Temporary");
  if (name_matches("*_tests*.cmake", name))
    return fs::is_regular_file(path) && read_file(path).find("add_test(") != std::string::npos;
  return std::ranges::any_of(patterns, [&](std::string_view pattern) { return name_matches(pattern, name); });
}

/// These hold the mutants, and are accounted for by what they are made from.
bool is_machine_code(const Path& file) {
  return kind_of_file(file) != FileKind::other;
}

} // namespace

std::map<Path, std::string> digests_in_copy(const TreeCopy& copy, const ConfiguredProject& configured) {
  const PathMap& map = copy.map();
  std::map<Path, std::string> digests;
  const auto add_generated = [&](const Path& user_file) {
    const Path file = map.to_copy(user_file);
    std::error_code dangling;
    const Path real = fs::is_symlink(file) ? map.resolve(user_file) : file;
    const bool is_file = fs::is_regular_file(real, dangling);
    if ((!is_file && !fs::is_symlink(file)) || (is_file && is_machine_code(real))) return;
    const std::string text =
        fs::is_symlink(file) ? "link to " + fs::read_symlink(file).native() : read_file(file);
    digests[user_file] = digest_of(configured.project.without_roots(map.to_user(text)));
  };
  for (const std::string& other : copy.links_and_folders()) add_generated(other);
  for (const auto& [file, known] : copy.files())
    if (known.configured)
      add_generated(file);
    else if (!configured.plan.products.contains(file))
      digests[file] = known.digest;

  for (const Path& product : configured.plan.products)
    if (!is_within(product, configured.project.build_root)) add_generated(product);
  for (fs::recursive_directory_iterator entry(map.to_copy(configured.project.build_root)), end; entry != end;
       ++entry) {
    const Path user_file = map.to_user(entry->path().native());
    if (is_bookkeeping(entry->path()))
      entry.disable_recursion_pending();
    else if (!digests.contains(user_file))
      add_generated(user_file);
  }
  return digests;
}

} // namespace cmutate::cmake
