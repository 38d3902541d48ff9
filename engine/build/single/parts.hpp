#pragma once

#include "engine/model/project.hpp"

#include <cstdint>
#include <functional>
#include <map>

// A bare-metal program may have no room for all switches. They are then cut into parts, and each part gets a
// build of its own.
namespace cmutate {

/// The slots of some switches, in order.
using Part = std::vector<std::uint32_t>;

/// Halves the switches until `fits` accepts each part. Those that it rejects even among a few are in none.
std::vector<Part> cut_to_fit(const Part& switches, const std::function<bool(const Part&)>& fits);

/// Remembers the texts that did not fit, so that the next run need not build them to find that out.
class OversizedTexts {
public:
  OversizedTexts(Path file, const Project& project) : file_(std::move(file)), project_(project) {}

  bool are(const std::map<Path, std::string>& texts) const;
  void remember(const std::map<Path, std::string>& texts) const;

private:
  std::string key_of(const std::map<Path, std::string>& texts) const;

  Path file_;
  const Project& project_;
};

} // namespace cmutate
