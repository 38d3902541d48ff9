#pragma once

#include "engine/ports/observer.hpp"
#include "engine/support/descriptor.hpp"
#include "engine/support/files.hpp"

namespace cmutate {

/// An exclusive lock on a folder that CMutate writes to. The kernel releases it however the process ends.
class FolderLock {
public:
  /// Makes the folder. If another process holds it, waits or throws an `Error` that names the holder.
  FolderLock(const Path& folder, bool wait, Observer& observer);

  static constexpr std::string_view file_name = "cmutate.lock";

private:
  Descriptor file_;
};

} // namespace cmutate
