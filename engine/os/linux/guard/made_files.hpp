#pragma once

#include "engine/support/paths.hpp"

#include <cstdint>
#include <optional>
#include <set>
#include <tuple>
#include <vector>

namespace cmutate {

/// What a run has made in a folder that other programs use too. Each file is known by its inode and time of
/// birth, so another program's file is never taken for it, whatever its name and wherever it lies.
class MadeFiles {
public:
  MadeFiles() = default;
  ~MadeFiles() { remove_all(); }
  MadeFiles(const MadeFiles&) = delete;
  MadeFiles& operator=(const MadeFiles&) = delete;

  /// The supervisor has just made this for the run.
  void add(const Path& file);
  /// It has just moved this here from one of the run's own folders, with all that it holds.
  void add_tree(const Path& top);
  /// The run is about to bind a socket here, which the supervisor cannot do for it.
  void expect_socket(const Path& file) { expected_sockets_.push_back(file); }

  bool holds(const Path& file);
  /// Whether any of them is still there.
  bool any();
  /// A folder in which another program has put something stays.
  void remove_all();

private:
  using Identity = std::tuple<std::uint32_t, std::uint32_t, std::uint64_t, std::int64_t, std::uint32_t>;
  static std::optional<Identity> identity_of(const Path& file);
  void add_expected_sockets();
  void remove_own(const Path& file);

  std::set<Identity> identities_;
  /// Those that were made in another program's folder. The rest lie below these.
  std::set<Path> tops_;
  std::vector<Path> expected_sockets_;
};

} // namespace cmutate
