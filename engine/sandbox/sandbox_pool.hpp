#pragma once

#include "engine/sandbox/resource_locks.hpp"
#include "engine/sandbox/sandbox.hpp"
#include "engine/sandbox/shared_tree.hpp"

#include <atomic>
#include <functional>

namespace cmutate {

/// A sandbox for each worker. Nothing done in one reaches another, or the next use of the same one. With
/// overlays, each has a private view of the tree. Without, they share it, and work that writes to it runs
/// alone. While the pool exists, the tree may be changed only through `change_tree`.
class SandboxPool {
public:
  /// Throws where nothing can confine a mutant, unless the machine is disposable.
  SandboxPool(SandboxSpec spec, unsigned size,
              std::shared_ptr<KnownAccesses> known_accesses = std::make_shared<KnownAccesses>());

  /// Calls `work` in the worker's sandbox once the claim can be granted, and then undoes what it wrote to the
  /// tree. If the tree is shared and anything was written to it meanwhile, `work` is called again with no
  /// other work running. Returns true if `work` is what wrote, so that the caller can claim `alone` next
  /// time. The worker stays usable after `SupervisorLost`.
  bool use(unsigned worker, Claim claim, const std::function<void(Sandbox&)>& work);

  /// Like `use`, but `work` may call `use` for the same worker, and nothing is undone until it returns.
  void hold(unsigned worker, const std::function<void(Sandbox&)>& work);
  /// Within `hold`: undoes all that has been written so far.
  void start_over(unsigned worker);

  /// Makes every worker's sandbox now, rather than at its first use.
  void make_sandboxes();

  /// Closes the sandboxes while `work` changes the tree. Call it while nothing runs.
  void change_tree(const std::function<void()>& work);

  unsigned size() const { return static_cast<unsigned>(workers_.size()); }
  /// How often `use` has been called.
  std::uint64_t uses() const { return uses_; }
  /// Whether the worker's last use left a file in the tree, or in its temporary or home folder. Always false
  /// within `hold`.
  bool last_use_wrote(unsigned worker) const { return workers_.at(worker).wrote; }
  /// Whether tests may write to folders outside the copy, where nothing watches them.
  bool has_writable_folders() const { return !spec_.writable.empty(); }
  const Path& tree() const { return spec_.tree; }
  /// Where CMutate finds a file that a test's command names by this path.
  Path stored_path(const Path& seen) const { return behind_mounts(seen, spec_.mounts); }
  bool shares_tree() const { return shared_ != nullptr; }
  /// The writable folders outside the tree that all workers see alike.
  std::vector<Path> shared_folders() const;
  /// Notes a path in a common place that tests use in every run. If it is gone now, the tests remove it
  /// themselves. A mutant may keep them from doing so, and then the sandbox does. Call it while nothing runs.
  void add_transient_file(const Path& path);
  const std::vector<Path>& transient_files() const { return transient_files_; }
  KnownAccesses& known_accesses() const { return *known_accesses_; }
  std::shared_ptr<KnownAccesses> shared_known_accesses() const { return known_accesses_; }

  /// Whether overlays work on this machine and file system.
  static bool can_use_overlays(const SandboxSpec& spec);

private:
  struct Worker {
    std::unique_ptr<Sandbox> sandbox;
    bool held = false;
    bool wrote = false;
  };

  void use_now(unsigned worker, const std::function<void(Sandbox&)>& work);

  SandboxSpec spec_;
  /// The folders on which each sandbox has an overlay.
  std::vector<Path> overlaid_;
  std::shared_ptr<KnownAccesses> known_accesses_;
  ResourceLocks resource_locks_;
  std::unique_ptr<SharedTree> shared_;
  std::vector<Worker> workers_;
  std::vector<Path> transient_files_;
  std::atomic<std::uint64_t> uses_ = 0;
};

} // namespace cmutate
