#include "engine/reuse/outside_files.hpp"

#include <algorithm>
#include <chrono>

namespace cmutate {

const std::string& OutsideFiles::digest(const Path& file) {
  const auto [known, is_new] = uses_.try_emplace(file);
  if (is_new) known->second = {.version = version_of(file), .digest = digests_.of(file).text};
  return known->second.digest;
}

bool OutsideFiles::any_was_saved() const {
  const std::int64_t now =
      std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count();
  return std::ranges::any_of(uses_, [&](const auto& entry) {
    const FileVersion& version = entry.second.version;
    // The digest was taken after the build. A date in the future means a wrong clock, not a save.
    const bool is_new = version.modified > builds_began_ && version.modified <= now;
    return (is_new || version_of(entry.first) != version) &&
           std::ranges::none_of(own_folders_, [&](const Path& own) { return is_within(entry.first, own); });
  });
}

} // namespace cmutate
