#include "engine/sandbox/sandbox_view.hpp"

namespace cmutate {

std::vector<Path> usual_scratch_places() {
  return {"/tmp", "/var/tmp", "/dev/shm", "/dev/mqueue"};
}

View view_of_sandbox(const SandboxSpec& spec, Overlays overlays, const Path& scratch) {
  View view{.layers = spec.work_folder / "layers" / scratch.filename(),
            .real = {scratch},
            .mounts = spec.mounts,
            .writable = usual_scratch_places(),
            .scratch = scratch,
            .emptied = {scratch / "tmp", scratch / "home"}};
  if (overlays == Overlays::tree_and_tmp) view.overlaid.emplace_back("/tmp");
  if (overlays != Overlays::none) view.overlaid.push_back(spec.tree);
  view.writable.insert(view.writable.end(),
                       {spec.tree, scratch, "/dev/null", "/dev/zero", "/dev/full", "/dev/tty", "/dev/ptmx",
                        "/dev/pts", "/dev/random", "/dev/urandom"});
  for (const BindMount& mount : spec.mounts) view.writable.push_back(mount.target);
  for (const Path& folder : spec.writable) {
    if (!fs::exists(folder)) continue;
    view.writable.push_back(folder);
    if (!is_within(spec.tree, folder)) view.real.push_back(folder);
  }
  return view;
}

} // namespace cmutate
