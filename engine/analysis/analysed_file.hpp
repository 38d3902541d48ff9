#pragma once

#include "engine/model/mutant.hpp"

namespace cmutate {

/// A file's mutants, and what it takes to put them all into one text.
struct AnalysedFile {
  SourceFile source;
};

} // namespace cmutate
