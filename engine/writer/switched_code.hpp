#pragma once

#include "engine/build/schemata/schemata.hpp"
#include "engine/mutants/inventory/inventory.hpp"

namespace cmutate::writer {

/// The project's code with a switch for each undetected mutant, and for no other.
class SwitchedCode {
public:
  SwitchedCode(const Results& results, const Request& request, const Tools& tools, const Path& state_file);

  Schemata& schemata() { return schemata_; }
  /// Empty if the mutant has no switch.
  std::optional<std::uint32_t> slot_of(const std::string& id) const;

private:
  std::vector<Choice> choose(const Results& results);

  Inventory inventory_;
  /// By id, the indices of a file and of its mutant.
  std::map<std::string, std::pair<std::size_t, std::uint32_t>> places_;
  Schemata schemata_;
};

} // namespace cmutate::writer
