#include "engine/report/progress_writer.hpp"

#include "engine/report/json_fields.hpp"
#include "engine/support/error.hpp"

#include <fmt/core.h>

#include <fcntl.h>
#include <tuple>

namespace cmutate {
namespace {

constexpr int progress_format_version = 1;

/// One `write` keeps the lines of several threads whole. A failed write is ignored: losing progress must not
/// end a run.
void append_event(const Descriptor& file, const ReportJson& event) {
  const std::string line = dump_json(event) + "\n";
  std::ignore = write(file.get(), line.data(), line.size());
}

} // namespace

ProgressWriter::ProgressWriter(const Path& file)
    : file_(open(file.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666)) {
  if (!file_)
    throw Error(fmt::format("cannot write to {}: {}", file.string(), std::generic_category().message(errno)),
                "Check the path and its permissions.");
  append_event(file_, {{"event", "start"}, {"formatVersion", progress_format_version}});
}

void ProgressWriter::begin(std::string_view activity, std::size_t steps) {
  append_event(file_, {{"event", "begin"}, {"activity", activity}, {"steps", steps}});
}

void ProgressWriter::step() {
  append_event(file_, {{"event", "step"}});
}

void ProgressWriter::step_with_verdict(Verdict verdict) {
  append_event(file_, {{"event", "step"}, {"verdict", name_of(verdict)}});
}

void ProgressWriter::note(const std::string& message) {
  append_event(file_, {{"event", "note"}, {"message", message}});
}

} // namespace cmutate
