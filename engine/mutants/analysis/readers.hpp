#pragma once

#include "engine/model/project.hpp"
#include "engine/ports/test_framework.hpp"

namespace cmutate {

/// The targets that may compile any of these files, or start a program that does, as far as a scan of their
/// text tells. It errs towards more: `#if` is ignored, and a target counts if its code starts any program, a
/// macro names one of its includes, or the build may yet generate some of its code.
std::set<std::string> targets_using(const Project& project, const std::set<Path>& files,
                                    const TestFrameworks& frameworks);

} // namespace cmutate
