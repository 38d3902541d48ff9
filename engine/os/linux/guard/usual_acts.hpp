#pragma once

#include "engine/os/linux/protocol.hpp"

#include <set>

namespace cmutate {

/// What a run may do outside only because unmutated tests do it, such as reaching an address.
class UsualActs {
public:
  UsualActs() = default;
  explicit UsualActs(const Launch& launch)
      : is_unmutated_(launch.is_unmutated), texts_(launch.usual_acts.begin(), launch.usual_acts.end()) {}

  bool is_unmutated() const { return is_unmutated_; }
  bool allow(const std::string& text) const { return is_unmutated_ || texts_.contains(text); }

private:
  bool is_unmutated_ = false;
  std::set<std::string> texts_;
};

} // namespace cmutate
