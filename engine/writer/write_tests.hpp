#pragma once

#include "engine/model/request.hpp"
#include "engine/ports/observer.hpp"
#include "engine/ports/tools.hpp"
#include "engine/report/written_tests.hpp"

namespace cmutate {

/// Searches for tests that close these gaps of the results, in their order, and proves each. It goes on from
/// what earlier calls have found, and stores and returns all of that, also for other gaps. The gaps' files
/// must be as the results have them, and the work and reports folders locked.
WrittenTests write_tests(const Results& results, const std::vector<Gap>& gaps, double seconds,
                         const Request& request, const Tools& tools, Observer& observer);

} // namespace cmutate
