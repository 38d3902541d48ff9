#pragma once

#include "engine/support/paths.hpp"

#include <cstdint>
#include <optional>
#include <set>
#include <tuple>
#include <vector>

namespace cmutate {

/// The files that a run has created in a folder that it shares with other programs. They are identified by
/// inode and birth time, so another program's file is never mistaken for one.
class CreatedFiles {
public:
  CreatedFiles() = default;
  ~CreatedFiles() { remove_all(); }
  CreatedFiles(const CreatedFiles&) = delete;
  CreatedFiles& operator=(const CreatedFiles&) = delete;

  /// Records a file that the supervisor has just created for the run.
  void add(const Path& file);
  /// Records a tree that the supervisor has just moved here from one of the run's own folders.
  void add_tree(const Path& top);
  /// The run is about to bind a socket here, which the supervisor cannot do for it.
  void expect_socket(const Path& file) { expected_sockets_.push_back(file); }

  bool holds(const Path& file);
  /// Whether any recorded file still exists.
  bool any();
  /// Keeps a folder in which another program has put something.
  void remove_all();

private:
  using Identity = std::tuple<std::uint32_t, std::uint32_t, std::uint64_t, std::int64_t, std::uint32_t>;
  static std::optional<Identity> identity_of(const Path& file);
  void add_expected_sockets();
  void remove_own(const Path& file);

  std::set<Identity> identities_;
  /// The recorded files whose folder the run did not create. All others lie below them.
  std::set<Path> tops_;
  std::vector<Path> expected_sockets_;
};

} // namespace cmutate
