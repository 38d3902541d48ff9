#pragma once

#include "engine/mutants/analysis/analysed_file.hpp"
#include "engine/ports/observer.hpp"

namespace cmutate {

/// Exempts the mutants that the file's comments switch off, and warns of a directive that is attached to
/// nothing. Throws an `Error` for a directive that is wrong, and for a region that is unmatched or nested.
void obey_directives(AnalysedFile& file, std::string_view file_name, Observer& observer);

} // namespace cmutate
