#pragma once

#include "engine/build/tree/build_tree.hpp"
#include "engine/model/request.hpp"
#include "engine/model/results.hpp"
#include "engine/os/linux/wire.hpp"
#include "engine/support/stored.hpp"

namespace cmutate::writer {

/// The built copy of the project in which tests are sought and proved, and the folder that keeps what has
/// been worked out for this version of the project.
class Workspace {
public:
  /// Throws if the project's programs do not run on this machine.
  Workspace(const Results& results, const Request& request, const Tools& tools, Observer& observer);

  const Project& project() const { return tools_.project(); }
  const Tools& tools() const { return tools_; }
  const Settings& settings() const { return settings_; }
  Observer& observer() const { return observer_; }
  BuildTree& tree() { return tree_; }
  const Path& folder() const { return folder_; }
  /// A digest of the project's files and flags, and of the undetected mutants.
  const std::string& version() const { return version_; }

  /// The compiler and its flags, with paths that lead into the copy.
  Command compiler_of(const Compilation& compilation) const;
  std::string in_copy(const std::string& argument) const;

  /// Runs the commands side by side, confined, in a copy with these texts. They may write only to `writable`.
  std::vector<ProcessResult> run(const std::vector<Command>& commands,
                                 const std::map<Path, std::string>& texts, const Path& writable,
                                 double seconds = 3600) const;

  template <typename Value>
  std::optional<Value> load(const std::string& name) const {
    const auto bytes = load_stored<std::string>(folder_ / name, name);
    return bytes ? from_bytes<Value>(*bytes) : std::nullopt;
  }
  void keep(const std::string& name, const auto& value) const {
    store(folder_ / name, name, to_bytes(value));
  }

private:
  const Tools& tools_;
  const Settings& settings_;
  Observer& observer_;
  BuildTree tree_;
  Path folder_;
  std::string version_;
};

} // namespace cmutate::writer
