#pragma once

#include "engine/model/results.hpp"
#include "engine/ports/coverage_tool.hpp"

#include <optional>

namespace cmutate {

/// Which units run which lines, by the compiler's own coverage.
class LineMap {
public:
  /// `recorded` has every line that the measured build has a record for.
  explicit LineMap(const LineCoverage& recorded);

  /// With no coverage, the unit counts as unmeasured: it may run any line.
  void add(UnitIndex unit, const std::optional<LineCoverage>& coverage);

  /// The measured units that run any of these lines, in order. Empty if none of the lines has a record, which
  /// means unknown, and not uncovered.
  std::optional<std::vector<UnitIndex>> units_running(const Path& file, std::uint32_t first_line,
                                                      std::uint32_t last_line) const;
  const std::set<UnitIndex>& unmeasured() const { return unmeasured_; }

private:
  std::map<Path, std::map<std::uint32_t, std::vector<UnitIndex>>> lines_;
  std::set<UnitIndex> unmeasured_;
};

} // namespace cmutate
