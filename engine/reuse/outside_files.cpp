#include "engine/reuse/outside_files.hpp"

#include "engine/support/digest.hpp"
#include "engine/support/files.hpp"

#include <algorithm>
#include <chrono>

namespace cmutate {
namespace {

std::string digest_if_readable(const Path& file) try {
  std::error_code unusable;
  return fs::is_regular_file(file, unusable) ? digest_of(read_file(file)) : "";
} catch (const Error&) {
  return {};
}

} // namespace

OutsideFiles::Use& OutsideFiles::use_of(const Path& file) {
  const auto [known, is_new] = uses_.try_emplace(file);
  if (is_new) known->second = {.version = version_of(file), .digest = digest_if_readable(file)};
  return known->second;
}

const std::string& OutsideFiles::build_input_digest(const Path& file) {
  Use& use = use_of(file);
  use.by_build =
      std::ranges::none_of(own_folders_, [&](const Path& folder) { return is_within(file, folder); });
  return use.digest;
}

const std::string& OutsideFiles::argument_digest(const Path& file, Fingerprint test) {
  Use& use = use_of(file);
  use.tests.insert(test);
  return use.digest;
}

OutsideFiles::Saves OutsideFiles::saves() const {
  const std::int64_t now =
      std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count();
  Saves saves;
  for (const auto& [file, use] : uses_) {
    const bool was_saved = version_of(file) != use.version;
    // The digest was taken after the build. A date in the future means a wrong clock, not a save.
    const bool is_new = use.version.modified > builds_began_ && use.version.modified <= now;
    saves.in_build |= use.by_build && (was_saved || is_new);
    // A test may write the file that it is given, with the same bytes each time.
    if (!use.tests.empty() && was_saved && digest_if_readable(file) != use.digest)
      saves.tests.insert(use.tests.begin(), use.tests.end());
  }
  return saves;
}

bool OutsideFiles::Saves::affect(const Evidence& evidence) const {
  return in_build ||
         std::ranges::any_of(tests, [&](Fingerprint test) { return evidence.tests.contains(test); });
}

} // namespace cmutate
