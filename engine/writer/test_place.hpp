#pragma once

#include "engine/writer/calls/search_job.hpp"
#include "engine/writer/test_groups.hpp"

namespace cmutate::writer {

/// The file in which a reader would look for a test of these scenarios. That is the one of the gap's nearest
/// test, unless another is named after their subject, or calls it where that one does not. `includes` gets
/// the headers that the file lacks.
const TestFile& file_for(const std::vector<const KillingScenario*>& scenarios, const TestGroup& group,
                         std::size_t nearest, const Path& code, std::vector<std::string>& includes);

} // namespace cmutate::writer
