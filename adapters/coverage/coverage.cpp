#include "adapters/coverage/coverage.hpp"

#include "engine/os/linux/tool.hpp"
#include "engine/support/error.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace cmutate {
namespace {

constexpr std::string_view other_cure = "or use --targeting reach, which needs no coverage tool.";

/// The number that follows `marker`, or 0.
int number_after(std::string_view text, std::string_view marker) {
  int number = 0;
  if (const std::size_t at = text.find(marker); at != std::string_view::npos)
    std::from_chars(text.data() + at + marker.size(), text.data() + text.size(), number);
  return number;
}

int major_version(const Compiler& compiler) {
  return number_after(compiler.version, "");
}

std::string describe_compiler(const Compiler& compiler) {
  return fmt::format("{} {}", compiler.family == CompilerFamily::gcc ? "GCC" : "Clang",
                     major_version(compiler));
}

struct CoverageProgram {
  std::string name;
  std::vector<std::string> version_arguments;
  /// What stands before the version in the answer.
  std::string version_marker;
};

/// Looks beside the compiler first, with its prefix such as "x86_64-linux-gnu-", and then on the PATH.
std::vector<Path> candidates_for(const std::string& name, const Compiler& compiler) {
  std::error_code missing;
  const Path real = fs::canonical(compiler.program, missing);
  const std::string file_name = real.filename();
  const std::size_t driver =
      std::min({file_name.rfind("-gcc"), file_name.rfind("-g++"), file_name.rfind("-c++")});
  const std::string prefix = driver == std::string::npos ? "" : file_name.substr(0, driver + 1);

  std::vector<Path> candidates;
  for (const std::string& spelling : {fmt::format("{}-{}", name, major_version(compiler)), name}) {
    if (!missing) candidates.push_back(real.parent_path() / (prefix + spelling));
    if (const std::optional<Path> found = find_program(spelling)) candidates.push_back(*found);
  }
  return candidates;
}

/// The formats of notes and profiles change with every major version.
std::optional<Path> find_matching(const CoverageProgram& program, const Compiler& compiler) {
  for (const Path& candidate : candidates_for(program.name, compiler)) {
    if (!fs::exists(candidate)) continue;
    Command command{.arguments = program.version_arguments};
    command.arguments.insert(command.arguments.begin(), candidate);
    if (number_after(run_tool(command).output, program.version_marker) == major_version(compiler))
      return candidate;
  }
  return std::nullopt;
}

CoveragePrograms find_all(const std::vector<CoverageProgram>& programs, const Compiler& compiler,
                          std::string_view package) {
  CoveragePrograms found;
  for (const CoverageProgram& program : programs) {
    const std::optional<Path> path = find_matching(program, compiler);
    if (!path)
      return {.problem = fmt::format("there is no {} of version {} to go with {}", program.name,
                                     major_version(compiler), compiler.program.string()),
              .cure = fmt::format("Install it (on Debian and Ubuntu, the package {}-{}), {}", package,
                                  major_version(compiler), other_cure)};
    found.programs.push_back(*path);
  }
  return found;
}

CoveragePrograms find_for_gcc(const Compiler& compiler) {
  if (major_version(compiler) < 9)
    return {.problem = fmt::format("the gcov of {} cannot write JSON", describe_compiler(compiler)),
            .cure = fmt::format("Build with GCC 9 or later, {}", other_cure)};
  return find_all({{"gcov", {"--version"}, ") "}}, compiler, "gcc");
}

bool has_profile_runtime(const Compiler& compiler) {
  const TemporaryFolder folder;
  return run_tool({.arguments = {compiler.program, "-fprofile-instr-generate", "-shared", "-x", "c",
                                 "/dev/null", "-o", folder.path() / "empty.so"}})
      .succeeded();
}

CoveragePrograms find_for_clang(const Compiler& compiler) {
  CoveragePrograms found = find_all({{"llvm-cov", {"--version"}, "LLVM version "},
                                     {"llvm-profdata", {"merge", "--version"}, "LLVM version "}},
                                    compiler, "llvm");
  if (found.programs.empty() || has_profile_runtime(compiler)) return found;
  return {.problem = fmt::format("{} cannot link its profile runtime", compiler.program.string()),
          .cure = fmt::format("Install it (on Debian and Ubuntu, the package libclang-rt-{}-dev), {}",
                              major_version(compiler), other_cure)};
}

} // namespace

CoveragePrograms find_coverage_programs(const Compiler& compiler) {
  return compiler.family == CompilerFamily::gcc ? find_for_gcc(compiler) : find_for_clang(compiler);
}

CoveragePrograms find_coverage_programs(const Project& project) {
  if (project.compilations.empty())
    return {.problem = "the project compiles no C or C++ file",
            .cure = "Check that it is the right build folder."};
  const Compiler& first = project.compilations.front().compiler;
  for (const Compilation& compilation : project.compilations) {
    const Compiler& other = compilation.compiler;
    if (other.family != first.family || major_version(other) != major_version(first))
      return {.problem = fmt::format("the project uses both {} and {}, whose coverage no one tool reads",
                                     describe_compiler(first), describe_compiler(other)),
              .cure = fmt::format("Configure it with matching C and C++ compilers, {}", other_cure)};
  }
  return find_coverage_programs(first);
}

std::unique_ptr<CoverageTool> make_coverage_tool(const Project& project) {
  const CoveragePrograms found = find_coverage_programs(project);
  if (found.programs.empty()) throw Error(found.problem, found.cure);
  if (project.compilations.front().compiler.family == CompilerFamily::gcc)
    return make_gcov(project, found.programs[0]);
  return make_llvm_cov(project, found.programs[0], found.programs[1]);
}

} // namespace cmutate
