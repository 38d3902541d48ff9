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
    /// Shared with other programs: it may only make new files there.
    temporary,
    /// It may open these to write, and no more.
    device,
    /// What it changes there is real, and stays.
    writable,
    /// What it changes there is undone after the run.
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
  /// Whether the view, and not the machine, is why the path is read-only if it is.
  bool may_be_read_only(const Path& path) const { return view_.read_only || place_of(path).folder != "/"; }
  std::vector<Path> overlaid_folders() const;
  /// In a user namespace an overlay cannot copy what has another owner or group than this process, and moves
  /// no folder of its lower layer. Both hold for a path in no overlay.
  bool overlay_can_change(const Path& path) const;
  bool overlay_can_move_folder(const Path& path) const;
  /// Whether the view may have put the two on different mounts, though the user has them on one file system.
  bool separates(const Path& first, const Path& second) const;
  /// The same file by way of its mount's source, where the sources of several mounts are on one.
  Path in_source(const Path& file) const;

  /// Keeps the file's mode, and makes it look new to a build tool.
  void edit(const Path& file, const std::string& text) const;

  /// Whether a child has left a file in an overlaid or emptied folder.
  bool changed() const;
  /// Tells whether anything had changed.
  bool reset();

  /// A way to the same file that passes through no overlay, or else the path itself. A program that is
  /// started from an overlay loses its place, as /proc/self/exe tells it, when a reset takes that overlay
  /// away.
  Path lasting_way_to(const Path& file) const;
  /// A way to the real file, if the path lies in an overlay.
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
    /// Its folder and the real ones in it, while they are mounted.
    std::vector<Path> mounted;
  };
  struct Mount {
    /// Opened before anything hid it.
    Descriptor source;
    /// The target as it was mounted below all overlays.
    Descriptor lasting_target;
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
  /// These two go with the view's lists of the same name.
  std::vector<Descriptor> real_;
  std::vector<Mount> mounts_;
  std::vector<Path> mounted_below_;
  std::vector<Path> mounted_above_;
  std::set<Path> shown_;
  std::vector<Place> places_;
  /// Of the folders that get a mount, as the user has them.
  std::map<Path, dev_t> devices_;
  /// Made when first needed.
  std::optional<Descriptor> landlock_rules_;
};

} // namespace cmutate
