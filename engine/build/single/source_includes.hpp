#pragma once

#include "engine/model/project.hpp"
#include "engine/tokens/tokens.hpp"

namespace cmutate {

/// Guesses from `#include` lines which of the project's files a source reads. `#if` is ignored.
class SourceIncludes {
public:
  explicit SourceIncludes(const Project& project) : project_(project) {}

  /// The source, and all that it includes from the project.
  const std::set<Path>& files_of(const Compilation& compilation);
  /// The compilations of other sources that include the file.
  std::vector<const Compilation*> includers_of(const Path& file);
  /// Empty if the file does not exist.
  const std::string& text_of(const Path& file) { return scan(file).text; }

private:
  struct Scan {
    std::string text;
    std::vector<Include> includes;
  };

  const Scan& scan(const Path& file);

  const Project& project_;
  std::map<Path, Scan> scans_;
  std::map<const Compilation*, std::set<Path>> files_;
  std::optional<std::map<Path, std::vector<const Compilation*>>> includers_;
};

} // namespace cmutate
