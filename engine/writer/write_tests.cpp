#include "engine/writer/write_tests.hpp"

namespace cmutate {

WrittenTests write_tests(const Results& results, const std::vector<Gap>& /*gaps*/, double /*seconds*/,
                         const Request& request, const Tools& tools, Observer& /*observer*/) {
  return load_written_tests(request.settings.reports_dir, results, tools.project().source_root);
}

} // namespace cmutate
