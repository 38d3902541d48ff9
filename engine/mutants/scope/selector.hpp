#pragma once

#include "engine/model/mutant.hpp"
#include "engine/model/project.hpp"
#include "engine/model/settings.hpp"

#include <optional>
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

/// A file, a folder or a glob, resolved against a base folder.
class PathPattern {
public:
  /// The text is a plain path if that exists, even with a `*` in it.
  PathPattern(const Path& text, const Path& base);

  /// Looks from the current folder, then from the source root; empty if nothing is there.
  static std::optional<PathPattern> find(const std::string& text, const Project& project,
                                         const Path& current_folder);

  bool matches(const Path& file) const;
  /// Whether the pattern names this file or folder explicitly, before any wildcard.
  bool names_path(const Path& path) const { return is_within(fixed_, path); }
  /// The part before the first wildcard.
  const Path& fixed_part() const { return fixed_; }
  /// Whether it matches a source of a target, or anything among the project's files.
  bool finds_something(const Project& project) const;

private:
  Path fixed_;
  std::string glob_;
};

/// The project's files and folders for which a path may be a typo.
std::vector<std::string> near_paths(const std::string& text, const Project& project);

/// One positional argument of the scope: either a path, perhaps with lines, or a function.
struct Selector {
  std::string text;
  std::optional<PathPattern> path;
  LineRange lines;
  std::optional<FunctionPattern> function;
};

/// Throws for a path that does not exist, and for lines that make no sense.
Selector read_selector(const std::string& text, const Project& project, const Path& current_folder);

} // namespace cmutate
