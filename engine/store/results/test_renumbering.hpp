#pragma once

#include "engine/model/results.hpp"

namespace cmutate {

/// Moves judgements from one list of tests to another, which grows as needed.
class TestRenumbering {
public:
  TestRenumbering(const std::vector<TestUnit>& from, std::vector<TestUnit>& to)
      : from_(from), to_(to), moved_(from.size()) {
    for (UnitIndex index = 0; index < to.size(); ++index) by_id_[to[index].id] = index;
  }

  MutantStatus operator()(MutantStatus status) {
    for (UnitIndex& unit : status.covered_by) unit = move(unit);
    if (status.killed_by) status.killed_by = move(*status.killed_by);
    return status;
  }

  UnitIndex move(UnitIndex unit) {
    std::optional<UnitIndex>& moved = moved_.at(unit);
    if (moved) return *moved;
    const auto [known, is_new] = by_id_.try_emplace(from_[unit].id, to_.size());
    if (is_new) to_.push_back(from_[unit]);
    return moved.emplace(known->second);
  }

private:
  const std::vector<TestUnit>& from_;
  std::vector<TestUnit>& to_;
  std::vector<std::optional<UnitIndex>> moved_;
  std::map<std::string, UnitIndex> by_id_;
};

} // namespace cmutate
