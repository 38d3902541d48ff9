#include "engine/sandbox/sandbox_pool.hpp"

#include "engine/process/host.hpp"

#include <algorithm>

namespace cmutate {
namespace {

bool is_there(const Path& path) {
  std::error_code missing;
  return fs::exists(fs::symlink_status(path, missing));
}

} // namespace

SandboxPool::SandboxPool(SandboxSpec spec, unsigned size)
    : spec_(std::move(spec)), overlays_(possible_overlays(spec_)), turnstile_(size), slots_(size) {
  if (overlays_ == Overlays::none) shared_ = std::make_unique<SharedTree>(spec_.tree, spec_.work_folder);
}

Overlays SandboxPool::possible_overlays(const SandboxSpec& spec) {
  if (!has_mount_namespaces()) return Overlays::none;
  for (const Overlays overlays : {Overlays::tree_and_tmp, Overlays::tree}) {
    const bool tmp_stays_real =
        std::ranges::any_of(spec.writable, [](const Path& folder) { return is_within("/tmp", folder); });
    if (overlays == Overlays::tree_and_tmp && tmp_stays_real) continue;
    try {
      const Sandbox trial(spec, 0, overlays);
      return overlays;
    } catch (const Error&) {
      continue;
    }
  }
  return Overlays::none;
}

std::vector<Path> SandboxPool::common_places() const {
  std::vector<Path> places = usual_scratch_places();
  if (overlays_ == Overlays::tree_and_tmp) std::erase(places, "/tmp");
  places.insert(places.end(), spec_.writable.begin(), spec_.writable.end());
  return places;
}

void SandboxPool::add_passing_file(const Path& path) {
  if (!is_there(path)) passing_files_.insert(path);
}

std::vector<Path> SandboxPool::absent_passing_files() const {
  std::vector<Path> absent;
  std::ranges::remove_copy_if(passing_files_, std::back_inserter(absent), is_there);
  return absent;
}

bool SandboxPool::use(unsigned slot, Claim claim, const std::function<void(Sandbox&)>& work) {
  ++uses_;
  if (slots_.at(slot).held) {
    std::optional<Turnstile::Turn> turn;
    if (!shared_) turn.emplace(turnstile_, std::move(claim)); // the holder of a shared tree is alone already
    work(*slots_[slot].sandbox);
    return false;
  }
  if (shared_ && !shared_->fully_watched()) claim.alone = true;
  for (;; claim.alone = true) {
    const Turnstile::Turn turn(turnstile_, claim);
    if (shared_ && turn.alone()) shared_->restore();
    use_now(slot, work);
    if (!shared_ || !shared_->changed()) return false;
    was_written_to_ = true;
    if (!turn.alone()) continue;
    shared_->restore();
    return true;
  }
}

void SandboxPool::hold(unsigned slot, const std::function<void(Sandbox&)>& work) {
  const auto held_work = [&](Sandbox& sandbox) {
    slots_[slot].held = true;
    work(sandbox);
    slots_[slot].held = false;
  };
  if (shared_)
    use(slot, {.alone = true}, held_work);
  else
    use_now(slot, held_work);
}

void SandboxPool::start_over(unsigned slot) {
  slots_.at(slot).sandbox->reset();
  if (shared_) shared_->restore();
}

void SandboxPool::use_now(unsigned slot, const std::function<void(Sandbox&)>& work) {
  std::unique_ptr<Sandbox>& sandbox = slots_.at(slot).sandbox;
  try {
    if (!sandbox) sandbox = std::make_unique<Sandbox>(spec_, slot, overlays_);
    work(*sandbox);
    if (sandbox->reset()) was_written_to_ = true;
  } catch (...) {
    slots_[slot] = {};
    throw;
  }
}

} // namespace cmutate
