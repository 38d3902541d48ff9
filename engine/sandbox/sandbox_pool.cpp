#include "engine/sandbox/sandbox_pool.hpp"

#include "engine/os/linux/confinement.hpp"
#include "engine/os/linux/host.hpp"

#include <algorithm>

namespace cmutate {
namespace {

std::vector<Path> try_overlays(const SandboxSpec& spec) {
  if (!has_mount_namespaces()) return {};
  try {
    return Sandbox(spec, 0, Overlays::yes).overlaid_folders();
  } catch (const Error&) {
    return {};
  }
}

} // namespace

SandboxPool::SandboxPool(SandboxSpec spec, unsigned size, std::shared_ptr<KnownAccesses> known_accesses)
    : spec_(std::move(spec)), overlaid_(try_overlays(spec_)), known_accesses_(std::move(known_accesses)),
      resource_locks_(size), workers_(size) {
  require_confinement(spec_.disposable_machine);
  if (overlaid_.empty()) shared_ = std::make_unique<SharedTree>(spec_.tree, spec_.work_folder);
}

bool SandboxPool::can_use_overlays(const SandboxSpec& spec) {
  return !try_overlays(spec).empty();
}

std::vector<Path> SandboxPool::shared_folders() const {
  std::vector<Path> places = temporary_folders();
  std::erase_if(places, [&](const Path& place) {
    return std::ranges::any_of(overlaid_, [&](const Path& folder) { return is_within(place, folder); });
  });
  for (const Path& folder : spec_.writable) places.push_back(fs::weakly_canonical(folder));
  return places;
}

void SandboxPool::add_transient_file(const Path& path) {
  std::error_code missing;
  if (!fs::exists(fs::symlink_status(path, missing)) && std::ranges::count(transient_files_, path) == 0)
    transient_files_.push_back(path);
}

bool SandboxPool::use(unsigned worker, Claim claim, const std::function<void(Sandbox&)>& work) {
  ++uses_;
  workers_.at(worker).wrote = false;
  if (workers_[worker].held) {
    std::optional<ResourceLocks::Grant> grant;
    if (!shared_)
      grant.emplace(resource_locks_, std::move(claim)); // the holder of a shared tree is alone already
    work(*workers_[worker].sandbox);
    return false;
  }
  if (shared_ && !shared_->fully_watched()) claim.alone = true;
  for (;; claim.alone = true) {
    const ResourceLocks::Grant grant(resource_locks_, claim);
    if (shared_ && grant.alone()) shared_->restore();
    use_now(worker, work);
    if (!shared_ || !shared_->changed()) return false;
    if (!grant.alone()) continue;
    shared_->restore();
    workers_[worker].wrote = true;
    return true;
  }
}

void SandboxPool::hold(unsigned worker, const std::function<void(Sandbox&)>& work) {
  const auto held_work = [&](Sandbox& sandbox) {
    workers_[worker].held = true;
    work(sandbox);
    workers_[worker].held = false;
  };
  if (shared_)
    use(worker, {.alone = true}, held_work);
  else
    use_now(worker, held_work);
}

void SandboxPool::start_over(unsigned worker) {
  workers_.at(worker).sandbox->reset();
  if (shared_) shared_->restore();
}

void SandboxPool::make_sandboxes() {
  for (unsigned worker = 0; worker < size(); ++worker) use_now(worker, [](Sandbox&) {});
}

void SandboxPool::change_tree(const std::function<void()>& work) {
  for (Worker& worker : workers_) worker = {};
  shared_.reset();
  work();
  if (overlaid_.empty()) shared_ = std::make_unique<SharedTree>(spec_.tree, spec_.work_folder);
}

void SandboxPool::use_now(unsigned worker, const std::function<void(Sandbox&)>& work) {
  std::unique_ptr<Sandbox>& sandbox = workers_.at(worker).sandbox;
  try {
    if (!sandbox)
      sandbox =
          std::make_unique<Sandbox>(spec_, worker, shared_ ? Overlays::none : Overlays::yes, known_accesses_);
    work(*sandbox);
    workers_[worker].wrote = sandbox->reset();
  } catch (...) {
    workers_[worker] = {};
    throw;
  }
}

} // namespace cmutate
