#pragma once

#include "engine/model/mutant.hpp"

#include <span>

namespace cmutate {

inline constexpr std::string_view descendants_prefix = "descendants:";

/// Names functions: "shop::Cart::total", all in "shop::Cart", "shop::*", one overload by its signature, or
/// "descendants:Shape" for a class and those derived from it. Outer namespaces may be left off, unless it
/// starts with "::".
class FunctionPattern {
public:
  explicit FunctionPattern(std::string text);

  bool matches(const Function& function) const;
  /// Throws, with near matches, unless some function of these files matches.
  void require_match(std::span<const SourceFile* const> files) const;

private:
  bool names(std::string_view qualified) const;

  std::string text_;
  bool descendants_;
  std::vector<std::string> globs_;
};

} // namespace cmutate
