#include "engine/model/mutant.hpp"

namespace cmutate {

std::string SourceFile::mutated_text(const Mutant& mutant) const {
  return std::string(text).replace(mutant.span.begin, mutant.span.size(), mutant.replacement);
}

std::string_view SourceFile::function_name(const Mutant& mutant) const {
  return mutant.function ? functions.at(*mutant.function).name : std::string_view();
}

} // namespace cmutate
