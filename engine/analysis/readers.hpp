#pragma once

#include "engine/model/project.hpp"

namespace cmutate {

/// The targets that may compile any of these files, as far as a scan of `#include` lines tells. It errs
/// towards more: `#if` is ignored, and a target counts if a macro names one of its includes, or the build has
/// yet to generate one of its sources.
std::set<std::string> targets_reading(const Project& project, const std::set<Path>& files);

} // namespace cmutate
