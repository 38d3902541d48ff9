#pragma once

#include "engine/process/descriptor.hpp"
#include "engine/process/landlock.hpp"
#include "engine/process/protocol.hpp"

#include <map>

namespace cmutate {

/// Sets up a `View` in a mount namespace of this process's own, and removes its folders at the end.
class MountedView {
public:
  MountedView() = default;
  ~MountedView();
  MountedView(const MountedView&) = delete;
  MountedView& operator=(const MountedView&) = delete;

  void prepare(View view);

  /// Whether a child has left a file in an overlaid or emptied folder.
  bool changed() const;
  /// Tells whether anything had changed.
  bool reset();

  /// A way to the same file that passes through no overlay, or else the path itself. A program that is
  /// started from an overlay loses its place, as /proc/self/exe tells it, when a reset takes that overlay
  /// away.
  Path lasting_way_to(const Path& file) const;

  /// The Landlock rules for confined children, or -1.
  int rules(Signalling signalling);

private:
  struct Overlay {
    Path folder;
    Descriptor lower;
    Path upper;
  };

  void enter_namespace();
  void mount_all(std::size_t first_overlay);
  void mount_overlay(Overlay& overlay);
  void bind(const Path& source, const Path& target);
  void unmount_down_to(std::size_t count);
  /// The folder of the layers, by a path that no overlay hides.
  Path layers() const;

  View view_;
  bool in_user_namespace_ = false;
  Descriptor layers_;
  std::vector<Overlay> overlays_;
  std::vector<Descriptor> real_;
  /// In the order of mounting, and where each overlay stands among them.
  std::vector<Path> mounted_;
  std::vector<std::size_t> overlay_positions_;
  std::uint64_t layer_count_ = 0;
  /// Made when first needed.
  std::map<Signalling, Descriptor> rules_;
};

} // namespace cmutate
