#pragma once

#include "engine/model/project.hpp"
#include "engine/ports/coverage_tool.hpp"

#include <memory>

namespace cmutate {

std::unique_ptr<CoverageTool> make_gcov(const Project& project, const Path& gcov);
std::unique_ptr<CoverageTool> make_llvm_cov(const Project& project, const Path& llvm_cov,
                                            const Path& llvm_profdata);

} // namespace cmutate
