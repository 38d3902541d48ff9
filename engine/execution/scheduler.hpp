#pragma once

#include "engine/execution/judge.hpp"
#include "engine/ports/observer.hpp"

#include <span>

namespace cmutate {

/// Takes each ruling, one at a time, with the index of its candidate. A later ruling on a candidate replaces
/// the earlier. A kill is `pending` until its test has passed again, and stays so if that turns out flaky.
/// Returning false stops the run, and leaves the rest unjudged.
using RulingSink = std::function<bool(std::size_t candidate, Ruling ruling)>;

/// Judges the candidates that have a switch, on all workers. Returns those that still need a real edit;
/// nothing if the sink stopped it.
std::vector<std::size_t> run_switches(Judge& judge, std::span<const Candidate> candidates,
                                      const RulingSink& sink, Observer& observer);

void run_edits(Judge& judge, std::span<const Candidate> candidates, std::span<const std::size_t> chosen,
               EditRules rules, const RulingSink& sink, Observer& observer);

} // namespace cmutate
