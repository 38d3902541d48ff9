#pragma once

#include "engine/model/project.hpp"
#include "engine/ports/coverage_tool.hpp"

#include <memory>
#include <string>
#include <vector>

namespace cmutate {

/// gcov for GCC, llvm-cov for Clang. Throws what `find_coverage_programs` reports. The project must outlive
/// the tool.
std::unique_ptr<CoverageTool> make_coverage_tool(const Project& project);

struct CoveragePrograms {
  /// gcov; or llvm-cov, then llvm-profdata. Empty if coverage cannot be measured.
  std::vector<Path> programs;
  /// Why not, and what to do about it.
  std::string problem;
  std::string cure;
};

/// The programs that have the major version of this compiler, or of all the project's compilers.
CoveragePrograms find_coverage_programs(const Compiler& compiler);
CoveragePrograms find_coverage_programs(const Project& project);

} // namespace cmutate
