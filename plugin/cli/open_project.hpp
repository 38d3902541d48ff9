#pragma once

#include "engine/os/linux/folder_lock.hpp"
#include "engine/ports/run_context.hpp"
#include "plugin/cli/invocation.hpp"

namespace cmutate {

/// The user's project with the adapters wired to the engine, and the locks that working on it takes.
class OpenProject {
public:
  enum class Writes { work_files, reports_too };

  /// `selectors` are the operands that name a scope.
  OpenProject(Invocation& invocation, const std::vector<std::string>& selectors, Writes writes);

  const RunContext& context() const { return context_; }
  const Settings& settings() const { return context_.settings; }

private:
  std::unique_ptr<BuildSystem> build_system_;
  std::unique_ptr<TestDriver> test_driver_;
  std::unique_ptr<JobQueue> queue_;
  RunContext context_;
  std::vector<FolderLock> locks_;
};

} // namespace cmutate
