#pragma once

#include "engine/model/baseline.hpp"
#include "engine/model/snapshot.hpp"
#include "engine/support/stored.hpp"

// How `pack` writes the model's values into the history, the caches, and the messages to a cluster's tasks.
// The history must stay readable, so do not rename a member that is listed here without a migration.
template <>
struct nlohmann::adl_serializer<std::vector<cmutate::CounterUse>> {
  static void to_json(json& out, const std::vector<cmutate::CounterUse>& uses) {
    std::vector<std::uint32_t> counters(uses.size());
    std::vector<std::uint64_t> counts(uses.size());
    std::ranges::transform(uses, counters.begin(), &cmutate::CounterUse::counter);
    std::ranges::transform(uses, counts.begin(), &cmutate::CounterUse::count);
    out = json::array({cmutate::as_binary(counters), cmutate::as_binary(counts)});
  }

  static void from_json(const json& in, std::vector<cmutate::CounterUse>& uses) {
    uses.clear();
    std::ranges::transform(
        cmutate::from_binary<std::uint32_t>(in.at(0)), cmutate::from_binary<std::uint64_t>(in.at(1)),
        std::back_inserter(uses),
        [](std::uint32_t counter, std::uint64_t count) { return cmutate::CounterUse{counter, count}; });
  }
};

namespace cmutate {

inline void to_json(nlohmann::json& out, const Reach& reach) {
  out = nlohmann::json::array({as_binary(reach.reached), as_binary(reach.infected)});
}

inline void from_json(const nlohmann::json& in, Reach& reach) {
  reach = {from_binary<std::uint32_t>(in.at(0)), from_binary<std::uint32_t>(in.at(1))};
}

inline void to_json(nlohmann::json& out, const RunInputs& inputs) {
  out = nlohmann::json::array();
  for (const RunInputs::List& list : inputs.lists) out.push_back(*list);
}

inline void from_json(const nlohmann::json& in, RunInputs& inputs) {
  inputs = {};
  for (const nlohmann::json& list : in)
    inputs.lists.insert(std::make_shared<const std::string>(list.get<std::string>()));
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Span, begin, end)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Explanation, missing, spread, finding, action, test, file, line, test_line,
                                   sanitizers)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TestFilter, names, excluded_names, excluded_labels)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TestUnit, id, test, framework, case_name, file, line)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TestCase, name, file, line)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Cost, wall_seconds, cpu_seconds, memory_bytes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(MeasuredUnit, description, test, test_case, health, steady, reads_clock,
                                   writes_to_tree, cost, reach, counts, needs_stand_ins, outside_accesses,
                                   inputs)
// A suite's framework is detected again by whoever reads it.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Suite, whole, cases, has_dependent_cases, predecessors, needs_common_lock,
                                   skipped, by_driver, leaves_files, depends_on_order, case_list,
                                   failure_record, forks, startup_reach, startup_counts, failure,
                                   failure_after_denial)

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BodyDigest, name, digest, traced)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Outline, rest, functions, cases)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Program, targets)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TestDigest, name, definition, program)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(InputSet, states, built)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Snapshot, files, outlines, recipes, configuration, programs, tests, inputs,
                                   input_sets)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Evidence, tests, functions, cases, input_sets, all_cases, all_functions,
                                   untraced_file)

} // namespace cmutate
