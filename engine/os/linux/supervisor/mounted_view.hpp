#pragma once

#include "engine/os/linux/protocol.hpp"
#include "engine/support/descriptor.hpp"

#include <map>
#include <optional>
#include <set>

namespace cmutate {

/// A folder, and what a confined child may do below it.
struct Place {
  enum class Kind {
    outside,
    /// Shared with other programs. The child may only create new files.
    temporary,
    /// The child may only open these for writing.
    device,
    /// The child's changes are real, and stay.
    writable,
    /// The child's changes are undone after the run.
    own,
  };
  Path folder;
  Kind kind = Kind::outside;
};

/// Sets up a `View` in namespaces of this process's own, and removes its folders at the end.
class MountedView {
public:
  MountedView() = default;
  ~MountedView();
  MountedView(const MountedView&) = delete;
  MountedView& operator=(const MountedView&) = delete;

  void prepare(View view);
  const View& spec() const { return view_; }
  bool has_own_ipc() const { return has_own_ipc_; }
  /// The innermost place that holds a path without links.
  const Place& place_of(const Path& path) const;
  /// Whether a read-only path may be so because of this view, rather than because of the machine.
  bool may_be_read_only(const Path& path) const { return view_.read_only || place_of(path).folder != "/"; }
  std::vector<Path> overlaid_folders() const;
  /// In a user namespace, an overlay can neither copy up a file with another owner or group, nor move a
  /// folder of its lower layer. Both functions return true for a path outside the overlays.
  bool overlay_can_change(const Path& path) const;
  bool overlay_can_move_folder(const Path& path) const;
  /// Whether the view may have put the two on different mounts, though the user has them on one file system.
  bool separates(const Path& first, const Path& second) const;
  /// The same file, reached through the source of its bind mount. The sources of several mounts may share a
  /// mount.
  Path in_source(const Path& file) const;

  /// Replaces a file's text. Keeps its mode, and makes it look new to a build tool.
  void edit(const Path& file, const std::string& text) const;

  /// Whether a child has left a file in an overlaid or emptied folder.
  bool changed() const;
  /// Discards the children's changes, and returns whether there were any.
  bool reset();

  /// A path to the same file that avoids the overlays, or else the path itself. A program started from an
  /// overlay loses its /proc/self/exe when a reset replaces that overlay.
  Path stable_path_to(const Path& file) const;
  /// A path to the real file, if `file` lies in an overlay.
  std::optional<Path> beneath_overlay(const Path& file) const;
  /// Mounts that real file over the overlay's, until the next reset.
  void show_real(const Path& file);
  bool shows_real(const Path& file) const { return shown_.contains(file); }

  /// The Landlock rules for confined children, or -1.
  int landlock_rules();

private:
  struct Overlay {
    Path folder;
    Descriptor lower;
    Path upper;
    /// The overlay's folder and the real folders in it, while they are mounted.
    std::vector<Path> mounted;
  };
  struct Mount {
    /// Opened before anything hid it.
    Descriptor source;
    /// The target as it was mounted below all overlays.
    Descriptor stable_target;
  };

  void note_devices();
  void make_rest_read_only();
  void choose_overlays();
  void mount_below_overlays();
  void mount_overlay(Overlay& overlay);
  void mount_above_overlays();
  void bind(const Path& source, const BindMount& mount, std::vector<Path>& mounted);
  bool is_own(const Path& path) const;
  void list_places();

  View view_;
  bool in_user_namespace_ = false;
  bool has_own_ipc_ = false;
  Descriptor layers_;
  std::uint64_t layer_count_ = 0;
  std::vector<Overlay> overlays_;
  /// Parallel to `View::real` and `View::mounts`.
  std::vector<Descriptor> real_;
  std::vector<Mount> mounts_;
  std::vector<Path> mounted_below_;
  std::vector<Path> mounted_above_;
  std::set<Path> shown_;
  std::vector<Place> places_;
  /// The original device of each folder that gets a mount.
  std::map<Path, dev_t> devices_;
  /// Made when first needed.
  std::optional<Descriptor> landlock_rules_;
};

} // namespace cmutate
