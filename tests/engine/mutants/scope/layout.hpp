#pragma once

#include "engine/model/project.hpp"

namespace cmutate::test {

/// A project's description, and files on disk to go with it.
class Layout {
public:
  explicit Layout(const std::string& name = "shop") {
    project.name = name;
    project.source_root = folder_.path() / "source";
    project.build_root = project.source_root / "build";
    fs::create_directories(project.build_root);
  }

  Path path(const Path& relative) const { return normal_path(relative, project.source_root); }
  void write(const Path& relative, std::string_view text = "") const { write_file(path(relative), text); }

  Target& add(const std::string& name, TargetKind kind, const std::vector<std::string>& sources) {
    Target& target = project.targets.emplace_back(Target{name, kind, project.source_root});
    for (const std::string& source : sources) {
      if (!fs::exists(path(source))) write(source);
      target.sources.push_back(path(source));
    }
    return target;
  }
  Target& library(const std::string& name, const std::vector<std::string>& sources) {
    return add(name, TargetKind::static_library, sources);
  }
  Target& program(const std::string& name, const std::vector<std::string>& sources) {
    return add(name, TargetKind::program, sources);
  }

  Project project;

private:
  TemporaryFolder folder_;
};

} // namespace cmutate::test
