#pragma once

#include "engine/sandbox/resource_locks.hpp"
#include "engine/sandbox/sandbox.hpp"
#include "engine/sandbox/shared_tree.hpp"

#include <atomic>
#include <functional>

namespace cmutate {

/// A sandbox for each worker, such that nothing done in one reaches another, or the next use of the same.
/// With overlays each has the tree to itself; without, they share it, and whatever writes to it runs alone.
/// The tree must not be changed from outside while this lives.
class SandboxPool {
public:
  /// Throws where nothing can confine a mutant, unless the machine is disposable.
  SandboxPool(SandboxSpec spec, unsigned size,
              std::shared_ptr<KnownActs> known_acts = std::make_shared<KnownActs>());

  /// Calls `work` in the slot's sandbox when the claim allows, and then undoes all that it wrote to the tree.
  /// In a shared tree `work` is called again, alone, if anything was written meanwhile; the result tells
  /// whether it writes itself, so that it is better to claim `alone` next time. After `SupervisorLost` the
  /// slot works again.
  bool use(unsigned slot, Claim claim, const std::function<void(Sandbox&)>& work);

  /// Like `use`, but for work that calls `use` on the same slot, and whose changes are to last until it
  /// returns.
  void hold(unsigned slot, const std::function<void(Sandbox&)>& work);
  /// Within `hold`: undoes all that has been written so far.
  void start_over(unsigned slot);

  /// Makes every slot's sandbox now, rather than at its first use.
  void make_sandboxes();

  unsigned size() const { return static_cast<unsigned>(slots_.size()); }
  /// How often `use` has been called.
  std::uint64_t uses() const { return uses_; }
  /// Whether any use has left a file in the tree, or in its temporary or home folder.
  bool was_written_to() const { return was_written_to_; }
  const Path& tree() const { return spec_.tree; }
  /// Where the file lies that a test's command names by this path.
  Path stored_path(const Path& seen) const { return behind_mounts(seen, spec_.mounts); }
  bool shares_tree() const { return shared_ != nullptr; }
  /// The writable folders outside the tree that all workers see alike.
  std::vector<Path> common_places() const;
  /// Notes a path in one of those that tests use in every run. If it is gone now they remove it again, which
  /// a mutant may fail to do. Only while nothing runs.
  void add_passing_file(const Path& path);
  const std::vector<Path>& passing_files() const { return passing_files_; }
  KnownActs& known_acts() const { return *known_acts_; }

  /// Whether they work on this machine and file system.
  static Overlays possible_overlays(const SandboxSpec& spec);

private:
  struct Slot {
    std::unique_ptr<Sandbox> sandbox;
    bool held = false;
  };

  void use_now(unsigned slot, const std::function<void(Sandbox&)>& work);

  SandboxSpec spec_;
  /// Those that a sandbox gets an overlay on.
  std::vector<Path> overlaid_;
  std::shared_ptr<KnownActs> known_acts_;
  ResourceLocks resource_locks_;
  std::unique_ptr<SharedTree> shared_;
  std::vector<Slot> slots_;
  std::vector<Path> passing_files_;
  std::atomic<std::uint64_t> uses_ = 0;
  std::atomic<bool> was_written_to_ = false;
};

} // namespace cmutate
