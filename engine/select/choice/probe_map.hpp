#pragma once

#include "engine/model/baseline.hpp"
#include "engine/model/run_plan.hpp"

#include <functional>

namespace cmutate {

/// Which units reach which switches and counters, by the probes of the baseline.
class ProbeMap {
public:
  ProbeMap(const Baseline& baseline, ProbeCounts counts);

  UnitChoice for_switch(std::uint32_t slot) const;
  /// The units that enter a function.
  UnitChoice for_counter(std::uint32_t counter) const;

private:
  /// For each probe, the units that touch it.
  using Users = std::vector<std::vector<UnitIndex>>;
  using Probes = std::vector<std::uint32_t>;

  void add_suite(const Suite& suite, const Probes& at_startup,
                 const std::function<Probes(const MeasuredUnit&)>& probes_of, Users& users) const;

  const Baseline& baseline_;
  Users reaching_;
  Users infected_;
  Users entering_;
};

} // namespace cmutate
