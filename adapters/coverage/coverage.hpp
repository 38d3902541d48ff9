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

std::unique_ptr<CoverageTool> make_gcov(const Project& project, const Path& gcov);
std::unique_ptr<CoverageTool> make_llvm_cov(const Project& project, const Path& llvm_cov,
                                            const Path& llvm_profdata);

struct CoveragePrograms {
  /// gcov; or llvm-cov, then llvm-profdata. Empty if coverage cannot be measured.
  std::vector<Path> programs;
  /// Why coverage cannot be measured, and what to do about it.
  std::string problem;
  std::string cure;
};

/// Finds the coverage programs with the same major version as the compiler, or as all the project's
/// compilers.
CoveragePrograms find_coverage_programs(const Compiler& compiler);
CoveragePrograms find_coverage_programs(const Project& project);

} // namespace cmutate
