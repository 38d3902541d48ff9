#pragma once

#include "engine/support/paths.hpp"

#include <cstdint>
#include <optional>
#include <set>
#include <tuple>
#include <vector>

namespace cmutate {

/// What a run has made directly in a temporary folder that other programs use too. Each file is known by its
/// inode and time of birth, so another program's file of the same name is never taken for it.
class MadeFiles {
public:
  MadeFiles() = default;
  ~MadeFiles() { remove_all(); }
  MadeFiles(const MadeFiles&) = delete;
  MadeFiles& operator=(const MadeFiles&) = delete;

  /// The supervisor has just made this for the run.
  void add(const Path& entry);
  /// The run is about to bind a socket here, which the supervisor cannot do for it.
  void expect_socket(const Path& entry) { expected_sockets_.push_back(entry); }

  bool holds(const Path& entry);
  /// Whether any of them is still there.
  bool any();
  void remove_all();

private:
  using Identity = std::tuple<std::uint64_t, std::int64_t, std::uint32_t>;
  static std::optional<Identity> identity_of(const Path& entry);
  void add_expected_sockets();

  std::set<std::pair<Path, Identity>> files_;
  std::vector<Path> expected_sockets_;
};

} // namespace cmutate
