#include "engine/build/single/parts.hpp"

#include "engine/build/tree/linked_files.hpp"
#include "engine/support/digest.hpp"
#include "engine/support/file_version.hpp"
#include "engine/support/text.hpp"

namespace cmutate {

std::vector<Part> cut_to_fit(const Part& switches, const std::function<bool(const Part&)>& fits) {
  // A part is built twice, so one with fewer switches would cost more than their real edits.
  constexpr std::size_t smallest_half = 2;
  if (switches.empty()) return {};
  if (fits(switches)) return {switches};
  if (switches.size() < 2 * smallest_half) return {};
  const auto middle = switches.begin() + (std::ssize(switches) / 2);
  std::vector<Part> parts = cut_to_fit({switches.begin(), middle}, fits);
  for (Part& part : cut_to_fit({middle, switches.end()}, fits)) parts.push_back(std::move(part));
  return parts;
}

bool OversizedTexts::are(const std::map<Path, std::string>& texts) const {
  return fs::is_regular_file(file_) && read_file(file_) == key_of(texts);
}

void OversizedTexts::remember(const std::map<Path, std::string>& texts) const {
  write_file_if_changed(file_, key_of(texts));
}

/// Other flags, or another linker script, may make room.
std::string OversizedTexts::key_of(const std::map<Path, std::string>& texts) const {
  Key key("oversized/1");
  for (const auto& [path, text] : texts) key.add(path.native(), text);
  for (const Compilation& compilation : project_.compilations)
    key.add("flags", join(compilation.flags, "\n"));
  LinkedFiles linked(project_);
  for (const Target& target : project_.targets) {
    key.add("link", join(target.link_arguments, "\n"));
    for (const Path& file : linked.of(target)) key.add("saved", std::to_string(version_of(file).modified));
  }
  return key.finish();
}

} // namespace cmutate
