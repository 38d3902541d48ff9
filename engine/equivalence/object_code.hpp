#pragma once

#include "engine/model/project.hpp"

namespace cmutate {

/// Compiles other texts of one source file, optimised, but without the liberties by which an optimiser makes
/// two programs alike that a test could tell apart.
class ObjectCompiler {
public:
  explicit ObjectCompiler(Compilation compilation);

  /// A digest of the object code; empty if the text does not compile. Safe on any thread.
  std::optional<std::string> code_digest(std::string_view text) const;
  /// A digest of all that the code depends on: the compiler, its flags, and the text with its headers.
  std::optional<std::string> input_digest(std::string_view text) const;

private:
  std::optional<std::string> output_digest(std::string_view text, const std::vector<std::string>& mode) const;

  Compilation compilation_;
};

} // namespace cmutate
