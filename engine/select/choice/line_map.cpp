#include "engine/select/choice/line_map.hpp"

namespace cmutate {

LineMap::LineMap(const LineCoverage& recorded) {
  for (const auto& [file, lines] : recorded) {
    auto& known = lines_[file];
    for (const auto& [line, ran] : lines) known.try_emplace(line);
  }
}

void LineMap::add(UnitIndex unit, const std::optional<LineCoverage>& coverage) {
  if (!coverage) {
    unmeasured_.insert(unit);
    return;
  }
  for (const auto& [file, lines] : *coverage) {
    auto& known = lines_[file];
    for (const auto& [line, ran] : lines)
      if (ran) known[line].push_back(unit);
  }
}

std::optional<std::vector<UnitIndex>> LineMap::units_running(const Path& file, std::uint32_t first_line,
                                                             std::uint32_t last_line) const {
  const auto lines = lines_.find(file);
  if (lines == lines_.end()) return std::nullopt;
  const auto first = lines->second.lower_bound(first_line);
  const auto end = lines->second.upper_bound(last_line);
  if (first == end) return std::nullopt;
  std::set<UnitIndex> units;
  for (auto line = first; line != end; ++line) units.insert(line->second.begin(), line->second.end());
  return std::vector(units.begin(), units.end());
}

} // namespace cmutate
