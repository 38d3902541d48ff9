#pragma once

#include "engine/model/baseline.hpp"
#include "engine/sandbox/known_addresses.hpp"
#include "engine/support/files.hpp"
#include "engine/support/text.hpp"

// The addresses that the last baseline reached, for `cmutate try`, which runs no baseline of its own.
namespace cmutate {

inline void save_addresses(const Path& work_folder, const Baseline& baseline) {
  std::set<std::string> acts;
  for (const MeasuredUnit& unit : baseline.units)
    acts.insert(unit.outside_acts.begin(), unit.outside_acts.end());
  replace_file(work_folder / "addresses", join(std::vector(acts.begin(), acts.end()), "\n"));
}

inline void load_addresses(const Path& work_folder, KnownAddresses& addresses) {
  if (!fs::exists(work_folder / "addresses")) return;
  const std::string text = read_file(work_folder / "addresses");
  for (const std::string_view line : split_lines(text)) addresses.add(std::string(line));
}

} // namespace cmutate
