#pragma once

#include "engine/model/baseline.hpp"
#include "engine/sandbox/known_acts.hpp"
#include "engine/support/files.hpp"
#include "engine/support/text.hpp"

// What the last baseline did outside its runs, for `cmutate try`, which runs no baseline of its own.
namespace cmutate {

inline void save_acts(const Path& work_folder, const Baseline& baseline) {
  std::set<std::string> acts;
  for (const MeasuredUnit& unit : baseline.units)
    acts.insert(unit.outside_acts.begin(), unit.outside_acts.end());
  replace_file(work_folder / "outside-acts", join(std::vector(acts.begin(), acts.end()), "\n"));
}

inline void load_acts(const Path& work_folder, KnownActs& known_acts) {
  if (!fs::exists(work_folder / "outside-acts")) return;
  const std::string text = read_file(work_folder / "outside-acts");
  for (const std::string_view line : split_lines(text)) known_acts.add(std::string(line));
}

} // namespace cmutate
