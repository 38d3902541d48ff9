#pragma once

#include "engine/model/request.hpp"
#include "engine/os/linux/folder_lock.hpp"
#include "engine/ports/tools.hpp"
#include "plugin/cli/invocation.hpp"

namespace cmutate {

/// Opens the user's project for the engine: reads the request, sets up the adapters, and holds the folders'
/// locks.
class OpenProject {
public:
  enum class Writes { work_files, reports_too };

  /// `selectors` are the operands that name a scope.
  OpenProject(Invocation& invocation, const std::vector<std::string>& selectors, Writes writes);

  const Request& request() const { return request_; }
  const Tools& tools() const { return tools_; }
  const Settings& settings() const { return request_.settings; }

private:
  std::unique_ptr<BuildSystem> build_system_;
  std::unique_ptr<TestDriver> test_driver_;
  std::unique_ptr<JobQueue> queue_;
  Tools tools_;
  Request request_;
  std::vector<FolderLock> locks_;
};

} // namespace cmutate
