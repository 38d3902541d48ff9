#include "engine/sandbox/sandbox_view.hpp"

#include "engine/os/linux/confinement.hpp"
#include "engine/support/environment.hpp"

#include <algorithm>

namespace cmutate {
namespace {

/// The paths that exist, with links resolved and without duplicates. Paths within `real` are left out.
std::vector<Path> existing_places(const std::vector<Path>& paths, const std::vector<Path>& real = {}) {
  std::vector<Path> places;
  for (const Path& path : paths) {
    std::error_code missing;
    const Path place = fs::canonical(path, missing);
    const auto holds_it = [&](const Path& folder) { return is_within(place, folder); };
    if (!missing && place.has_relative_path() && std::ranges::count(places, place) == 0 &&
        std::ranges::none_of(real, holds_it))
      places.push_back(place);
  }
  return places;
}

} // namespace

std::vector<Path> temporary_folders() {
  return existing_places({"/var/tmp", "/dev/shm", "/tmp", environment_variable("TMPDIR")});
}

View view_of_sandbox(const SandboxSpec& spec, Overlays overlays, const Path& scratch_folder) {
  const Confinement confinement = machine_confinement();
  const Path tree = fs::weakly_canonical(spec.tree);
  const Path scratch = fs::weakly_canonical(scratch_folder);
  View view{.layers = fs::weakly_canonical(spec.work_folder) / "layers" / scratch.filename(),
            .mounts = spec.mounts,
            .own = {tree, scratch},
            .scratch = scratch,
            .emptied = {scratch / "tmp"},
            .probe_memory = scratch_folder / "probes",
            .guarded = confinement.seccomp(),
            .read_only = confinement.is_complete() && !confinement.landlock,
            .is_disposable = spec.disposable_machine};
  for (BindMount& mount : view.mounts) mount.source = fs::weakly_canonical(mount.source);
  for (const Path& folder : spec.writable)
    if (std::error_code missing; fs::exists(folder, missing)) view.real.push_back(fs::canonical(folder));
  view.temporary = existing_places(temporary_folders(), view.real);
  if (overlays == Overlays::yes) view.overlaid = {tree};
  if (overlays == Overlays::around_tree) view.real.push_back(tree);
  if (overlays != Overlays::none) {
    view.overlaid_if_possible = existing_places({environment_variable("HOME")}, view.real);
    std::ranges::copy(view.temporary, std::back_inserter(view.overlaid_if_possible));
    std::ranges::sort(view.overlaid_if_possible); // a folder sorts before what it holds
  }
  view.real.push_back(scratch);
  return view;
}

} // namespace cmutate
