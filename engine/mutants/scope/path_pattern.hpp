#pragma once

#include "engine/model/project.hpp"

#include <optional>

namespace cmutate {

/// A file, a folder or a glob, tied to a place.
class PathPattern {
public:
  /// The text is a plain path if that exists, even with a `*` in it.
  PathPattern(const Path& text, const Path& base);

  /// Looks from the current folder, then from the source root; empty if nothing is there.
  static std::optional<PathPattern> find(const std::string& text, const Project& project,
                                         const Path& current_folder);

  bool matches(const Path& file) const;
  /// Whether the user must have meant this file or folder, as the pattern spells it out.
  bool spells_out(const Path& path) const { return is_within(fixed_, path); }
  /// The part before the first wildcard.
  const Path& fixed_part() const { return fixed_; }

private:
  bool finds_something(const Project& project) const;

  Path fixed_;
  std::string glob_;
};

/// The project's files and folders that a path may be a slip for.
std::vector<std::string> near_paths(const std::string& text, const Project& project);

} // namespace cmutate
