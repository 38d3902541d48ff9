#pragma once

#include "engine/report/json_fields.hpp"
#include "engine/report/test_offers.hpp"

namespace cmutate {

ReportJson written_tests_json(const std::vector<const WrittenTest*>& tests);

/// Adds `writtenTests` with `caution`, and `whyNoTest`, to a gap or a mutant, where it has them.
void put_offer(ReportJson& json, const TestOffer& offer);

/// The same for a mutant. A test that kills it takes the place of the skeleton in its `suggestion`.
void put_mutant_offer(ReportJson& json, const TestOffer& offer);

/// What `write-tests --format json` prints.
ReportJson writing_json(const WritingOutcome& outcome);

} // namespace cmutate
