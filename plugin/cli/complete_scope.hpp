#pragma once

#include "engine/model/settings.hpp"

namespace cmutate {

/// Fills in `settings.scope.facts` from git and from reports, and gives the run and each subject what such a
/// scope implies: the operators of the mutants that it names, and no thresholds for a run of survivors.
/// `--fail-on-survivors` becomes a minimum MS of 100.
void complete_scope(Settings& settings, std::map<std::string, Settings>& by_subject, const Path& source_root);

} // namespace cmutate
